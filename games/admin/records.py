from django.contrib import admin
from django.template.loader import render_to_string

from accounts.models import FilteredWord, RetiredName
from games.admin.base import ReadOnlyAdmin


class AuditAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "account", "action", "subject", "reason"]
    list_select_related = ["account"]
    fields = ["created_at", "account", "moderator", "action", "subject", "reason"]
    search_fields = ["moderator", "account__username", "action", "subject", "reason"]


class WordAdmin(ReadOnlyAdmin):
    change_list_template = "admin/words.html"
    list_display = ["word", "language", "remove"]
    list_display_links = None
    search_fields = ["word"]

    @admin.display(description="")
    def remove(self, word: FilteredWord) -> str:
        return self.button("Remove", "remove-word", word.pk)


class RetiredNameAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner_now", "release"]
    list_display_links = None
    list_select_related = ["user"]
    fields = ["name"]
    search_fields = ["name"]
    ordering = ["-pk"]

    @admin.display
    def owner_now(self, retired: RetiredName) -> str:
        return render_to_string("admin/links.html#person", {"person": retired.user})

    @admin.display(description="")
    def release(self, retired: RetiredName) -> str:
        return self.button("Release", "release-name", retired.pk)
