"""The API for finished games, players and leaderboards."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.refusals import require_valid
from accounts.requests.sessions import signed_in
from games.core.rendering.json import TeamScoreSerializer
from games.engine import MODES
from games.models import (
    LeaderboardKind,
    Outcome,
    Participant,
    Period,
    Standing,
    Statistics,
    Verdict,
)
from games.records.circles import AMONG_PARAMETER, requested_circle
from games.records.forms import HistoryForm, LeaderboardForm
from games.records.progress import faster_than_percent
from games.records.queries import COMPANY, Leaderboard, find_player, history, statistics_of
from games.records.review import find_game

MODE = OpenApiParameter("mode", enum=list(MODES))


class ResultSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField(source="result.rank", help_text="In teams, their team’s.")
    team = serializers.IntegerField(
        source="team_score.number", allow_null=True, help_text="Null with no teams."
    )
    score = serializers.IntegerField(source="points")
    misses = serializers.IntegerField()
    rating_change = serializers.FloatField(source="result.rating_change", allow_null=True)
    exit = serializers.CharField(allow_blank=True, help_text="Why they didn’t play to the end.")
    finish_ms = serializers.IntegerField(
        allow_null=True, help_text="The time they took to clear their deck in a race."
    )
    hand = serializers.CharField(allow_blank=True, help_text="Their handicap, if any.")
    is_program = serializers.BooleanField()
    verdict = serializers.ChoiceField(Verdict.choices, source="result.verdict")


class GamePlayerSerializer(ResultSerializer):
    name = serializers.CharField(source="user.username")
    is_computer = serializers.BooleanField(source="user.is_computer")


class MoveSerializer(serializers.Serializer[object]):
    player = serializers.CharField(source="participant.user.username")
    cards = serializers.ListField(child=serializers.CharField())
    ms = serializers.IntegerField(help_text="The game’s clock.")


class GameFactsSerializer(serializers.Serializer[object]):
    id = serializers.CharField(source="game.slug")
    mode = serializers.CharField(source="game.mode")
    format = serializers.CharField(source="game.format")
    outcome = serializers.ChoiceField(Outcome.choices, source="game.outcome")
    help = serializers.CharField(
        source="game.unranked_reason", allow_blank=True, help_text="Why it is unranked."
    )
    puzzle_day = serializers.DateField(source="game.puzzle_day", allow_null=True)
    ended_at = serializers.DateTimeField(source="game.ended_at")
    duration_ms = serializers.IntegerField(source="game.duration_ms")
    player_count = serializers.IntegerField(source="game.player_count")
    team_scores = TeamScoreSerializer(
        source="game.team_scores", many=True, help_text="Best first. Empty with no teams."
    )


class GameSerializer(GameFactsSerializer):
    deck = serializers.ListField(source="game.deck", child=serializers.CharField())
    players = GamePlayerSerializer(source="participants", many=True)
    moves = MoveSerializer(many=True)


class HistorySerializer(GameFactsSerializer, ResultSerializer):
    pass


class SprintSerializer(serializers.Serializer[object]):
    sets = serializers.IntegerField(source="points")
    finish_ms = serializers.IntegerField(allow_null=True, help_text="Set if the deck was cleared.")
    game = serializers.CharField(source="game.slug")


class StatisticsSerializer(serializers.Serializer[object]):
    mode = serializers.CharField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    sets = serializers.IntegerField()
    accuracy = serializers.FloatField(allow_null=True)
    median_ms = serializers.IntegerField(allow_null=True)
    best_ms = serializers.IntegerField(allow_null=True)
    best_sprint = SprintSerializer(allow_null=True)
    faster_than_percent = serializers.SerializerMethodField(
        help_text="How many of the others on the all-time leaderboard have a slower best time."
    )
    average_of_5_ms = serializers.IntegerField(allow_null=True)
    average_of_12_ms = serializers.IntegerField(allow_null=True)
    average_of_50_ms = serializers.IntegerField(allow_null=True)
    average_of_100_ms = serializers.IntegerField(allow_null=True)
    best_average_of_5_ms = serializers.IntegerField(allow_null=True)
    best_average_of_12_ms = serializers.IntegerField(allow_null=True)
    best_average_of_50_ms = serializers.IntegerField(allow_null=True)
    best_average_of_100_ms = serializers.IntegerField(allow_null=True)
    restarts = serializers.IntegerField()
    rating = serializers.IntegerField(allow_null=True)
    is_provisional = serializers.BooleanField()
    form = serializers.ListField(source="recent_results", child=serializers.CharField())

    def get_faster_than_percent(self, row: Statistics) -> int | None:
        return faster_than_percent(row)


class ProfileSerializer(serializers.Serializer[object]):
    name = serializers.CharField(source="player.username")
    is_guest = serializers.BooleanField(source="player.is_guest")
    joined_at = serializers.DateTimeField(source="player.date_joined")
    statistics = StatisticsSerializer(many=True)


class LeaderSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="line.user.username")
    value = serializers.IntegerField(
        source="line.value", help_text="A rating, milliseconds or Sets."
    )
    finish_ms = serializers.IntegerField(
        source="line.finish_ms", allow_null=True, help_text="Of a sprint that cleared its deck."
    )
    is_provisional = serializers.BooleanField(source="line.is_provisional")
    game = serializers.CharField(source="line.game.slug", allow_null=True)


class GameRecord(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, id: str) -> Response:  # noqa: A002
        """A finished game, with its deck and every move."""
        return Response(GameSerializer(find_game(id, signed_in(request))).data)


class Profile(APIView):
    @extend_schema(responses=ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's statistics in each mode that they have played."""
        player = find_player(name)
        profile = {"player": player, "statistics": statistics_of(player)}
        return Response(ProfileSerializer(profile).data)


class History(GenericAPIView[Participant]):
    @extend_schema(
        parameters=[MODE, OpenApiParameter("company", enum=COMPANY)],
        responses=HistorySerializer(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        """A player's finished games, newest first."""
        filters = require_valid(HistoryForm(request.query_params))
        played = history(find_player(name), viewer=signed_in(request), **filters)
        page = self.paginate_queryset(played)
        return self.get_paginated_response(HistorySerializer(page, many=True).data)


class Leaders(GenericAPIView[Standing]):
    @extend_schema(
        parameters=[
            MODE,
            OpenApiParameter("kind", enum=LeaderboardKind.values),
            OpenApiParameter("period", enum=Period.values),
            AMONG_PARAMETER,
        ],
        responses=LeaderSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """One leaderboard, best first."""
        asked = require_valid(LeaderboardForm(request.query_params))
        board = Leaderboard.named(**asked, circle=requested_circle(request))
        pages: Any = self.paginator
        lines = pages.paginate_queryset(board.lines(), request)
        rows = [{"rank": n, "line": line} for n, line in enumerate(lines, pages.page.start_index())]
        return self.get_paginated_response(LeaderSerializer(rows, many=True).data)
