"""Starting, restarting and ending games."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refused, forbidden
from accounts.requests import rate_limits
from games.core.actions.changes import Change, changing_room, hosting, is_down
from games.core.actions.decks import clean_deck
from games.core.actions.due_times import schedule
from games.core.actions.lineup import deal_in, drop_passers_by, see_out_removed, settle_lineup
from games.core.actions.matches import begin_match_if_due, review_match
from games.core.actions.refusals import (
    LET_THEM_FINISH,
    not_playing,
    require_free_to_end,
    require_unsealed,
)
from games.core.actions.results import store_results
from games.core.actions.statistics import StatisticsUpdater, is_worst_time
from games.core.events import (
    CountdownStarted,
    GameEnded,
    GameStarted,
    RoomChanged,
)
from games.core.policies import policy_of
from games.core.queries.games import participants_of
from games.core.queries.rooms import present_seats
from games.core.queries.stakes import Stakes, next_casual_reason, next_players, still_there
from games.core.signals import game_called_off
from games.engine import Cards, Mode
from games.models import (
    CasualReason,
    Game,
    Origin,
    Outcome,
    Participant,
    Restart,
    Room,
    Seat,
    Status,
    UnrankedReason,
)
from games.models.options import GAME_OPTIONS


def start_game(*, code: str, by: User, deck: object = None) -> None:
    """With a `deck`, its cards are dealt in that order, and the game counts for nothing."""
    with hosting(code, by) as change:
        room = change.room
        if not room.is_between_games:
            raise Refused("already_playing", _("This game has already started."))
        require_unsealed(room)
        if deck is not None:
            room.chosen_deck = clean_deck(room.rules, deck)
        begin(change)
    give_up_other_solo_games(by)


def give_up_other_solo_games(player: User) -> None:
    """Starting a game ends any that its player has walked away from, so that it counts at once.

    That locks other rooms, so it waits for the caller's commit.
    """

    def give_up() -> None:
        for room in Room.objects.filter(seats__user=player, status=Status.PLAYING):
            if _has_solo_time_at_stake(room, player):
                with suppress(Refused), changing_room(room.code) as change:
                    if _has_solo_time_at_stake(change.room, player):
                        stop_playing(change, Outcome.ABANDONED)

    transaction.on_commit(give_up, robust=True)


def _has_solo_time_at_stake(room: Room, player: User) -> bool:
    """Whether they are alone in a game that would count against their averages if it ended."""
    if not (room.is_playing and room.game and room.game.origin == Origin.SHUFFLE):
        return False
    participant = _sole_participant(room.game, player)
    return participant is not None and is_worst_time(participant)


def _sole_participant(game: Game, player: User) -> Participant | None:
    first_two = list(game.participants.all()[:2])
    return first_two[0] if [each.user_id for each in first_two] == [player.pk] else None


def begin(change: Change, known: Game | None = None) -> None:
    """Deal at once to one player, from the `known` deck if given. Several get a countdown."""
    room = change.room
    players = next_players(seats := present_seats(room))
    if not any(seat.is_person for seat in players):
        raise Refused("no_players", _("A game needs at least one person to play it."))
    if known and known.has_chosen_deck:
        room.chosen_deck = known.deck
    begin_match_if_due(change, [] if room.chosen_deck else players)
    if len(players) == 1:
        deal_new_game(change, seats, known)
    else:
        room.status, room.starts_at = Status.COUNTDOWN, change.now + settings.COUNTDOWN
        change.emit(CountdownStarted(room.starts_at.timestamp()))
        if room.chosen_deck:  # A feed can't tell that from the countdown's own event.
            change.emit(RoomChanged())
    schedule(change, seats)


def end_game(*, code: str, by: User) -> None:
    """End the game as it stands, or call off its countdown."""
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with changing_room(code) as change:
        stakes = Stakes.of(change.room)
        if by.pk != change.room.host_id and not stakes.lets_player_end(by.pk):
            if by.pk in stakes.playing and stakes.bars_ending(by.pk):
                raise forbidden("not_host", LET_THEM_FINISH)
            policy_of(change.room).require_host(by)
        if change.room.is_between_games:
            raise Refused("not_playing", _("There is no game to end."))
        require_free_to_end(change.room, by)
        stop_playing(change, Outcome.ENDED_EARLY)


def shuffled_deck(mode: Mode) -> Cards:
    return tuple(secrets.SystemRandom().sample(mode.deck, len(mode.deck)))


def _next_game(room: Room) -> Game:
    if room.chosen_deck:
        return Game(deck=room.chosen_deck, origin=Origin.CHOSEN)
    return Game(deck=shuffled_deck(room.rules))


def deal_new_game(
    change: Change, seats: list[Seat], game: Game | None = None, players: list[Seat] | None = None
) -> None:
    """`game` is an unsaved one that brings its own deck. By default, those online play it."""
    room = change.room
    players = players or next_players(seats)
    game = game or _next_game(room)
    for name in GAME_OPTIONS:
        setattr(game, name, getattr(room, name))
    game.room, game.club_id, game.is_in_class = room, room.club_id, room.is_in_class
    game.was_public, game.started_at = game.was_public or room.is_public, change.now
    game.paused_at = change.now if room.awaits_player else None
    game.casual_reason = next_casual_reason(room, seats)
    if game.has_chosen_deck:
        game.unranked_reason, game.casual_reason = UnrankedReason.DECK, CasualReason.DECK
    elif game.is_practice:
        game.unranked_reason = UnrankedReason.PRACTICE
    elif not all(seat.is_person for seat in players):
        game.unranked_reason = UnrankedReason.COMPUTER
    elif game.has_teammates:
        game.unranked_reason = UnrankedReason.TEAMS if game.teams else UnrankedReason.TOGETHER
    elif any(seat.hand for seat in players):
        game.unranked_reason = UnrankedReason.HAND
    game.is_sprint = game.has_sprint_options and len(players) == 1 and not game.tournament_id
    game.save()
    deal_in(game, players, change.now)
    room.game, room.status, room.starts_at, room.chosen_deck = game, Status.PLAYING, None, ()
    change.emit(GameStarted())


def show_awaited_game(*, code: str) -> None:
    """Its player is connected, so the board goes out and the clock starts."""
    with changing_room(code) as change:
        if change.room.awaits_player and (game := change.room.game):
            change.room.awaits_player = False
            game.resume(change.now)
            game.save(update_fields=["started_at", "paused_at"])
            schedule(change, present_seats(change.room))
            change.emit(GameStarted())


def discard(change: Change, game: Game) -> None:
    """The room's running game leaves no record. The caller says what has happened."""
    change.room.game, change.room.status, change.room.awaits_player = None, Status.WAITING, False
    game.delete()


def stop_playing(change: Change, outcome: Outcome) -> None:
    """Bring the room to rest, whatever it is doing."""
    room = change.room
    if room.awaits_player and room.game:
        game_called_off.send(Game, game=room.game)
        discard(change, room.game)
        change.emit(RoomChanged())
    if room.is_playing and (game := room.game):
        at, everyone = change.now, participants_of(game)
        if game.ends_at and game.ends_at <= at:  # However late that is noticed.
            outcome, at = Outcome.COMPLETED, game.ends_at
        elif any(each.has_cleared for each in everyone):  # Nobody can undo a finisher's result.
            outcome = Outcome.COMPLETED
        finish(change, game, everyone, outcome, at)
        return
    if room.status == Status.COUNTDOWN:
        room.status, room.starts_at, room.chosen_deck = Status.WAITING, None, ()
        change.emit(RoomChanged())
    settle_lineup(change)


def finish_if_out_of_time(change: Change) -> None:
    room = change.room
    game = room.game if room.is_playing and room.format_rules.has_time_limit else None
    if game and game.is_out_of_time(change.now):
        stop_playing(change, Outcome.COMPLETED)


def finish_if_over(change: Change, game: Game, at: datetime) -> None:
    """Nobody waits for a computer, or for a racer who has been offline for long."""
    everyone, is_over = participants_of(game), game.format_rules.is_over
    people = {each.user_id: each.progress for each in everyone if not each.user.is_computer}
    # Just after an outage, everyone who has yet to come back would seem to have gone.
    if is_over(people.values()) or (
        is_over(people[pk] for pk in people.keys() & still_there(change.room)) and not is_down()
    ):
        finish(change, game, everyone, Outcome.COMPLETED, at)


def finish_if_race_is_over(change: Change) -> None:
    """After someone has come or gone, which changes whom a race waits for."""
    room = change.room
    game = room.game if room.is_playing and room.format_rules.has_own_boards else None
    if game and game.participants.filter(has_cleared=True).exists():
        finish_if_over(change, game, change.now)


def finish(
    change: Change, game: Game, participants: list[Participant], outcome: Outcome, at: datetime
) -> None:
    results = store_results(game, drop_passers_by(change.room, participants), outcome, at)
    if winner_ids := [result.participant.user_id for result in results if result.is_win]:
        change.room.seats.filter(user__in=winner_ids).update(wins=F("wins") + 1)
    change.room.status = Status.FINISHED
    review_match(change)
    policy_of(change.room).after_game(change)
    change.emit(GameEnded())
    if game.is_rated:
        see_out_removed(change)
    settle_lineup(change)


def restart_game(*, code: str, by: User) -> None:
    with hosting(code, by) as change:
        room = change.room
        if not (room.is_playing and (game := room.game)):
            raise not_playing()
        if game.policy.is_sealed:
            raise forbidden("no_restart", gettext("The daily puzzle can’t be restarted."))
        if (participant := _sole_participant(game, by)) is None:
            raise forbidden(
                "no_restart", gettext("Only a game that you play alone can be restarted.")
            )
        if game.is_out_of_time(change.now):  # It was played to its end, and its result stands.
            stop_playing(change, Outcome.COMPLETED)
            return
        _count_attempt(participant)
        known = game.for_restart()
        change.emit(RoomChanged())
        discard(change, game)
        settle_lineup(change)
        begin(change, known)
    give_up_other_solo_games(by)


def _count_attempt(participant: Participant) -> None:
    if participant.is_program or not participant.game.policy.counts_in_statistics:
        return
    mode = participant.game.mode
    updater = StatisticsUpdater.lock([participant], mode)
    updater.add_restart(
        Restart.objects.create(
            user_id=participant.user_id, mode=mode, is_worst_time=is_worst_time(participant)
        )
    )
    updater.save()
