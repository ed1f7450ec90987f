from django.contrib import admin
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.sanctions import standing_sanctions
from games.admin.base import ReadOnlyAdmin
from games.admin.filters import show
from games.queries.lobby import people_online


class PersonAdmin(ReadOnlyAdmin):
    """It shows no password hash, token, e-mail or network address."""

    change_form_template = "admin/person.html"
    list_display = ["username", "kind", "sanctions", "last_seen"]
    fields = ["username", "kind", "sanctions", "date_joined", "last_seen"]
    search_fields = ["username", "name_key"]
    ordering = ["-last_seen"]
    list_filter = [
        show(
            {
                "everyone": lambda: Q(is_active=True, pk__in=User.objects.people()),
                "online": lambda: Q(pk__in=people_online()),
                "banned": lambda: Q(banned_until__gt=timezone.now()),
                "muted": lambda: Q(muted_until__gt=timezone.now()),
                "staff": lambda: Q(is_staff=True),
            }
        )
    ]

    @admin.display
    def kind(self, person: User) -> str:
        if person.is_staff:
            return "Superuser" if person.is_superuser else "Moderator"
        return "Deleted" if not person.is_active else "Guest" if person.is_guest else "Account"

    @admin.display
    def sanctions(self, person: User) -> str:
        return "\n".join(standing_sanctions(person)) or "None"
