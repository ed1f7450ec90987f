"""The shape of what a room's pages send. The actions check modes, codes and names."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.forms import RawTextField
from accounts.lazy_text import StrOrPromise, fill_lazily
from accounts.refusals import require_valid
from games.core.actions.texts import no_such
from games.engine.computers import LEVELS

LAST_PAGE = 1_000_000


class KeyField(forms.TypedChoiceField):
    """One of a fixed set of keys, in any case. `what` chooses the error from NO_SUCH."""

    def __init__(self, what: str, keys: Collection[str], **kwargs: Any) -> None:
        message = no_such(what, keys)
        super().__init__(
            choices=[(key, key) for key in keys],
            error_messages=dict.fromkeys(["required", "invalid_choice"], message),
            **kwargs,
        )

    def to_python(self, value: Any) -> str:
        typed = str(super().to_python(value))
        # Spaces alone are a wrong key, not a missing one.
        return typed.strip().lower() or typed


class OrdinalField(forms.IntegerField):
    """A number from 1 to `last`, in digits alone. With none given, it is 1."""

    def __init__(self, last: int, message: StrOrPromise) -> None:
        errors = dict.fromkeys(["invalid", "min_value", "max_value"], message)
        super().__init__(min_value=1, max_value=last, error_messages=errors)

    def to_python(self, value: Any) -> int | None:
        if value and not value.isdecimal():
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value or 1)


class ButtonField(forms.Field):
    """Whether a named button was pressed. BooleanField would read its empty value as no."""

    def clean(self, value: str | None) -> bool:
        return value is not None


class SoloForm(forms.Form):
    mode = RawTextField(default="normal")
    practice = ButtonField()
    sprint = ButtonField()


class NewRoomForm(forms.Form):
    mode = RawTextField(default="normal")
    visibility = RawTextField(default="private")


class ComputerForm(forms.Form):
    mode = RawTextField(default="normal")
    level = RawTextField(default="2")

    def clean_level(self) -> int:
        levels = KeyField("level", [str(level) for level in LEVELS])
        return int(levels.clean(self.cleaned_data["level"]))


class ModeFilterForm(forms.Form):
    mode = RawTextField()


class RoomCodeForm(forms.Form):
    code = RawTextField()


class JoinForm(forms.Form):
    name = RawTextField()
    watch = ButtonField()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name.strip()


class AgreementForm(forms.Form):
    """The costs that a page has shown. A post without this field doesn't want to be asked."""

    agreed = RawTextField()

    def clean_agreed(self) -> list[str] | None:
        return self.cleaned_data["agreed"].split() if "agreed" in self.data else None


class PageForm(forms.Form):
    page = OrdinalField(
        LAST_PAGE,
        fill_lazily(
            _("A page is a number from 1 to %(last)s."),
            last=lazy(number_format, str)(LAST_PAGE, force_grouping=True),
        ),
    )


class UncountedPaginator(Paginator):  # type: ignore[type-arg]
    """Django's own counts the whole list, so a page of history would cost more with every game.

    This reads one extra row to learn whether there is a next page. A page past the end is empty.
    """

    def page(self, number: int | str) -> "Page[Any]":
        start = (int(number) - 1) * self.per_page
        rows = list(self.object_list[start : start + self.per_page + 1])
        self.count = start + len(rows)
        return Page(rows[: self.per_page], int(number), self)


def requested_page(request: HttpRequest, rows: QuerySet[Any], size: int) -> "Page[Any]":
    return UncountedPaginator(rows, size).page(require_valid(PageForm(request.GET))["page"])
