"""Reads every row that a rebuild would write, to compare it with what an upgrade wrote."""

from games.models import DailyResult, DailyStreak, Standing, Statistics, TimePage

KEYS = {
    Statistics: ("user", "mode"),
    Standing: ("user", "mode", "kind", "period"),
    TimePage: ("statistics__user", "statistics__mode", "number"),
    DailyResult: ("user", "day"),
    DailyStreak: ("user",),
}
# A rebuild makes new rows.
IDS = ("id", "statistics_id")


def stored_figures():
    return {
        model.__name__: [
            {name: value for name, value in row.items() if name not in IDS}
            for row in model.objects.order_by(*key).values()
        ]
        for model, key in KEYS.items()
    }
