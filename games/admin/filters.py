from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

Choices: TypeAlias = dict[str, Callable[[], Q]]


def show(choices: Choices) -> type[admin.SimpleListFilter]:
    """A filter whose first choice is the default, except in a search, which looks everywhere."""

    class Show(admin.SimpleListFilter):
        title, parameter_name = "state", "show"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            self.default = "all" if request.GET.get("q") else next(iter(choices))
            return [(key, key.capitalize()) for key in (*choices, "all")]

        def value(self) -> str:
            return super().value() or self.default

        def choices(self, changelist: Any) -> Iterator[Any]:
            # Django's own first choice is "All", with no parameter.
            return iter(list(super().choices(changelist))[1:])

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(choices.get(self.value(), Q)())

    return Show
