from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.refusals import missing
from accounts.requests.sessions import require_user
from accounts.sanctions import NotBanned
from games.core.api.base import is_program, read_body
from games.core.serializers import TextField
from games.friends.queue import actions
from games.friends.queue.rooms import no_programs
from games.models import QueueEntry


class SearchSerializer(serializers.Serializer[None]):
    mode = TextField(default="normal")

    example: dict[str, object] = {"mode": "normal"}


class QueueEntrySerializer(serializers.Serializer[object]):
    status = serializers.CharField(help_text="`waiting` or `matched`.")
    room = serializers.CharField(allow_null=True, help_text="The code of the room to join.")


class Queue(APIView):
    permission_classes = (NotBanned, IsAuthenticated)

    @extend_schema(request=SearchSerializer, responses=QueueEntrySerializer)
    def post(self, request: Request) -> Response:
        """Look for an opponent. It needs a session, since programs don't enter the queue."""
        by = _person(request)
        return _reply(actions.enter_queue(by=by, **read_body(request, SearchSerializer)))

    @extend_schema(responses=QueueEntrySerializer)
    def get(self, request: Request) -> Response:
        """Keep waiting. Call it every 2 seconds, and join the room once it is `matched`."""
        return _reply(actions.keep_waiting(by=_person(request)))

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop looking, or decline a pairing."""
        actions.leave_queue(by=_person(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _person(request: Request) -> User:
    if is_program(request):
        raise no_programs()
    actions.require_queue(user := require_user(request))
    return user


def _reply(entry: QueueEntry | None) -> Response:
    if entry is None:
        raise missing("not_in_queue", _("You aren’t looking for an opponent."))
    code = entry.room.code if entry.room else None
    return Response({"status": "matched" if code else "waiting", "room": code})
