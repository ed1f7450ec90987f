from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import actions
from accounts.models import User
from accounts.refusals import invalid
from accounts.requests.sessions import require_user, signed_in, user_or_new_guest
from accounts.sanctions import NotBanned
from accounts.time_zones import require_known_zone
from games.core.api.base import read_body, require_same_origin
from games.core.serializers import TextField


class NewGuestSerializer(serializers.Serializer[None]):
    name = serializers.CharField(
        default="", allow_blank=True, help_text="Leave it blank to get a made-up name."
    )


# Clients that were generated from a released schema know it as PatchedName.
@extend_schema_serializer(component_name="Name")
class MeChangesSerializer(serializers.Serializer[None]):
    name = serializers.CharField(required=False)
    time_zone = TextField(
        required=False, allow_null=True, help_text="An IANA name. Null follows the browser."
    )

    example: dict[str, object] = {"name": "Ada", "time_zone": "Europe/London"}


class MeSerializer(serializers.Serializer[User]):
    name = serializers.CharField(source="username")
    is_guest = serializers.BooleanField()
    time_zone = serializers.CharField(
        source="zone.key", help_text="The chosen time zone, or else the browser’s, or else UTC."
    )


class Guests(APIView):
    permission_classes = [NotBanned]

    @extend_schema(request=NewGuestSerializer, responses={200: MeSerializer, 201: MeSerializer})
    def post(self, request: Request) -> Response:
        """Make a guest and sign it in. Someone who is signed in already stays who they are."""
        if user := signed_in(request):
            return Response(MeSerializer(user).data)
        require_same_origin(request)
        body = read_body(request, NewGuestSerializer)
        with transaction.atomic():  # A guest whose session failed would only hold their name.
            guest = user_or_new_guest(request, **body)
        return Response(MeSerializer(guest).data, status=status.HTTP_201_CREATED)


class Me(APIView):
    permission_classes = [NotBanned, IsAuthenticated]

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who is calling."""
        return Response(MeSerializer(require_user(request)).data)

    @extend_schema(request=MeChangesSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change the caller's name, their time zone, or both."""
        user, changes = require_user(request), read_body(request, MeChangesSerializer)
        if not changes:
            raise invalid("required", _("Give a name, a time zone, or both."))
        if (zone := changes.get("time_zone")) is not None:
            require_known_zone(zone)  # Before the name changes.
        if "name" in changes:
            actions.rename(by=user, name=changes["name"])
        if "time_zone" in changes:
            actions.choose_time_zone(by=user, name=zone or "")
        return self.get(request)
