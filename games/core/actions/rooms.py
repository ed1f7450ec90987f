"""Making a room, changing its options, handing it over and closing it."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts.actions import set_preferences
from accounts.locks import changing_user
from accounts.models import User
from accounts.preferences import Preferences
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, forbidden, invalid
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.core.actions.changes import Change, changing_room, hosting, recheck_sockets
from games.core.actions.games import deal_new_game, give_up_other_solo_games, stop_playing
from games.core.actions.lineup import settle_lineup
from games.core.actions.matches import review_first_to
from games.core.actions.refusals import (
    require_free_to_end,
    require_owner,
    require_playable_by_computers,
    require_standalone,
    require_unsealed,
)
from games.core.actions.seats import seat_named
from games.core.actions.teams import (
    Dealing,
    require_one_way_to_score,
    require_open_teams,
    share_out_teams,
    team_for,
)
from games.core.actions.texts import clean_title, no_such
from games.core.events import RoomChanged
from games.core.policies import policy_of
from games.core.queries.rooms import present_seats
from games.engine.formats import RACE
from games.models import Game, Outcome, Role, Room, RoomKind, Seat, Visibility
from games.models.options import (
    GAME_OPTIONS,
    MAX_FIRST_TO,
    OPTIONS,
    OWNER_OPTIONS,
    SPRINT_SECONDS,
    TEAM_COUNTS,
    TIME_LIMITS,
)

# A friend who arrives waits for the next game, or this one would stop being a sprint.
SPRINT_ROOM: dict[str, Any] = {"format": RACE.key, "time_limit": SPRINT_SECONDS, "late_join": False}


def create_room(
    *, by: User, visibility: str, address: str, by_program: bool = False, **options: Any
) -> Room:
    """`options` are those of games.models.options, and must hold a mode."""
    if visibility not in Visibility.values:
        raise invalid("bad_visibility", _("A room is either “public” or “private”."))
    if visibility == Visibility.PUBLIC and not settings.PUBLIC_ROOMS:
        raise forbidden("no_public_rooms", _("This site has private rooms only."))
    if visibility == Visibility.PUBLIC:
        require_not_pupil(by)
    chosen = {"late_join": visibility == Visibility.PRIVATE} | clean_options(by, options)
    if by.is_pupil:
        chosen |= {"kind": RoomKind.PUPIL, "is_in_class": True, "is_solo": True}
    rate_limits.NEW_ROOMS.spend(by.pk)
    rate_limits.NEW_ROOMS_BY_ADDRESS.spend(address)
    with changing_user(by):
        require_not_banned(by)
        room = Room.objects.create(owner=by, host=by, visibility=visibility, **chosen)
        require_one_way_to_score(room)
        seat = Seat(room=room, user=by, role=Role.PLAYER, is_program=by_program)
        seat.team = team_for(room, seat)
        seat.save()
    return room


@transaction.atomic
def play_solo(
    *, by: User, mode: str, address: str, is_practice: bool = False, is_sprint: bool = False
) -> Room:
    """A private room whose game begins when its player connects."""
    options = SPRINT_ROOM if is_sprint else {}
    room = create_room(by=by, mode=mode, visibility=Visibility.PRIVATE, address=address, **options)
    remember_mode(by, room.mode)
    with changing_room(room.code) as change:
        change.room.is_practice = is_practice
        change.room.is_solo = change.room.awaits_player = True
        deal_new_game(change, present_seats(room))
    give_up_other_solo_games(by)
    return change.room


@transaction.atomic
def play_known_deck(game: Game, *, by: User, address: str) -> Room:
    """The same for this unsaved game, which nobody else can join."""
    options = SPRINT_ROOM if game.is_sprint else {}
    room = create_room(
        by=by, mode=game.mode, visibility=Visibility.PRIVATE, address=address, **options
    )
    with changing_room(room.code) as change:
        change.room.late_join = False
        change.room.is_solo = change.room.awaits_player = True
        change.room.is_sealed = change.room.is_locked = game.policy.is_sealed
        deal_new_game(change, present_seats(room), game)
    give_up_other_solo_games(by)
    return change.room


def close_room(*, code: str, by: User) -> None:
    with hosting(code, by) as change:
        require_standalone(change.room)
        if not change.room.is_public:
            require_owner(change.room, by)
        require_free_to_end(change.room, by)
        close(change)


def close(change: Change, because: str = "") -> None:
    room = change.room
    stop_playing(change, Outcome.ENDED_EARLY)
    recheck_sockets(room.seats.present().values_list("user", flat=True))
    room.seats.present().update(role=Role.LEFT, is_online=False)
    room.closed_at, room.closed_because, room.due_at = change.now, because, None
    change.emit(RoomChanged())


def configure_room(*, code: str, by: User, **options: Any) -> None:
    """Change the options that are given and not None, and leave the rest."""
    with hosting(code, by) as change:
        room = change.room
        require_unsealed(room)
        given = {name for name, value in options.items() if value is not None}
        if given.intersection(OWNER_OPTIONS):
            require_owner(room, by)
        if "name" in given:
            require_standalone(room)
        if not room.is_between_games and given.intersection(GAME_OPTIONS):
            raise Refused("already_playing", _("You can change that when this game is over."))
        first_to_before, teams_before = room.first_to, room.teams
        for name, value in clean_options(by, options).items():
            setattr(room, name, value)
        if room.is_solo and "mode" in given:
            remember_mode(by, room.mode)
        require_playable_by_computers(room)
        _require_places(room)
        require_one_way_to_score(room)
        if room.first_to != first_to_before:
            review_first_to(change)
        if room.teams != teams_before:
            share_out_teams(change)
        settle_lineup(change)
        change.emit(RoomChanged())


def deal_teams(*, code: str, by: User, how: str = Dealing.PACE) -> None:
    """Deal the players into their teams afresh."""
    if how not in Dealing.values:
        raise invalid("bad_how", _("Teams are dealt by “pace” or at “random”."))
    with hosting(code, by) as change:
        require_open_teams(change.room)
        share_out_teams(change, how)
        settle_lineup(change)


def remember_mode(by: User, mode: str) -> None:
    if Preferences.of(by).mode != mode:
        set_preferences(by=by, mode=mode)


def _require_places(room: Room) -> None:
    rules = room.format_rules
    if room.seats.players().count() > rules.max_players:
        detail = _("The format “%(format)s” takes up to %(most)d players.")
        raise Refused("room_full", detail % {"format": _(rules.name), "most": rules.max_players})


def clean_options(by: User, options: dict[str, Any]) -> dict[str, Any]:
    """Those that are not None."""
    chosen = {key: clean_option(key, value) for key, value in options.items() if value is not None}
    if "name" in chosen:
        chosen["name"] = clean_title(by, chosen["name"]) if chosen["name"].strip() else ""
    if chosen.get("time_limit", TIME_LIMITS[0]) not in TIME_LIMITS:
        detail = _("A time limit is from %(least)d to %(most)s seconds.")
        most = number_format(TIME_LIMITS[-1], force_grouping=True)
        raise invalid("bad_time_limit", detail % {"least": TIME_LIMITS[0], "most": most})
    if not 0 <= chosen.get("first_to", 0) <= MAX_FIRST_TO:
        detail = _("A match takes from 1 to %(most)d wins. Choose 0 for no match.")
        raise invalid("bad_first_to", detail % {"most": MAX_FIRST_TO})
    if chosen.get("teams", 0) not in (0, *TEAM_COUNTS):
        detail = _("There can be from 2 to %(most)d teams. Choose 0 for no teams.")
        raise invalid("bad_teams", detail % {"most": TEAM_COUNTS[-1]})
    return chosen


def clean_option(name: str, value: Any) -> Any:
    """An option that has choices takes them in any case."""
    if not (choices := [key for key, _label in OPTIONS[name].flatchoices]):
        return value
    if (choice := value.strip().lower()) not in choices:
        raise invalid(f"bad_{name}", no_such(name, choices))
    return choice


def hand_over(*, code: str, by: User, name: str) -> None:
    """The owner gives the room to someone who is in it."""
    with hosting(code, by) as change:
        require_owner(change.room, by)
        seat = seat_named(change.room, name)
        if seat.is_silenced or not (seat.is_person and seat.is_online):
            raise invalid(
                "not_eligible", _("You can only give the room to a person who is here now.")
            )
        policy_of(change.room).require_eligible_owner(seat.user)
        change.room.owner = seat.user
        change.emit(RoomChanged())
        settle_lineup(change)
