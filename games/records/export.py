"""Streams a player's games as NDJSON. docs/internals.md says how it stays out of play's way."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from asgiref.sync import sync_to_async
from django import forms
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User
from accounts.refusals import Refused, require_valid
from accounts.requests import rate_limits
from accounts.requests.addresses import client_address
from accounts.requests.sessions import signed_in
from games.core.forms import KeyField
from games.engine import MODES
from games.models import Game, Participant
from games.records.api import MODE, GameSerializer
from games.records.queries import find_player, history
from games.records.review import FinishedGame, read_games

NDJSON = "application/x-ndjson"
# A batch is measured in players, since one race of 100 has as many moves as 100 solo games.
PLAYERS_A_BATCH = 25
# After each batch, claims have the worker to themselves for a moment.
REST_SECONDS = 0.03
SINCE = OpenApiParameter(
    "since", datetime, description="Only games that ended then or later. UTC if it has no offset."
)

# A worker's exports take turns, so that many slow its games no more than one does.
_turn = asyncio.Lock()
# A serializer takes longer to build its fields than to use them.
_serializer = GameSerializer()


class ExportForm(forms.Form):
    mode = KeyField("mode", MODES, required=False)
    since = forms.CharField(required=False)

    def clean_since(self) -> datetime | None:
        """Django's own field would also guess at local ways to write a date."""
        if not (text := self.cleaned_data["since"]):
            return None
        try:
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
        except (ValueError, OverflowError):
            detail = _("“since” must be an ISO time, such as 2031-01-15T12:00:00Z.")
            raise forms.ValidationError(detail) from None


class GameExport(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A caller may accept only NDJSON. Errors are JSON all the same."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        operation_id="players_games_export",
        parameters=[MODE, SINCE],
        responses={(200, NDJSON): GameSerializer},
    )
    def get(self, request: Request, name: str) -> HttpResponseBase:
        """A player's finished games, newest first, one a line, each with its deck and moves.

        It leaves out any daily puzzle that it would spoil for the caller.
        """
        asked = require_valid(ExportForm(request.query_params))
        player, viewer = find_player(name), signed_in(request)
        if request.method == "HEAD":
            return HttpResponse(content_type=NDJSON)
        rate_limits.EXPORTS.spend(request.user.pk or client_address(request))
        played = history(player, viewer=viewer, mode=asked["mode"])
        if asked["since"]:
            played = played.filter(game__ended_at__gte=asked["since"])
        return StreamingHttpResponse(_stream(player, played, viewer), content_type=NDJSON)


async def _stream(
    player: User, played: QuerySet[Participant], viewer: User | None
) -> AsyncIterator[bytes]:
    """Asynchronous, since under ASGI Django would read any other iterator whole."""
    await sync_to_async(_release_connection)()
    remaining = played
    while True:
        async with _turn:
            lines, last_id = await sync_to_async(_read_batch)(player, remaining, viewer)
            if last_id is None:
                return
            await asyncio.sleep(REST_SECONDS)
        yield lines
        remaining = played.filter(game__lt=last_id)


def _read_batch(
    player: User, played: QuerySet[Participant], viewer: User | None
) -> tuple[bytes, int | None]:
    """The lines of the first few games, and the id of the last of them if there were any."""
    try:
        if not (ids := _first_ids(played)):
            # A guest who has logged in meanwhile took their games along, so this isn't the end.
            User.objects.get(pk=player.pk, is_active=True)
            return b"", None
        games = Game.objects.filter(pk__in=ids).order_by("-pk")
        records = read_games([game for game in games if not _would_spoil(game, viewer)], viewer)
        return b"".join(map(_line, records)), ids[-1]
    finally:
        _release_connection()


def _first_ids(played: QuerySet[Participant]) -> list[int]:
    ids, players = [], 0
    for game_id, count in played.values_list("game", "game__player_count")[:PLAYERS_A_BATCH]:
        if players < PLAYERS_A_BATCH:
            ids.append(game_id)
            players += count
    return ids


def _would_spoil(game: Game, viewer: User | None) -> bool:
    try:
        game.policy.require_no_spoiler(game, viewer)
    except Refused:
        return True
    return False


def _line(record: FinishedGame) -> bytes:
    line: bytes = JSONRenderer().render(_serializer.to_representation(record))
    # A participant and their result refer to each other. Only a full collection would free them,
    # and a worker makes those rare.
    for participant in record.participants:
        participant.result.participant = None  # type: ignore[assignment]
    return line + b"\n"


def _release_connection() -> None:
    """Or slow readers would hold every connection in the pool."""
    if not connection.in_atomic_block:
        connection.close()
