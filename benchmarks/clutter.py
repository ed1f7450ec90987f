"""Rows that a site would take months to gather. `sites.add_clutter` runs these in its shell."""

import random
from datetime import UTC, date, timedelta
from itertools import cycle, islice
from pathlib import Path

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts import names
from accounts.models import Block, User
from accounts.time_zones import end_of_day, site_day
from games.core.actions.rebuilding import rebuild_statistics
from games.engine import MODES, deal
from games.management.commands.seed import Seeder
from games.models import (
    Board,
    Game,
    Message,
    Origin,
    Outcome,
    Participant,
    Result,
    Role,
    Room,
    Seat,
)
from games.solo.actions import draw_puzzle
from games.solo.daily_records import record_days
from tests.records.solo_history import store_times
from tests.support.clients import PASSWORD


def accounts(prefix: str, count: int) -> None:
    _people(prefix, count, password=make_password(PASSWORD))


def sessions(count: int, path: str) -> None:
    """That many guests, signed in. Their sessions' keys go in this file."""
    keys = []
    for guest in _people("Reader", count, is_guest=True):
        session = SessionStore()
        session[auth.SESSION_KEY] = str(guest.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[auth.HASH_SESSION_KEY] = guest.get_session_auth_hash()
        session.create()
        keys.append(str(session.session_key))
    Path(path).write_text("\n".join(keys))
    _analyse()


def past_visitors(code: str, count: int) -> None:
    room = Room.objects.get(code=code)
    Seat.objects.bulk_create(
        Seat(room=room, user=user, role=Role.LEFT, is_online=False)
        for user in _people("Visitor", count, is_guest=True)
    )
    _analyse()


def blocks(name: str, count: int) -> None:
    blocker = User.objects.named(name).get()
    Block.objects.bulk_create(
        Block(blocker=blocker, blocked=user) for user in _people("Pest", count, is_guest=True)
    )
    _analyse()


def solo_games(name: str, count: int) -> None:
    player, seeder = User.objects.named(name).get(), Seeder(players=1, seed=2)
    seeder.play(count)
    seeder.players[0].participations.update(user=player)
    rebuild_statistics([player.pk])
    _analyse()


def daily_solvers(count: int) -> None:
    _solve_dailies([(user, site_day()) for user in _people("Solver", count)])


def past_dailies(name: str, days: int) -> None:
    """An unbroken streak, whose last puzzle is today's. Today's time is the slowest of all."""
    player = User.objects.named(name).get()
    days_back = reversed(range(days))
    _solve_dailies([(player, site_day() - timedelta(days=back)) for back in days_back], 900)


def _solve_dailies(tries: list[tuple[User, date]], seconds: float = 0) -> None:
    chance, deck = random.Random(1), draw_puzzle()
    games = []
    for _, day in tries:
        midnight = end_of_day(day, UTC)
        started_at = midnight - timedelta(days=1)
        taken = timedelta(seconds=seconds or min(chance.lognormvariate(4.4, 0.6), 800))
        game = Game(mode="puzzle", deck=deck, origin=Origin.DAILY, player_count=1)
        game.puzzle_day, game.puzzle_deadline, game.outcome = day, midnight, Outcome.COMPLETED
        game.started_at, game.ended_at = started_at, started_at + taken
        games.append(game)
    boards = [Board(game=game, move_count=6) for game in Game.objects.bulk_create(games)]
    for board in boards:
        board.table = deal(MODES["puzzle"], deck)
    participants = Participant.objects.bulk_create(
        Participant(game=board.game, board=board, user=user, is_entrant=True, points=6)
        for board, (user, _) in zip(Board.objects.bulk_create(boards), tries, strict=True)
    )
    Result.objects.bulk_create(
        Result(participant=each, rank=1, find_ms=[(each.duration_ms or 0) // 6] * 6)
        for each in participants
    )
    with transaction.atomic():
        for user_id in {user.pk for user, _ in tries}:
            record_days(user_id)
    _analyse()


def solo_player(name: str, count: int, days: int) -> None:
    """An account with that many solo games of Normal, spread over the last days."""
    player = User.objects.create(username=name, **names.keys(name))
    chance = random.Random(count)
    times = [chance.randrange(60_000, 180_000) for _ in range(count)]
    store_times(player, times, apart=timedelta(days=days) / count)
    _analyse()


def backlog(count: int) -> None:
    """That many guests, sessions and seats, four times the chat, and their rooms, all expired."""
    then = timezone.now() - timedelta(days=40)
    guests = _people("Idler", count, is_guest=True, last_seen=then, last_address="203.0.113.7")
    Session.objects.bulk_create(Session(f"expired{guest.pk}", "", then) for guest in guests)
    # A tenth of the rooms have yet to be closed.
    rooms = Room.objects.bulk_create(
        Room(
            mode="normal",
            visibility="private",
            late_join=True,
            owner=owner,
            host=owner,
            created_at=then,
            closed_at=then if number % 10 else None,
        )
        for number, owner in enumerate(guests[::4])
    )
    seats = Seat.objects.bulk_create(
        Seat(room=room, user=guest, role=Role.LEFT, is_online=False, last_seen=then)
        for guest, room in zip(guests, cycle(rooms))
    )
    Message.objects.bulk_create(
        Message(room=seat.room, author=seat.user, text="Good game!", created_at=then)
        for seat in islice(cycle(seats), 4 * count)
    )
    _analyse()


def _people(prefix: str, count: int, **fields: object) -> list[User]:
    all_names = (f"{prefix} {number}" for number in range(count))
    return User.objects.bulk_create(
        User(username=name, **names.keys(name), **fields) for name in all_names
    )


def _analyse() -> None:
    """As PostgreSQL would have by itself, had the rows come slowly."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
