"""The daily puzzle."""

import secrets
from datetime import date

from django.utils import timezone

from accounts.locks import changing_user
from accounts.models import User
from games.actions.rooms.lifecycle import play_known_deck
from games.engine import MODES, Cards, Table
from games.models import DailyPuzzle, Game, Origin, Room, UnrankedReason
from games.queries.daily import attempts, require_playable_day

PUZZLE = MODES["puzzle"]


def play_daily(*, by: User, day: date, address: str) -> Room:
    """Begin or resume an attempt. Only a first attempt, on the day itself, can be ranked."""
    require_playable_day(day)
    puzzle, _ = DailyPuzzle.objects.get_or_create(day=day, defaults={"cards": draw_puzzle()})
    with changing_user(by):  # Two clicks must not both be the first attempt.
        earlier = attempts(by, day)
        if running := earlier.filter(game__ended_at=None, has_left=False).first():
            return Room.objects.get(game=running.game)
        game = Game(mode=PUZZLE.key, deck=puzzle.cards, origin=Origin.DAILY, puzzle_day=day)
        if day != timezone.localdate() or earlier.exists():
            game.unranked_reason = UnrankedReason.REPLAY
        return play_known_deck(game, by=by, address=address)


def draw_puzzle() -> Cards:
    while True:
        cards = tuple(secrets.SystemRandom().sample(PUZZLE.deck, DailyPuzzle.CARDS))
        if len(Table(PUZZLE, deck=(), board=cards).valid_claims()) == DailyPuzzle.SETS:
            return cards
