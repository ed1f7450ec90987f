import time
from datetime import datetime

from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.queries.lag import lag_wait_without_socket


def wait_for_slower_lines(code: str, by: User, arrived_at: datetime) -> datetime:
    """Hold a move back as if its line had no lag, and return the time from which it counts."""
    due = arrived_at + lag_wait_without_socket(code, by.pk)
    if due > arrived_at:
        if not connection.in_atomic_block:
            connection.close()  # Or those who wait would hold every connection in the pool.
        time.sleep(max((due - timezone.now()).total_seconds(), 0))
    return due
