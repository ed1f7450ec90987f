"""Long jobs work in short transactions, with gaps between them in which games go on."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

SHORTEST_GAP_SECONDS = 0.005


def batches_of_keys(rows: QuerySet[Any], size: int) -> Iterator[Sequence[Any]]:
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    return (keys[start : start + size] for start in range(0, len(keys), size))


@contextmanager
def giving_way() -> Iterator[None]:
    """Follows the block with a gap as long as itself.

    SQLite keeps no queue for its write lock. Whoever waits for it sleeps, each time for up to as
    long as they have waited so far, and would sleep through a shorter gap.
    """
    started = time.monotonic()
    yield
    time.sleep(time.monotonic() - started + SHORTEST_GAP_SECONDS)
