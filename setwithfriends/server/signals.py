"""SIGTERM and Ctrl+C, which always end the process."""

import logging
import os
import signal
from collections.abc import Callable
from threading import Timer

from django.conf import settings

logger = logging.getLogger(__name__)

# After STOP_GRACE, the time that Python has to end its threads and close the database.
EXIT_SECONDS = 2


def exit_at_signal() -> None:
    """For the start, when each step is a transaction or can be done again.

    A container's first process gets no signal for which it has no handler.
    """
    _handle(lambda *args: os._exit(0))


def stop_at_signal(stop: Callable[[], None]) -> None:
    def begin(*args: object) -> None:
        _handle(lambda *args: None)
        # Python waits for its threads before it exits, and one may be stuck on a frozen database.
        deadline = Timer(settings.STOP_GRACE.total_seconds() + EXIT_SECONDS, _give_up)
        deadline.daemon = True
        deadline.start()
        stop()

    _handle(begin)


def _give_up() -> None:
    logger.warning("Stopping without waiting any longer for unfinished work.")
    os._exit(0)


def _handle(handler: Callable[..., None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handler)
