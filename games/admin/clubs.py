"""Moderators see a club's name and organisers, and nothing that goes on inside it."""

from django.db.models import Q

from games.admin.base import ReadOnlyAdmin
from games.admin.filters import show
from games.models.tournaments import UNFINISHED


class ClubAdmin(ReadOnlyAdmin):
    change_form_template = "admin/club.html"
    list_display = ["slug", "name", "kind", "created_at", "closed_at"]
    fields = ["name", "kind", "created_at", "closed_at"]
    search_fields = ["name", "slug"]
    ordering = ["-pk"]
    list_filter = [show({"open": lambda: Q(closed_at=None), "closed": lambda: ~Q(closed_at=None)})]


class TournamentAdmin(ReadOnlyAdmin):
    change_form_template = "admin/tournament.html"
    list_display = ["slug", "name", "organiser", "visibility", "status", "starts_at"]
    list_select_related = ["organiser"]
    fields = ["name", "organiser", "visibility", "status", "starts_at", "cancelled_because"]
    search_fields = ["name", "slug"]
    ordering = ["-pk"]
    list_filter = [
        show(
            {
                "unfinished": lambda: Q(status__in=UNFINISHED),
                "over": lambda: ~Q(status__in=UNFINISHED),
            }
        )
    ]
