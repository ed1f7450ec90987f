from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from games.admin.base import ReadOnlyAdmin
from games.admin.filters import show
from games.models import Message, Room
from games.models.codes import parse_room_code
from games.models.options import OPTIONS
from games.queries.chat import messages_in
from games.queries.lobby import live_rooms


class RoomAdmin(ReadOnlyAdmin):
    change_form_template = "admin/room.html"
    list_display = [
        *("__str__", "name", "owner", "mode"),
        *("visibility", "status", "created_at", "closed_at"),
    ]
    list_select_related = ["owner"]
    fields = [
        ("name", "mode"),
        ("owner", "host"),
        ("visibility", "status"),
        ("is_locked", "has_chat"),
        ("closed_at", "closed_because"),
    ]
    search_fields = ["name", "seats__user__username"]
    search_help_text = "A room’s name, code or link, or the name of someone who has been in it."
    ordering = ["-pk"]
    list_filter = [
        show(
            {"live": lambda: Q(pk__in=live_rooms().values("pk")), "open": lambda: Q(closed_at=None)}
        ),
        "visibility",
    ]

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        # An option's help text labels its switch, and would read here as the room's state.
        return super().get_form(*args, **kwargs, help_texts=dict.fromkeys(OPTIONS, ""))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if by_code := queryset.filter(code=parse_room_code(search_term)):
            return by_code, False
        return super().get_search_results(request, queryset, search_term)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["chat"] = list(messages_in(context["original"])[:100])[::-1]
        return super().render_change_form(request, context, *args, **kwargs)


class MessageAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "who", "text", "where", "delete"]
    list_display_links = None
    list_select_related = ["author", "room"]
    fields = ["author", "text", "created_at"]
    search_fields = ["text", "author__username"]
    ordering = ["-pk"]

    @admin.display
    def who(self, message: Message) -> str:
        return render_to_string("admin/links.html#person", {"person": message.author})

    @admin.display
    def where(self, message: Message) -> str:
        if message.room is None:
            return "Lobby"
        return render_to_string("admin/links.html#room", {"room": message.room})

    @admin.display(description="")
    def delete(self, message: Message) -> str:
        return self.button("Delete", "delete-message", message.pk)
