from rest_framework import serializers

from games.api.schema import ErrorSerializer
from games.models import Seat, Status, Visibility
from games.queries.room_state import Player, RoomState


class RoomListingSerializer(serializers.Serializer[object]):
    code = serializers.CharField()
    mode = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    host = serializers.CharField(allow_null=True)
    player_count = serializers.IntegerField()


class PlayerSerializer(serializers.Serializer[Player]):
    name = serializers.CharField(source="user.username")
    score = serializers.IntegerField(
        source="points", allow_null=True, help_text="Null while hidden."
    )
    wins = serializers.IntegerField(source="seat.wins", default=0)
    is_online = serializers.BooleanField(source="seat.is_online", default=False)
    is_computer = serializers.BooleanField(source="user.is_computer")
    has_left = serializers.BooleanField()


class SpectatorSerializer(serializers.Serializer[Seat]):
    name = serializers.CharField(source="user.username")
    is_online = serializers.BooleanField()


class RoomSerializer(serializers.Serializer[RoomState]):
    code = serializers.CharField(source="room.code")
    mode = serializers.CharField(source="room.mode")
    visibility = serializers.ChoiceField(Visibility.choices, source="room.visibility")
    status = serializers.ChoiceField(Status.choices, source="room.status")
    version = serializers.IntegerField(source="room.version")
    host = serializers.CharField(source="room.host", allow_null=True)
    late_join = serializers.BooleanField(source="room.late_join")
    is_locked = serializers.BooleanField(source="room.is_locked")
    has_chat = serializers.BooleanField(source="room.has_chat")
    has_lockout = serializers.BooleanField(source="room.has_lockout")
    hides_scores = serializers.BooleanField(source="room.hides_scores")
    is_practice = serializers.BooleanField(source="room.is_practice")
    starts_at = serializers.DateTimeField(source="room.starts_at", allow_null=True)
    game = serializers.CharField(source="room.game.slug", allow_null=True)
    is_paused = serializers.BooleanField()
    board = serializers.ListField(child=serializers.CharField(allow_null=True))
    previous = serializers.ListField(child=serializers.CharField())
    cards_left = serializers.IntegerField()
    players = PlayerSerializer(many=True)
    spectators = SpectatorSerializer(source="watchers", many=True)


class HintSerializer(serializers.Serializer[object]):
    cards = serializers.ListField(child=serializers.CharField(allow_null=True))
    places = serializers.ListField(child=serializers.IntegerField())


class TurnSerializer(serializers.Serializer[object]):
    place = serializers.IntegerField()
    card = serializers.CharField()
    scored = serializers.BooleanField()
    miss = ErrorSerializer(allow_null=True, help_text="Why a whole group didn’t score.")
