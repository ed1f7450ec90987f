from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from games.core.actions.admission import find_room
from games.core.actions.presence import visit
from games.core.api.base import read_body
from games.core.serializers import NameSerializer
from games.friends.invitations import actions
from games.friends.invitations.queries import invitations_to
from games.models import Invitation


class InvitationSerializer(serializers.Serializer[Invitation]):
    id = serializers.IntegerField()
    to = serializers.CharField(source="recipient.username")
    room = serializers.CharField(source="room.code", help_text="Join it to accept.")
    created_at = serializers.DateTimeField()

    def get_fields(self) -> dict[str, Any]:
        """`from` is a keyword of Python's."""
        return super().get_fields() | {"from": serializers.CharField(source="sender.username")}


class RoomInvitations(APIView):
    @extend_schema(request=NameSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Invite someone to a room that the caller is in."""
        user = require_user(request)
        room, seat = find_room(code, user=user, address=client_address(request))
        visit(room, seat)
        invitation = actions.invite(code=room.code, by=user, **read_body(request, NameSerializer))
        return Response(InvitationSerializer(invitation).data, status.HTTP_201_CREATED)


class Invitations(ListAPIView[Invitation]):
    """The open invitations to the caller, newest first."""

    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations_to(require_user(self.request)).select_related("recipient")


class OneInvitation(APIView):
    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Decline an invitation."""
        actions.decline(pk=pk, by=require_user(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
