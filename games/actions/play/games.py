"""Starting and ending games."""

import secrets

from django.conf import settings

from accounts.models import User
from accounts.refusals import Refused, forbidden
from games.actions.changes import Change, hosting
from games.actions.results.finishing import finish_game
from games.actions.results.ratings import settle_on_interference
from games.actions.rooms.lineup import players_among, settle_lineup
from games.engine import Cards, Mode, deal
from games.models import Game, Help, Outcome, Room, Score, Seat, Status
from games.push.rooms import Part
from games.queries.room_state import present_seats

NEW_GAME = (Part.STATE, Part.PLAYERS, Part.RESULTS, Part.CARDS, Part.LOG)


def start_game(*, code: str, by: User) -> None:
    with hosting(code, by) as change:
        room = change.room
        if not room.is_between_games:
            raise Refused("already_playing", "This game has already started.")
        require_unsealed(room)
        players = online_players(room)
        if all(seat.level for seat in players):
            raise Refused("no_players", "A game needs at least one person to play it.")
        if len(players) == 1:
            deal_new_game(change)
        else:
            room.status, room.starts_at = Status.COUNTDOWN, change.now + settings.COUNTDOWN
            change.redraw(*NEW_GAME)


def end_game(*, code: str, by: User) -> None:
    """End the game as it stands, or call off its countdown."""
    with hosting(code, by) as change:
        if change.room.is_between_games:
            raise Refused("not_playing", "There is no game to end.")
        settle_on_interference(change, by)
        stop_playing(change, Outcome.ENDED_EARLY)


def require_unsealed(room: Room) -> None:
    if room.is_sealed:
        raise forbidden("sealed", "This room is for one try at a daily puzzle, and nothing else.")


def online_players(room: Room, *related: str) -> list[Seat]:
    return [seat for seat in players_among(present_seats(room, *related)) if seat.is_online]


def shuffled_deck(mode: Mode) -> Cards:
    return tuple(secrets.SystemRandom().sample(mode.deck, len(mode.deck)))


def deal_new_game(change: Change, game: Game | None = None) -> None:
    """`game` is an unsaved one that brings its own deck."""
    room, players = change.room, online_players(change.room, "user")
    game = game or Game(deck=shuffled_deck(room.rules))
    game.room, game.mode, game.started_at, game.was_public = (
        room,
        room.mode,
        change.now,
        room.is_public,
    )
    if room.is_practice:
        game.help = Help.PRACTICE
    elif any(seat.level for seat in players):
        game.help = Help.COMPUTER
    game.table = deal(room.rules, game.deck)
    game.save()
    for seat in players:
        Score.objects.create(game=game, user=seat.user, is_entrant=seat.user.is_registered)
    # A countdown has cleared the rest already.
    change.redraw(*(NEW_GAME if room.is_between_games else (Part.STATE, Part.CARDS)))
    if room.hides_scores:
        change.redraw(Part.PLAYERS)
    room.game, room.status, room.starts_at = game, Status.PLAYING, None


def stop_playing(change: Change, outcome: Outcome) -> None:
    """Bring the room to rest, whatever it is doing."""
    room = change.room
    if room.is_playing and room.game:
        if room.game.paused_at or room.hides_scores:
            change.redraw(Part.CARDS, Part.LOG)
        best, *_ = finish_game(room.game, outcome, change.now)
        for seat in Seat.objects.filter(room=room.pk, user=best.user_id) if best.is_win else ():
            seat.wins += 1
            seat.save(update_fields=["wins"])
        room.status = Status.FINISHED
    elif room.status == Status.COUNTDOWN:
        room.status, room.starts_at = Status.WAITING, None
    settle_lineup(change)
    change.redraw(Part.STATE, Part.PLAYERS, Part.SETUP, Part.RESULTS)
