from datetime import date
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.refusals import require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from accounts.sanctions import NotBanned
from games.core.actions.presence import visit
from games.core.api.base import is_program
from games.core.queries.rooms import load_room
from games.core.rendering.json import RoomSerializer, room_json
from games.core.rendering.visibility import room_views
from games.models import DailyResult
from games.records.circles import AMONG_PARAMETER, requested_circle
from games.solo import actions
from games.solo.daily import (
    Streaks,
    daily_date,
    leaders,
    require_playable_day,
    streaks_of,
)
from games.solo.forms import DayForm


class DailySerializer(serializers.Serializer[Streaks]):
    date = serializers.DateField(
        source="today", help_text="Today’s date in the caller’s time zone."
    )
    streak = serializers.IntegerField(source="current")
    longest_streak = serializers.IntegerField(source="longest")


class Daily(APIView):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """The caller's date, and their streaks."""
        user = require_user(request)
        return Response(DailySerializer(streaks_of(user)).data)

    @extend_schema(request=None, responses=RoomSerializer)
    def post(self, request: Request) -> Response:
        """Start or resume the puzzle of the caller's date. Its clock starts with this reply."""
        user = require_user(request)
        room = actions.play_daily(by=user, address=client_address(request))
        visit(room, room.seats.get(user=user), by_program=is_program(request))
        return Response(room_json(room_views(load_room(room.code, with_history=False)).of(user.pk)))


class DailyLeaderSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="result.user.username")
    duration_ms = serializers.IntegerField(source="result.ms")


class DailyLeaders(GenericAPIView[DailyResult]):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(
        parameters=[OpenApiParameter("day", date), AMONG_PARAMETER],
        responses=DailyLeaderSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The ranked tries at a puzzle, fastest first. With no `day`, it is the caller's date."""
        today = daily_date(require_user(request))
        day = require_valid(DayForm(request.query_params))["day"] or today
        require_playable_day(day, today)
        pages: Any = self.paginator
        tries = pages.paginate_queryset(leaders(day, requested_circle(request)), request)
        ranked = enumerate(tries, pages.page.start_index())
        rows = [{"rank": rank, "result": result} for rank, result in ranked]
        return self.get_paginated_response(DailyLeaderSerializer(rows, many=True).data)
