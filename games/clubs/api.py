from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user, sign_in_pupil, signed_in
from accounts.sanctions import NotBanned
from games.clubs.actions.clubs import create_club
from games.clubs.actions.members import find_invitation, join_club
from games.clubs.actions.pupil_log_in import enter_class, find_pupil_by_code
from games.clubs.actions.pupils import add_pupils, remove_named_pupils
from games.clubs.actions.watch_links import switch_watch_link
from games.clubs.class_lists.guess import guess
from games.clubs.class_lists.table import split
from games.clubs.queries import find_membership, members_of, require_class, require_organiser
from games.core.api.base import read_body, require_same_origin
from games.core.serializers import ListField, TextField
from games.models import Club, ClubKind


class NewClubSerializer(serializers.Serializer[None]):
    name = TextField()
    kind = TextField(default="club", help_text="`club` or `class`.")

    example: dict[str, object] = {"name": "Class 4B", "kind": "class"}


class PupilNamesSerializer(serializers.Serializer[None]):
    names = ListField(child=TextField())

    example: dict[str, object] = {"names": ["Ada", "Jack", "Jack"]}


class CodeSerializer(serializers.Serializer[None]):
    code = TextField(help_text="Capitals and spaces don’t matter.")

    example: dict[str, object] = {"code": "BCD FGH JKM"}


class MemberSerializer(serializers.Serializer[object]):
    name = serializers.CharField(source="user.username")
    is_organiser = serializers.BooleanField()


class ClubSerializer(serializers.Serializer[object]):
    id = serializers.CharField(source="club.slug")
    name = serializers.CharField(source="club.name")
    kind = serializers.ChoiceField(ClubKind.choices, source="club.kind")
    room = serializers.CharField(source="club.room.code")
    time_zone = serializers.CharField(
        source="club.zone.key", help_text="The club’s weeks begin on Monday in this time zone."
    )
    invite_code = serializers.CharField(
        allow_null=True, help_text="Only a club’s organisers get it. A class has none."
    )
    watch_path = serializers.CharField(
        allow_null=True,
        help_text="Where outsiders can watch. Only organisers get it, and only while it is on.",
    )
    members = MemberSerializer(many=True)


class LogInCardSerializer(serializers.Serializer[object]):
    name = serializers.CharField()
    code = serializers.CharField(help_text="Shown only once, so keep it.")


class NewPupilsSerializer(serializers.Serializer[object]):
    pupils = LogInCardSerializer(many=True)


class RemovedPupilsSerializer(serializers.Serializer[object]):
    removed = serializers.ListField(
        child=serializers.CharField(), help_text="A name that no pupil has is left out."
    )


class PastedListSerializer(serializers.Serializer[None]):
    text = serializers.CharField(
        allow_blank=True, trim_whitespace=False, help_text="A class list, as it was pasted."
    )


class ListReadingSerializer(serializers.Serializer[object]):
    names = serializers.ListField(
        child=serializers.CharField(), help_text="The best guess, with each first name first."
    )
    left_out = serializers.ListField(
        child=serializers.CharField(), help_text="The rows that gave no name."
    )
    question = serializers.CharField(
        allow_null=True, help_text="What a person should check. Null if the guess is sure."
    )


class PupilSessionSerializer(serializers.Serializer[object]):
    name = serializers.CharField()
    club = serializers.CharField(source="club.slug")
    room = serializers.CharField(source="club.room.code")


class Clubs(GenericViewSet[Any]):
    queryset = Club.objects.none()
    serializer_class = ClubSerializer
    lookup_field = "slug"
    lookup_url_kwarg = "id"
    lookup_value_regex = "[^/]+"

    @extend_schema(request=NewClubSerializer)
    def create(self, request: Request) -> Response:
        """Make a club or a class, with the caller as its organiser. It needs an account."""
        body = read_body(request, NewClubSerializer)
        club = create_club(by=require_user(request), **body)
        return Response(_club(request, club.slug), status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: str) -> Response:  # noqa: A002
        """For its members."""
        return Response(_club(request, id))

    @extend_schema(request=CodeSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Join the club whose invite code this is."""
        code = read_body(request, CodeSerializer)["code"]
        club = find_invitation(code, address=client_address(request))
        join_club(club, by=require_user(request))
        return Response(_club(request, club.slug))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="watch-link")
    def watch_link(self, request: Request, id: str) -> Response:  # noqa: A002
        """Switch on the link at which outsiders watch a club's big screen. Organisers only."""
        club = find_membership(id, user := require_user(request)).club
        switch_watch_link(club, by=user, on=True)
        return Response(_club(request, id))

    @extend_schema(responses={200: ClubSerializer})
    @watch_link.mapping.delete
    def switch_off_watch_link(self, request: Request, id: str) -> Response:  # noqa: A002
        """Switch that link off for good, and disconnect its watchers. Organisers only."""
        club = find_membership(id, user := require_user(request)).club
        switch_watch_link(club, by=user, on=False)
        return Response(_club(request, id))

    @extend_schema(request=PupilNamesSerializer, responses={201: NewPupilsSerializer})
    @action(detail=True, methods=["post"])
    def pupils(self, request: Request, id: str) -> Response:  # noqa: A002
        """Add pupils to a class. Organisers only."""
        club = find_membership(id, user := require_user(request)).club
        typed = read_body(request, PupilNamesSerializer)["names"]
        cards = add_pupils(club, by=user, typed_names=typed)
        return Response(NewPupilsSerializer({"pupils": cards}).data, status.HTTP_201_CREATED)

    @extend_schema(request=PupilNamesSerializer, responses=RemovedPupilsSerializer)
    @action(detail=True, methods=["post"], url_path="pupil-removals")
    def pupil_removals(self, request: Request, id: str) -> Response:  # noqa: A002
        """Remove pupils from a class, for good. It is safe to repeat. Organisers only."""
        club = find_membership(id, user := require_user(request)).club
        typed = read_body(request, PupilNamesSerializer)["names"]
        removed = remove_named_pupils(club, by=user, typed_names=typed)
        return Response(RemovedPupilsSerializer({"removed": removed}).data)

    @extend_schema(request=PastedListSerializer, responses=ListReadingSerializer)
    @action(detail=True, methods=["post"], url_path="pupil-lists")
    def pupil_lists(self, request: Request, id: str) -> Response:  # noqa: A002
        """Read a pasted class list as the page does. It adds nobody. Organisers only."""
        club = find_membership(id, user := require_user(request)).club
        require_organiser(club, user)
        require_class(club)
        reading, question, _rows = guess(split(read_body(request, PastedListSerializer)["text"]))
        found = {"names": reading.names(), "left_out": reading.left_out(), "question": question}
        return Response(ListReadingSerializer(found).data)


class PupilSessions(APIView):
    permission_classes = [NotBanned]

    @extend_schema(request=CodeSerializer, responses={201: PupilSessionSerializer})
    def post(self, request: Request) -> Response:
        """Sign a pupil in, in place of whoever was, and seat them in their class's room."""
        require_same_origin(request)
        code = read_body(request, CodeSerializer)["code"]
        pupil = find_pupil_by_code(code, address=client_address(request))
        session = {"name": pupil.username, "club": enter_class(pupil)}
        sign_in_pupil(request, pupil)
        return Response(PupilSessionSerializer(session).data, status.HTTP_201_CREATED)


def _club(request: Request, slug: str) -> dict[str, Any]:
    membership = find_membership(slug, signed_in(request))
    club = membership.club
    invite_code = club.invite_code if membership.is_organiser and not club.is_class else None
    watch_path = club.watch_path if membership.is_organiser else None
    links = {"invite_code": invite_code, "watch_path": watch_path or None}
    return ClubSerializer({"club": club, "members": members_of(club), **links}).data
