"""Starting and ending games."""

import secrets

from django.conf import settings
from django.db.models import F

from accounts.models import User
from accounts.refusals import Refused
from games.actions.changes import Change, hosting
from games.actions.lineup import settle_lineup
from games.actions.results.finishing import finish_game
from games.actions.results.ratings import settle_on_interference
from games.engine import Cards, Mode, deal
from games.models import Game, Help, Outcome, Room, Score, Status
from games.push.rooms import GAME_PARTS


def start_game(*, code: str, by: User) -> None:
    with hosting(code, by) as change:
        room = change.room
        if not room.is_between_games:
            raise Refused("already_playing", "This game has already started.")
        players = room.seats.players().filter(is_online=True).count()
        if players == 0:
            raise Refused("no_players", "A game needs at least one player.")
        if players == 1:
            deal_new_game(change)
        else:
            room.status, room.starts_at = Status.COUNTDOWN, change.now + settings.COUNTDOWN
            change.redraw(*GAME_PARTS)


def end_game(*, code: str, by: User) -> None:
    """End the game as it stands, or call off its countdown."""
    with hosting(code, by) as change:
        if change.room.is_between_games:
            raise Refused("not_playing", "There is no game to end.")
        settle_on_interference(change, by)
        stop_playing(change, Outcome.ENDED_EARLY)


def shuffled_deck(mode: Mode) -> Cards:
    return tuple(secrets.SystemRandom().sample(mode.deck, len(mode.deck)))


def deal_new_game(change: Change) -> None:
    room = change.room
    game = Game(room=room, mode=room.mode, deck=shuffled_deck(room.rules), started_at=change.now)
    game.was_public = room.is_public
    game.help = Help.PRACTICE if room.is_practice else ""
    game.table = deal(room.rules, game.deck)
    game.save()
    Score.objects.bulk_create(
        Score(game=game, user=seat.user, is_entrant=seat.user.is_registered)
        for seat in room.seats.players().filter(is_online=True).select_related("user")
    )
    room.game, room.status, room.starts_at = game, Status.PLAYING, None
    change.redraw(*GAME_PARTS)


def stop_playing(change: Change, outcome: Outcome) -> None:
    """Bring the room to rest, whatever it is doing."""
    room = change.room
    if room.is_playing and room.game:
        finish_game(room.game, outcome, change.now)
        _count_win(room, room.game)
        room.status = Status.FINISHED
    elif room.status == Status.COUNTDOWN:
        room.status, room.starts_at = Status.WAITING, None
    settle_lineup(change)
    change.redraw(*GAME_PARTS)


def _count_win(room: Room, game: Game) -> None:
    if game.is_completed and not game.is_solo:
        winners = game.scores.filter(rank=1).values("user")
        room.seats.filter(user__in=winners).update(wins=F("wins") + 1)
