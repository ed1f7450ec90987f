"""The ways into a room. The actions check modes, visibilities, codes and names."""

from django import forms

from accounts.forms import RawTextField
from games.engine.computers import LEVELS
from games.forms.fields import ButtonField, KeyField


class SoloForm(forms.Form):
    mode = RawTextField(default="normal")
    practice = ButtonField()


class NewRoomForm(forms.Form):
    mode = RawTextField(default="normal")
    visibility = RawTextField(default="private")


class ComputerForm(forms.Form):
    mode = RawTextField(default="normal")
    level = RawTextField(default="2")

    def clean_level(self) -> int:
        levels = KeyField("level", [str(level) for level in LEVELS])
        return int(levels.clean(self.cleaned_data["level"]))


class QuickPlayForm(forms.Form):
    mode = RawTextField()


class RoomCodeForm(forms.Form):
    code = RawTextField()


class JoinForm(forms.Form):
    name = RawTextField()
    watch = ButtonField()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name.strip()


class RoomNameForm(forms.Form):
    name = RawTextField()


class AgreementForm(forms.Form):
    """The costs that a page has shown. A post without this field doesn't want to be asked."""

    agreed = RawTextField()

    def clean_agreed(self) -> list[str] | None:
        return self.cleaned_data["agreed"].split() if "agreed" in self.data else None
