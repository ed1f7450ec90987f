"""The API for rooms and the games in them."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.models import User
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user, signed_in
from games.core import serializers as bodies
from games.core.actions import claims, practice
from games.core.actions.admission import find_room
from games.core.actions.computers import add_computer
from games.core.actions.games import end_game, restart_game, start_game
from games.core.actions.practice import set_hand, set_paused
from games.core.actions.presence import visit
from games.core.actions.rooms import close_room, configure_room, create_room, deal_teams, hand_over
from games.core.actions.seats import (
    ask_for_rematch,
    join_room,
    kick,
    leave_room,
    seat_person,
    watch_board,
)
from games.core.api.base import is_program, read_body
from games.core.api.schema import ErrorSerializer
from games.core.queries.lag import lag_wait_without_socket
from games.core.queries.lobby import public_rooms
from games.core.queries.rooms import load_room
from games.core.rendering.json import RoomSerializer, room_json
from games.core.rendering.visibility import room_views
from games.engine import MODES
from games.models import Room, Status


class RoomListingSerializer(serializers.Serializer[object]):
    code = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    mode = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    host = serializers.CharField(allow_null=True)
    player_count = serializers.IntegerField()


class HintSerializer(serializers.Serializer[object]):
    cards = serializers.ListField(child=serializers.CharField(allow_null=True))
    places = serializers.ListField(child=serializers.IntegerField())


class TurnSerializer(serializers.Serializer[object]):
    place = serializers.IntegerField()
    card = serializers.CharField()
    scored = serializers.BooleanField()
    miss = ErrorSerializer(allow_null=True, help_text="Why the turned cards were a wrong pick.")


def command(body: Any = None, **schema: Any) -> Callable[[Any], Any]:
    """A POST to a room, with the serializer of its body."""
    route, describe = action(detail=True, methods=["post"]), extend_schema(request=body, **schema)
    return lambda view: describe(route(view))


class Rooms(GenericViewSet[Any]):
    queryset = Room.objects.none()
    serializer_class = RoomSerializer
    lookup_field = "code"
    lookup_value_regex = "[^/]+"

    @extend_schema(responses=RoomListingSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The public rooms that have a player online."""
        page = self.paginate_queryset(public_rooms())
        return self.get_paginated_response(RoomListingSerializer(page, many=True).data)

    @extend_schema(request=bodies.NewRoomSerializer)
    def create(self, request: Request) -> Response:
        """Make a room, with the caller as its owner and first player."""
        room = create_room(
            by=require_user(request),
            address=client_address(request),
            by_program=is_program(request),
            **read_body(request, bodies.NewRoomSerializer),
        )
        return _show(request, room.code, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, code: str) -> Response:
        """The room as it is now."""
        return _show(request, _enter(request, code))

    @extend_schema(request=bodies.RoomSettingsSerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change the room's settings. Host only."""
        return _run(request, code, configure_room, bodies.RoomSettingsSerializer)

    def destroy(self, request: Request, code: str) -> Response:
        """Close the room for good. Host only, and a private room’s owner only.

        It is refused while the caller couldn’t end a rated game.
        """
        close_room(code=_enter(request, code), by=require_user(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @command(bodies.JoinSerializer)
    def join(self, request: Request, code: str) -> Response:
        """Take a place as a player, or as a spectator."""
        return _run(request, code, join_room, bodies.JoinSerializer, by_program=is_program(request))

    @command()
    def leave(self, request: Request, code: str) -> Response:
        """Give up the caller's place."""
        return _run(request, code, leave_room)

    @command(bodies.StartSerializer)
    def start(self, request: Request, code: str) -> Response:
        """Start a game or a rematch, from a fresh shuffle or a given `deck`. Host only."""
        return _run(request, code, start_game, bodies.StartSerializer)

    @command()
    def restart(self, request: Request, code: str) -> Response:
        """Drop the caller's solo game, and deal a new one."""
        return _run(request, code, restart_game)

    @command()
    def rematch(self, request: Request, code: str) -> Response:
        """After a game, tell the room that the caller wants another."""
        return _run(request, code, ask_for_rematch)

    @command()
    def end(self, request: Request, code: str) -> Response:
        """End the game early. Host only, unless it is rated and has had a move.

        Then it is for the last rated player who is still there, or for the host once no other
        rated player is. After five minutes with no Set, it is for the host or any player.
        """
        return _run(request, code, end_game)

    @command(bodies.ClaimSerializer)
    def claims(self, request: Request, code: str) -> Response:
        """Claim cards. It succeeds only if they score."""
        move = _move(request, code)
        claims.claim(**move, **read_body(request, bodies.ClaimSerializer))
        return _show(request, move["code"])

    @command(bodies.NameSerializer)
    def kick(self, request: Request, code: str) -> Response:
        """Remove someone from the room. Host only. A rated player finishes their game first."""
        return _run(request, code, kick, bodies.NameSerializer)

    @command(bodies.SeatSerializer)
    def seats(self, request: Request, code: str) -> Response:
        """Move someone to the table, to a team or to the audience. Host only.

        A rated player can't be moved out of their game once it has had a move.
        """
        return _run(request, code, seat_person, bodies.SeatSerializer)

    @command(bodies.DealingSerializer)
    def teams(self, request: Request, code: str) -> Response:
        """Deal the players into their teams afresh. Host only."""
        return _run(request, code, deal_teams, bodies.DealingSerializer)

    @command(bodies.HandSerializer)
    def hands(self, request: Request, code: str) -> Response:
        """Give someone a handicap, or take it away. Host only."""
        return _run(request, code, set_hand, bodies.HandSerializer)

    @command(bodies.NameSerializer)
    def watch(self, request: Request, code: str) -> Response:
        """In a race, see this player's board. The caller then can't race in this game."""
        return _run(request, code, watch_board, bodies.NameSerializer)

    @command(bodies.NameSerializer)
    def owner(self, request: Request, code: str) -> Response:
        """Hand the room to someone who is in it. Owner only."""
        return _run(request, code, hand_over, bodies.NameSerializer)

    @command(bodies.PlaceSerializer, responses=TurnSerializer)
    def turns(self, request: Request, code: str) -> Response:
        """Turn up a face-down card, for the caller alone. The last of a group claims it."""
        move = _move(request, code)
        turn = claims.turn(**move, **read_body(request, bodies.PlaceSerializer))
        return Response(TurnSerializer(turn).data)

    @command(bodies.LevelSerializer)
    def bots(self, request: Request, code: str) -> Response:
        """Add a computer opponent. Host only."""
        return _run(request, code, add_computer, bodies.LevelSerializer)

    @command(bodies.HintRequestSerializer, responses=HintSerializer)
    def hints(self, request: Request, code: str) -> Response:
        """Part or all of a valid claim, in a practice game or with a handicap."""
        code = _enter(request, code)
        hint = practice.hint(
            code=code, by=require_user(request), **read_body(request, bodies.HintRequestSerializer)
        )
        return Response(HintSerializer(hint).data)

    @extend_schema(request=None, responses={200: RoomSerializer})
    @action(detail=True, methods=["post", "delete"])
    def pause(self, request: Request, code: str) -> Response:
        """Pause a practice game, or with DELETE resume it. Host only."""
        return _run(request, code, set_paused, is_paused=request.method == "POST")


def _run(
    request: Request,
    typed: str,
    act: Callable[..., object],
    body: type[serializers.BaseSerializer[Any]] | None = None,
    **arguments: object,
) -> Response:
    """Run an action on a room as the caller, and reply with the room."""
    code = _enter(request, typed)
    sent = read_body(request, body) if body else {}
    act(code=code, by=require_user(request), **sent, **arguments)
    return _show(request, code)


def _move(request: Request, typed: str) -> dict[str, Any]:
    """Who is making a move, where, and from when it counts. Call it first, to read the clock."""
    by, arrived_at = require_user(request), timezone.now()
    code = _enter(request, typed)
    arrived_at = wait_for_slower_lines(code, by, arrived_at)
    return {"code": code, "by": by, "by_program": is_program(request), "arrived_at": arrived_at}


def _enter(request: Request, typed: str) -> str:
    room, seat = find_room(typed, user=signed_in(request), address=client_address(request))
    visit(room, seat, by_program=is_program(request))
    return room.code


def _show(request: Request, code: str, status_code: int = status.HTTP_200_OK) -> Response:
    view = room_views(load_room(code, with_history=False)).of(request.user.pk)
    return Response(room_json(view), status=status_code)


def wait_for_slower_lines(code: str, by: User, arrived_at: datetime) -> datetime:
    """Hold a move back as if its line had no lag, and return the time from which it counts."""
    due = arrived_at + lag_wait_without_socket(code, by.pk)
    if due > arrived_at:
        if not connection.in_atomic_block:
            connection.close()  # Or those who wait would hold every connection in the pool.
        time.sleep(max((due - timezone.now()).total_seconds(), 0))
    return due


class TranslatedField(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return gettext(value)


class ModeSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = TranslatedField()
    rule = TranslatedField()


class Modes(GenericAPIView[Any]):
    @extend_schema(responses=ModeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The modes that a room can play."""
        page = self.paginate_queryset(list(MODES.values()))
        return self.get_paginated_response(ModeSerializer(page, many=True).data)
