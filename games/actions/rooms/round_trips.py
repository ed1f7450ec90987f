from collections.abc import Mapping

from django.db import transaction

from games.events import RoundTripsChanged, publish, room_topic
from games.models import Seat


@transaction.atomic
def stamp_round_trips(*, code: str, by_seat: Mapping[int, int]) -> dict[int, int]:
    """Store these milliseconds, and return those that were stored. It makes no new version."""
    seats = Seat.objects.filter(pk__in=by_seat, is_online=True).order_by()
    # This holds no room's lock, so it must never wait for a row: that could deadlock.
    free = seats.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
    stored = {pk: by_seat[pk] for pk in free}
    if stored:
        rows = [Seat(pk=pk, round_trip_ms=ms) for pk, ms in stored.items()]
        Seat.objects.bulk_update(rows, ["round_trip_ms"])
        publish(room_topic(code), RoundTripsChanged(tuple(stored), tuple(stored.values())))
    return stored
