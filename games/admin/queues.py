"""Reports and held results, each with its context at hand and settled in one click."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from games.actions.moderation import RULINGS, rulings_for
from games.admin.base import ReadOnlyAdmin
from games.admin.filters import show
from games.models import Verdict


class ReportAdmin(ReadOnlyAdmin):
    change_list_template = "admin/reports.html"
    list_select_related = ["reporter", "person", "room"]
    fields = ["topic", "subject", "reason", "reporter", "created_at", "ruling"]
    search_fields = ["subject", "reason"]
    ordering = ["pk"]
    list_per_page = 20
    list_filter = [
        show({"open": lambda: Q(settled_at=None), "settled": lambda: ~Q(settled_at=None)})
    ]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        for report in changelist.result_list:
            report.buttons = [(f"settle-{key}", RULINGS[key]) for key in rulings_for(report)]
        return changelist


class ResultAdmin(ReadOnlyAdmin):
    change_list_template = "admin/results.html"
    list_select_related = ["participant__user", "participant__game", "participant__board"]
    fields = ["user", "game", "rank", "verdict"]
    search_fields = ["participant__user__username__iexact", "participant__game__slug__exact"]
    search_help_text = "A player’s whole name in quotes, or a game’s id."
    ordering = ["-pk"]
    list_per_page = 20
    list_filter = [
        show({"held": lambda: Q(verdict=Verdict.HELD), "voided": lambda: Q(verdict=Verdict.VOID)})
    ]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(rank__isnull=False)
