"""Keeps a worker, and the people on its sockets, from seeming gone."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable
from itertools import cycle

from django.conf import settings
from django.utils import timezone

from games import actions
from games.consumers import database
from games.consumers.feeds import Socket
from games.consumers.sweep import SWEEPS_A_CHECK
from games.consumers.tasks import spawn
from games.queries.sockets import last_seen


class Presence:
    """It runs apart from the sweep and from the rooms' writes, which both slow under load."""

    def __init__(self, open_sockets: Callable[[], Iterable[Socket]]) -> None:
        self._open_sockets = open_sockets
        self._owed: set[Socket] = set()
        """Those that are stamped at the next turn, whether or not it is theirs."""

    def note_departure(self, socket: Socket) -> None:
        """An absence counts from the socket's close, and not from its last turn."""
        self._owed.add(socket)

    async def stamp_for_ever(self) -> None:
        for turn in cycle(range(SWEEPS_A_CHECK)):
            due = self._owed | {s for s in self._open_sockets() if hash(s) % SWEEPS_A_CHECK == turn}
            self._owed, began = set(), time.monotonic()
            pause = spawn(asyncio.sleep(settings.SWEEP_EVERY.total_seconds()))
            beat, stamp = spawn(database.stamp(actions.beat)), spawn(stamp_seen(due))
            await asyncio.wait([pause, beat, stamp])
            # Someone whose stamp was missed would be offline before their next turn.
            self._owed |= due if stamp.exception() else stamp.result()
            # So would everyone, if the worker is too busy to get round with a turn to spare.
            round_seconds = (SWEEPS_A_CHECK + 1) * (time.monotonic() - began)
            if round_seconds > settings.OFFLINE_AFTER.total_seconds():
                self._owed.update(self._open_sockets())


async def stamp_seen(sockets: Collection[Socket]) -> set[Socket]:
    """Returns those whose seats it passed over, as it does while a change to a room holds one.

    Those in a room are counted as online by their seats, which spares their users' rows.
    """
    seat_ids = {socket.seat_id for socket in sockets if socket.seat_id}
    user_ids = {s.credentials.user_id for s in sockets if s.credentials and not s.seat_id}
    if not (seat_ids or user_ids):
        return set()
    began = timezone.now()
    if await database.stamp(actions.stamp_seen, seat_ids, user_ids) == len(seat_ids):
        return set()
    stale = {pk for pk, at in (await database.stamp(last_seen, seat_ids)).items() if at < began}
    return {socket for socket in sockets if socket.seat_id in stale}
