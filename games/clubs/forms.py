"""The shape of what a club's pages send. The actions check names and codes."""

from functools import cached_property

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import RawTextField
from games.clubs.class_lists.guess import Guess, guess
from games.clubs.class_lists.reading import Holds, Reading
from games.clubs.class_lists.table import split
from games.core.forms import ButtonField, KeyField

PERIODS = {"week": _("This week"), "last-week": _("Last week"), "all": _("All time")}


class NewClubForm(forms.Form):
    name = RawTextField()
    kind = RawTextField(default="club")


class RemovalForm(forms.Form):
    keep_link = forms.BooleanField(required=False)


class PeriodForm(forms.Form):
    period = KeyField("period", PERIODS, required=False, empty_value="week")


class PupilCodeForm(forms.Form):
    code = RawTextField()
    scan = RawTextField()
    anyway = ButtonField()
    cancel = ButtonField()


class ClassListForm(forms.Form):
    """A pasted list, and the columns and rows that the teacher has chosen in its table."""

    names = forms.Field(required=False)
    """The text as it was sent. `split` has its limits."""
    shown = RawTextField()
    """The shape of the table that is on the page."""
    typed = ButtonField()
    """Whether this follows a change to the text."""
    chosen = ButtonField()
    """Whether the teacher has changed something in that table."""
    column = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    row = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    @cached_property
    def guess(self) -> Guess:
        return guess(split(self["names"].data or ""))

    @property
    def shape(self) -> str:
        table = self.guess.reading.table
        return f"{len(table.rows)}x{table.width}"

    @property
    def is_chosen(self) -> bool:
        """New text is guessed afresh. Only the teacher's own choices outlast a corrected letter."""
        if self["shown"].data != self.shape or (self["typed"].data and not self["chosen"].data):
            return False
        columns, width = self["column"].data or [], self.guess.reading.table.width
        return len(columns) == width and set(columns) <= set(Holds.values)

    @property
    def needs_a_look(self) -> bool:
        return not self.guess.is_plain and not self.is_chosen

    @cached_property
    def reading(self) -> Reading:
        if not self.is_chosen:
            return self.guess.reading
        table, sent = self.guess.reading.table, set(self["row"].data or [])
        ticked = {index for index in range(len(table.rows)) if str(index) in sent}
        return Reading(table, list(map(Holds, self["column"].data)), ticked)


class ChosenPupilsForm(forms.Form):
    pupil = forms.Field(
        widget=forms.MultipleHiddenInput,
        error_messages={"required": _("Tick the pupils who need a card.")},
    )

    def clean_pupil(self) -> list[int]:
        sent = self.cleaned_data["pupil"] or []
        return [int(each) for each in sent if each.isdecimal() and len(each) < 19]


class LeavingPupilsForm(ChosenPupilsForm):
    pupil = forms.Field(required=False, widget=forms.MultipleHiddenInput)
