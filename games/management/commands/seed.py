from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.template.defaultfilters import pluralize

from games.management.seeding import Seeder
from games.models import Game


class Command(BaseCommand):
    help = "Fill an unused database with made-up players and games, for demos and benchmarks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=200)
        parser.add_argument("--games", type=int, default=2000)
        parser.add_argument(
            "--seed", type=int, default=1, help="the same seed plays the same games"
        )

    def handle(self, *args: Any, players: int, games: int, seed: int, **options: Any) -> None:
        if players < 1 or games < 0:
            raise CommandError("There must be a player, and no fewer than zero games.")
        call_command("migrate", interactive=False, verbosity=0)
        if Game.objects.exists():
            raise CommandError("This database has games already. Point DATA_DIR at a new folder.")
        seeder = Seeder(players, seed)
        seeder.play(games)
        call_command("rebuild_statistics", stdout=self.stdout)
        self.stdout.write(
            f"Played {games:,} game{pluralize(games)}. The keenest player is {seeder.players[0]}."
        )
