from django import forms
from django.utils.translation import gettext as _

from accounts.forms import RawTextField
from games.engine import MODES


class AnswerForm(forms.Form):
    question = forms.RegexField(r"^[012]{4}( [012]{4}){1,2}$")
    answer = forms.RegexField(r"^(yes|no|[012]{4})$")
    asked_at = forms.IntegerField(min_value=0, max_value=10**14)
    streak = forms.IntegerField(min_value=0, max_value=10**6)
    best = forms.IntegerField(min_value=0, max_value=10**6)
    streak_ms = forms.IntegerField(min_value=0, max_value=10**14)

    def clean(self) -> None:
        """Adds `cards`, the three that are being judged."""
        given = self.cleaned_data
        cards = () if self.errors else (*given["question"].split(), given["answer"])[:3]
        if len(set(cards) & set(MODES["normal"].deck)) != 3:
            raise forms.ValidationError(_("That isn’t an answer to this drill."), code="bad_answer")
        given["cards"] = cards


class SlowBoardForm(forms.Form):
    board = RawTextField(default="0")
    card = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def clean_board(self) -> int:
        typed = self.cleaned_data["board"]
        if not (typed.isdecimal() and len(typed) < 6):
            raise forms.ValidationError(_("A board is given by its number."))
        return int(typed)
