from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Inviters, User
from accounts.requests.sessions import require_user
from accounts.sanctions import NotBanned
from games.core.api.base import read_body
from games.friends.friendships import actions
from games.friends.friendships.queries import Line, with_presence
from games.records.circles import require_may_have_friends
from games.records.queries import find_player


class FriendRequestSerializer(serializers.Serializer[None]):
    name = serializers.CharField(help_text="Their whole name.")

    example: dict[str, object] = {"name": "Noor"}


class FriendSerializer(serializers.Serializer[object]):
    name = serializers.CharField(source="person.username")
    status = serializers.CharField(help_text="`sent`, `received` or `friend`.")
    is_online = serializers.BooleanField(
        allow_null=True, help_text="Null unless they are a friend."
    )
    room = serializers.CharField(
        source="room_code",
        allow_null=True,
        help_text="An online friend’s public room.",
    )


class PrivacySerializer(serializers.Serializer[User]):
    hides_online = serializers.BooleanField(help_text="Whether friends see the caller as offline.")
    inviters = serializers.ChoiceField(Inviters.values, help_text="Who may invite the caller.")

    example: dict[str, object] = {"hides_online": True}


class Friends(GenericAPIView[Any]):
    permission_classes = [NotBanned, IsAuthenticated]
    serializer_class = FriendSerializer

    @extend_schema(responses=FriendSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's friends, and the requests that they have sent and received."""
        require_may_have_friends(user := require_user(request))
        page = self.paginate_queryset(with_presence(user.friendships.visible())) or []
        lines = [Line.of(row) for row in page]
        return self.get_paginated_response(FriendSerializer(lines, many=True).data)

    @extend_schema(request=FriendRequestSerializer, responses={201: FriendSerializer})
    def post(self, request: Request) -> Response:
        """Ask someone to be friends, or accept if they have asked. Both need an account."""
        require_may_have_friends(user := require_user(request))
        person = find_player(read_body(request, FriendRequestSerializer)["name"])
        with transaction.atomic():  # The other person can't remove the line before it is read.
            actions.add_friend(by=user, person=person)
            row = with_presence(user.friendships.all()).get(other=person)
        return Response(FriendSerializer(Line.of(row)).data, status.HTTP_201_CREATED)


class Friend(APIView):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        """Withdraw a request, decline one, or end a friendship."""
        require_may_have_friends(user := require_user(request))
        actions.remove_friend(by=user, person=find_player(name))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Privacy(APIView):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(responses=PrivacySerializer)
    def get(self, request: Request) -> Response:
        """Whether the caller hides that they are online, and who may invite them."""
        return Response(PrivacySerializer(require_user(request)).data)

    @extend_schema(request=PrivacySerializer, responses=PrivacySerializer)
    def patch(self, request: Request) -> Response:
        """Change either, or both."""
        changes = read_body(request, PrivacySerializer, partial=True)
        actions.set_privacy(by=require_user(request), **changes)
        return self.get(request)
