"""A room as JSON, for the API and the stream."""

import json
from functools import cache, lru_cache
from typing import Any

from rest_framework import serializers

from games.core.queries.sockets import Viewer
from games.core.rendering.scores import RosterLine
from games.core.rendering.stakes import MatchLine
from games.core.rendering.view import RoomView
from games.core.rendering.visibility import RoomChange, visible_chat
from games.models import Room, Status, Visibility
from games.models.options import OPTIONS
from games.models.teams import TeamScore


class SpectatorSerializer(serializers.Serializer[RosterLine]):
    name = serializers.CharField(source="person.username")
    is_online = serializers.BooleanField(source="seat.is_online")


class PlayerSerializer(serializers.Serializer[RosterLine]):
    name = serializers.CharField(source="person.username")
    score = serializers.IntegerField(
        source="points", allow_null=True, help_text="Null while hidden."
    )
    rating = serializers.IntegerField(
        source="seat.rating", allow_null=True, help_text="Null unless this game is rated for them."
    )
    wins = serializers.IntegerField(source="seat.wins", default=0)
    is_online = serializers.BooleanField(source="seat.is_online", default=False)
    is_computer = serializers.BooleanField(source="person.is_computer")
    has_left = serializers.BooleanField()
    leaves_after_game = serializers.BooleanField(
        source="seat.leaves_after_game", default=False, help_text="Removed during a rated game."
    )
    hand = serializers.CharField(source="seat.hand.key", default="", help_text="Empty for none.")
    team = serializers.IntegerField(
        source="person.team.number",
        allow_null=True,
        help_text="From 1: that of the running game, or else of the next. Null with no teams.",
    )
    finish_ms = serializers.IntegerField(
        allow_null=True, help_text="The time they took to clear their deck in a race."
    )


class MatchLineSerializer(serializers.Serializer[MatchLine]):
    name = serializers.CharField(source="person.username")
    wins = serializers.IntegerField()


class TeamScoreSerializer(serializers.Serializer[TeamScore]):
    team = serializers.IntegerField(source="number")
    score = serializers.FloatField(
        allow_null=True,
        help_text="A sum on one board, and an average in a race. Null while hidden.",
    )
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null while hidden, and for a team with nobody dealt in."
    )


class RoomSerializer(serializers.ModelSerializer[Any]):
    """A room as it is now, with its options."""

    code = serializers.CharField()
    mode = serializers.CharField()
    visibility = serializers.ChoiceField(Visibility.choices)
    status = serializers.ChoiceField(Status.choices)
    version = serializers.IntegerField()
    owner = serializers.CharField(source="owner.username", allow_null=True)
    host = serializers.CharField(source="host.username", allow_null=True)
    is_rated = serializers.BooleanField(
        source="stakes.is_rated",
        help_text="Whether the current game is rated. Between games, whether the next is.",
    )
    has_chosen_deck = serializers.BooleanField(
        help_text="Whether the host chose the cards. It holds from the start until the next start."
    )
    starts_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(
        allow_null=True, help_text="When the race’s time is up. Null if no clock is running."
    )
    watching = serializers.CharField(
        source="watch.chosen.username",
        allow_null=True,
        help_text="The player whose board is shown, if it isn’t the caller’s.",
    )
    game = serializers.CharField(source="latest_game", allow_null=True)
    is_paused = serializers.BooleanField()
    board = serializers.ListField(
        source="table.board", child=serializers.CharField(allow_null=True)
    )
    previous = serializers.ListField(source="table.previous", child=serializers.CharField())
    cards_left = serializers.IntegerField()
    players = PlayerSerializer(many=True)
    spectators = SpectatorSerializer(many=True)
    team_scores = TeamScoreSerializer(many=True, help_text="Best first. Empty with no teams.")
    match_score = MatchLineSerializer(
        source="match.score", many=True, help_text="Best first. Empty until a match begins."
    )
    match_winner = serializers.CharField(
        source="match.winner.username", allow_null=True, help_text="Until the next match begins."
    )

    class Meta:
        model = Room
        fields = (
            *("code", "visibility", "status", "version", "owner", "host", *OPTIONS, "is_rated"),
            *(
                "has_chosen_deck",
                "starts_at",
                "ends_at",
                "watching",
                "game",
                "is_paused",
                "board",
                "previous",
                "cards_left",
                "players",
                "spectators",
                "team_scores",
                "match_score",
                "match_winner",
            ),
        )
        read_only_fields = tuple(OPTIONS)


# A serializer takes longer to build its fields than to use them.
_room, _player = RoomSerializer(), lru_cache(maxsize=4096)(PlayerSerializer().to_representation)


def room_json(view: RoomView) -> dict[str, Any]:
    """A race's players are much the same for each viewer, so each line is serialized once."""
    game = view.game
    clock = {"is_paused": bool(game and game.paused_at), "ends_at": game and game.ends_at}
    room = _room.to_representation(vars(view) | view.options | clock | {"players": ()})
    return room | {"players": list(map(_player, view.players))}


def stream_message(kind: str, **fields: Any) -> str:
    return json.dumps({"type": kind, **fields})


class StreamPush:
    """The whole room at each version, and then any new lines of chat."""

    def __init__(self, change: RoomChange) -> None:
        before, after = change.before, change.after
        self._after = after
        since = (before or after).public.version
        self._chat = [line for line in after.public.chat if line.room_version > since]
        self._room = cache(lambda view: stream_message("room", room=room_json(view)))

    def messages(self, viewer: Viewer) -> list[str]:
        lines = visible_chat(viewer, self._chat)
        return [
            self._room(self._after.of(viewer.user_id)),
            *(stream_message("chat", name=line.name, text=line.text) for line in lines),
        ]
