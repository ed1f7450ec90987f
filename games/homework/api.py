"""A class's homework, for programs."""

from datetime import timedelta
from typing import Any

from django.utils.functional import classproperty
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user
from accounts.time_zones import site_day
from games.clubs.queries import find_membership
from games.core.api.base import read_body
from games.homework import actions, queries
from games.models import Membership, Task


class TaskPlanSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`games`, `deck`, `daily` or `tutorial`.")
    due_on = serializers.DateField(help_text="Its last day, in the class's time zone.")
    mode = serializers.CharField(
        required=False, allow_null=True, help_text="For `games` and `deck`. By default `normal`."
    )
    count = serializers.IntegerField(
        required=False, allow_null=True, help_text="For `games` and `daily`. By default 1."
    )

    @classproperty
    def example(cls) -> dict[str, object]:  # noqa: N805
        return {"kind": "games", "count": 3, "due_on": str(site_day() + timedelta(weeks=1))}


class TaskListingSerializer(serializers.ModelSerializer[Task]):
    kind = serializers.CharField()
    title = serializers.CharField(source="__str__")
    mode = serializers.SerializerMethodField()

    class Meta:
        model = Task
        fields: tuple[str, ...] = ("id", "kind", "title", "mode", "count", "due_on", "set_at")

    def get_mode(self, task: Task) -> str | None:
        return task.mode or None


class PupilProgressSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="pupil.username")
    done = serializers.IntegerField(help_text="Out of the task's `count`.")
    is_complete = serializers.BooleanField()
    state = serializers.CharField(
        help_text="`not_started`, `partly_done`, `done`, `late`, `done_late` or `excused`."
    )
    completed_at = serializers.DateTimeField(allow_null=True)
    games = serializers.ListField(child=serializers.CharField(), help_text="Those that counted.")


class TaskSerializer(TaskListingSerializer):
    pupils = PupilProgressSerializer(many=True, help_text="A pupil gets only their own row.")

    class Meta(TaskListingSerializer.Meta):
        fields = (*TaskListingSerializer.Meta.fields, "pupils")


class StartedTaskSerializer(serializers.Serializer[Any]):
    room = serializers.CharField(allow_null=True, help_text="Its code. The tutorial has none.")
    path = serializers.CharField(help_text="The page to open.")


class Homework(GenericViewSet[Any]):
    queryset = Task.objects.none()
    serializer_class = TaskSerializer
    lookup_url_kwarg = "id"
    lookup_value_converter = "int"

    @extend_schema(responses=TaskListingSerializer(many=True))
    def list(self, request: Request, club: str) -> Response:
        """The class's tasks. The last to be due comes first."""
        page = self.paginate_queryset(queries.tasks_of(_member(request, club).club))
        return self.get_paginated_response(TaskListingSerializer(page, many=True).data)

    @extend_schema(request=TaskPlanSerializer)
    def create(self, request: Request, club: str) -> Response:
        """Set a task. Teachers only."""
        member, plan = _member(request, club), read_body(request, TaskPlanSerializer)
        task = actions.set_task(member.club, by=require_user(request), **plan)
        return _show(member, task, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, club: str, id: int) -> Response:  # noqa: A002
        """The task, and how far the pupils have got."""
        member = _member(request, club)
        return _show(member, queries.find_task(member.club, id))

    @extend_schema(request=TaskPlanSerializer)
    def partial_update(self, request: Request, club: str, id: int) -> Response:  # noqa: A002
        """Change its due date, its count or the mode of its games. Teachers only."""
        member, plan = _member(request, club), read_body(request, TaskPlanSerializer, partial=True)
        task = queries.find_task(member.club, id)
        return _show(member, actions.change_task(task, by=require_user(request), **plan))

    def destroy(self, request: Request, club: str, id: int) -> Response:  # noqa: A002
        """Withdraw it. Teachers only."""
        task = queries.find_task(_member(request, club).club, id)
        actions.withdraw_task(task, by=require_user(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses=StartedTaskSerializer)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, club: str, id: int) -> Response:  # noqa: A002
        """Begin a game for it, or go back to an unfinished one. Pupils only."""
        task = queries.find_task(_member(request, club).club, id)
        room, path = actions.start_task(
            task, by=require_user(request), address=client_address(request)
        )
        return Response({"room": room and room.code, "path": path})


def _member(request: Request, slug: str) -> Membership:
    return find_membership(slug, require_user(request))


def _show(viewer: Membership, task: Any, status_code: int = status.HTTP_200_OK) -> Response:
    task.pupils = [row.cells[0] for row in queries.table_for(viewer, [task])]
    return Response(TaskSerializer(task).data, status_code)
