from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

from accounts.refusals import invalid

M = TypeVar("M", bound=Model)

LAST_PAGE = 1_000_000


@dataclass(frozen=True)
class Page(Generic[M]):
    """Unlike Django's paginator, this never counts the whole list, which is its slow part."""

    rows: list[M]
    number: int
    offset: int
    has_next: bool


def page_of(rows: QuerySet[M], typed: str | None, size: int) -> Page[M]:
    typed = typed or "1"
    if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= LAST_PAGE):
        raise invalid("bad_page", f"A page is a number from 1 to {LAST_PAGE:,}.")
    offset = (int(typed) - 1) * size
    found = list(rows[offset : offset + size + 1])
    return Page(found[:size], int(typed), offset, has_next=len(found) > size)
