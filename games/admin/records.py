from django.contrib import admin

from accounts.models import FilteredWord
from games.admin.base import ReadOnlyAdmin


class AuditAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "account", "action", "subject", "reason"]
    list_select_related = ["account"]
    search_fields = ["moderator", "account__username", "action", "subject", "reason"]


class WordAdmin(ReadOnlyAdmin):
    change_list_template = "admin/words.html"
    list_display = ["word", "remove"]
    list_display_links = None
    search_fields = ["word"]

    @admin.display(description="")
    def remove(self, word: FilteredWord) -> str:
        return self.button("Remove", "remove-word", word.pk)
