from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from accounts.models import User
from games import actions

# Each batch is one transaction, short enough to run beside a live site.
BATCH = 50


class Command(BaseCommand):
    help = "Work out every rating, statistic and leaderboard again from the games and the ledger."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(User.objects.order_by("pk").values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            actions.rebuild_statistics(ids[start : start + BATCH])
        self.stdout.write(f"Rebuilt the figures of {len(ids):,} player{pluralize(len(ids))}.")
