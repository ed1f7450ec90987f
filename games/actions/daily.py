"""Solo games whose deck isn't a fresh shuffle: the daily puzzle, and a finished game's deck."""

import secrets
from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.actions.changes import changing_room
from games.actions.play.games import deal_new_game
from games.actions.rooms.lifecycle import create_room
from games.engine import MODES, Cards, Table
from games.models import DailyPuzzle, Game, Help, Room, Visibility
from games.queries.daily import attempts, require_playable_day

PUZZLE = MODES["puzzle"]


def play_daily(*, by: User, day: date, address: str) -> Room:
    """Begin or resume an attempt. Only a first attempt, on the day itself, can be ranked."""
    require_playable_day(day)
    puzzle, _ = DailyPuzzle.objects.get_or_create(day=day, defaults={"cards": draw_puzzle()})
    with transaction.atomic():
        # Two clicks must not both be the first attempt.
        User.objects.select_for_update(no_key=True).get(pk=by.pk)
        earlier = attempts(by, day)
        if running := earlier.filter(game__ended_at=None, has_left=False).first():
            return Room.objects.get(game=running.game)
        is_first = day == timezone.localdate() and not earlier.exists()
        game = Game(deck=puzzle.cards, puzzle_day=day, help="" if is_first else Help.REPLAY)
        return _play_alone(by, PUZZLE.key, game, address)


def try_deck(*, by: User, game: Game, address: str) -> Room:
    again = Game(deck=game.deck, puzzle_day=game.puzzle_day, help=Help.REPLAY)
    return _play_alone(by, game.mode, again, address)


def draw_puzzle() -> Cards:
    while True:
        cards = tuple(secrets.SystemRandom().sample(PUZZLE.deck, DailyPuzzle.CARDS))
        if len(Table(PUZZLE, deck=(), board=cards).valid_claims()) == DailyPuzzle.SETS:
            return cards


def _play_alone(by: User, mode: str, game: Game, address: str) -> Room:
    room = create_room(by=by, mode=mode, visibility=Visibility.PRIVATE, address=address)
    with changing_room(room.code) as change:
        change.room.late_join = False
        change.room.is_sealed = change.room.is_locked = game.puzzle_day is not None
        deal_new_game(change, game)
    return change.room
