"""The query strings that choose among finished games, for the pages and the API alike."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.forms import KeyField, OrdinalField
from games.engine import MODES
from games.models import LeaderboardKind, Period
from games.records.progress import ChartPeriod
from games.records.queries import COMPANY


class HistoryForm(forms.Form):
    mode = KeyField("mode", MODES, required=False)
    company = KeyField("company", COMPANY, required=False)


class ChartForm(forms.Form):
    period = KeyField("period", ChartPeriod.values, required=False, empty_value="latest")


class LeaderboardForm(forms.Form):
    mode = KeyField("mode", MODES, required=False, empty_value="normal")
    kind = KeyField("kind", LeaderboardKind.values, required=False, empty_value="time")
    period = KeyField("period", Period.values, required=False, empty_value="all")


class RacerForm(forms.Form):
    """A player, by their place in the game's list."""

    def __init__(self, *args: Any, player_count: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        message = _("This game’s players are numbered from 1 to %(last)d.") % {"last": player_count}
        self.fields["player"] = OrdinalField(player_count, message)


class PositionForm(forms.Form):
    def __init__(self, *args: Any, move_count: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        last = move_count + 1
        message = _("This game’s positions are numbered from 1 to %(last)d.") % {"last": last}
        self.fields["move"] = OrdinalField(last, message)
