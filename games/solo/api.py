from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from accounts.sanctions import NotBanned
from games.core.actions.presence import visit
from games.core.api.base import is_program
from games.core.queries.rooms import load_room
from games.core.rendering.json import RoomSerializer, room_json
from games.core.rendering.visibility import room_views
from games.solo import actions
from games.solo.daily import DailyHistory, history_of


class DailySerializer(serializers.Serializer[DailyHistory]):
    date = serializers.DateField(
        source="today", help_text="Today’s date in the caller’s time zone."
    )
    streak = serializers.IntegerField()
    longest_streak = serializers.IntegerField()


class Daily(APIView):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """The caller's date, and their streaks."""
        user = require_user(request)
        return Response(DailySerializer(history_of(user)).data)

    @extend_schema(request=None, responses=RoomSerializer)
    def post(self, request: Request) -> Response:
        """Start or resume the puzzle of the caller's date. Its clock starts with this reply."""
        user = require_user(request)
        room = actions.play_daily(by=user, address=client_address(request))
        visit(room, room.seats.get(user=user), by_program=is_program(request))
        return Response(room_json(room_views(load_room(room.code, with_history=False)).of(user.pk)))
