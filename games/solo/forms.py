from datetime import date

from django import forms
from django.utils.translation import gettext as _

from accounts.forms import RawTextField


class DayForm(forms.Form):
    day = RawTextField()

    def clean_day(self) -> date | None:
        """None stands for the player's own date."""
        typed = self.cleaned_data["day"]
        try:
            return date.fromisoformat(typed) if typed else None
        except ValueError:
            raise forms.ValidationError(_("A day is written like 2027-01-31.")) from None


class MonthForm(forms.Form):
    month = RawTextField()

    def clean_month(self) -> date | None:
        """Its first day."""
        typed = self.cleaned_data["month"]
        try:
            return date.fromisoformat(f"{typed}-01") if typed else None
        except ValueError:
            raise forms.ValidationError(_("A month is written like 2027-01.")) from None


class AttemptForm(DayForm):
    """A day, and which of the viewer's own tries at it to show."""

    game = RawTextField()
