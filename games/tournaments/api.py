from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.requests.sessions import require_user, signed_in
from games.clubs.queries import find_membership
from games.core.api.base import is_program, read_body
from games.core.serializers import TextField
from games.models import Tournament
from games.models.options import OPTIONS
from games.tournaments import actions
from games.tournaments.queries import find_tournament, public_tournaments, upcoming
from games.tournaments.standings import standings_of


class TournamentPlanSerializer(serializers.Serializer[None]):
    name = TextField()
    mode = TextField(default="normal")
    starts_at = serializers.DateTimeField(help_text="In UTC, unless it has an offset.")
    rounds = serializers.IntegerField(default=5, help_text="From 1 to 12.")
    time_limit = serializers.IntegerField(default=180, help_text=OPTIONS["time_limit"].help_text)
    break_length = serializers.IntegerField(default=30, help_text="Seconds, from 5 to 1,800.")
    repeats_weekly = serializers.BooleanField(
        default=False, help_text="Only a club’s tournament can repeat."
    )
    time_zone = TextField(
        required=False,
        help_text="The time zone in which it repeats. A new tournament uses its organiser’s.",
    )

    example: dict[str, object] = {"rounds": 3}


class NewTournamentSerializer(TournamentPlanSerializer):
    visibility = TextField(default="", help_text="`public`, `private` (by link) or `club`.")
    club = TextField(default="", help_text="The id of a club that the caller organises.")

    example: dict[str, object] = {"name": "Friday night", "starts_at": "2031-01-17T20:00:00Z"}


class StandingSerializer(serializers.Serializer[object]):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.IntegerField()
    sets = serializers.IntegerField()
    rounds = serializers.ListField(child=serializers.IntegerField(allow_null=True))


class TournamentListingSerializer(serializers.ModelSerializer[Tournament]):
    id = serializers.CharField(source="slug")
    mode = serializers.CharField()
    visibility = serializers.CharField()
    status = serializers.CharField(help_text="`scheduled`, `running`, `finished` or `cancelled`.")
    break_length = serializers.IntegerField()
    repeats_weekly = serializers.BooleanField()

    class Meta:
        model = Tournament
        fields: tuple[str, ...] = (
            *("id", "name", "mode", "visibility", "status", "starts_at", "rounds", "round"),
            *("time_limit", "break_length", "repeats_weekly", "time_zone", "next_round_at"),
        )


class TournamentSerializer(TournamentListingSerializer):
    club = serializers.CharField(source="club.slug", allow_null=True)
    room = serializers.CharField(
        source="room.code", allow_null=True, help_text="The code of the room to play in."
    )
    games = serializers.ListField(source="game_ids", child=serializers.CharField())
    standings = StandingSerializer(many=True, help_text="Best first.")

    class Meta(TournamentListingSerializer.Meta):
        fields = (*TournamentListingSerializer.Meta.fields, "club", "room", "games", "standings")


class Tournaments(GenericViewSet[Any]):
    queryset = Tournament.objects.none()
    serializer_class = TournamentSerializer
    lookup_field = "slug"
    lookup_url_kwarg = "id"
    lookup_value_regex = "[^/]+"

    @extend_schema(responses=TournamentListingSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The public tournaments that are running or to come."""
        page = self.paginate_queryset(upcoming(public_tournaments()))
        return self.get_paginated_response(TournamentListingSerializer(page, many=True).data)

    @extend_schema(request=NewTournamentSerializer)
    def create(self, request: Request) -> Response:
        """Schedule a tournament. It needs an account."""
        user, plan = require_user(request), read_body(request, NewTournamentSerializer)
        plan["club"] = find_membership(plan["club"], user).club if plan["club"] else None
        tournament = actions.create_tournament(by=user, **plan)
        return _show(request, tournament.slug, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: str) -> Response:  # noqa: A002
        """The tournament as it stands, with a round that is being played."""
        return _show(request, id)

    @extend_schema(request=TournamentPlanSerializer)
    def partial_update(self, request: Request, id: str) -> Response:  # noqa: A002
        """Change it before it starts. Organisers only."""
        plan = read_body(request, TournamentPlanSerializer, partial=True)
        actions.change_tournament(_find(request, id), by=require_user(request), **plan)
        return _show(request, id)

    def destroy(self, request: Request, id: str) -> Response:  # noqa: A002
        """Call it off before it starts. Organisers only."""
        actions.cancel_tournament(_find(request, id), by=require_user(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, id: str) -> Response:  # noqa: A002
        """Enter it, which takes a place in its room. To withdraw, leave the room."""
        user = require_user(request)
        actions.join_tournament(_find(request, id), by=user, by_program=is_program(request))
        return _show(request, id)


def _find(request: Request, slug: str) -> Tournament:
    return actions.visit_tournament(find_tournament(slug, signed_in(request)))


def _show(request: Request, slug: str, status_code: int = status.HTTP_200_OK) -> Response:
    tournament: Any = _find(request, slug)
    tournament.game_ids = list(tournament.games.order_by("round").values_list("slug", flat=True))
    tournament.standings = standings_of(tournament).lines
    return Response(TournamentSerializer(tournament).data, status_code)
