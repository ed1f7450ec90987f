"""How much of one worker a client may take. docs/operations.md lists these limits."""

import time
from collections import Counter
from http import HTTPStatus

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.refusals import Refused

SOCKETS_A_PERSON = 20
SOCKETS_AN_ADDRESS = 600
MESSAGES, WINDOW_SECONDS = 300, 5

_open: Counter[int | str] = Counter()


class SocketLimits:
    """One socket's share. It is counted here, since a flood must cost less than it does to send."""

    def __init__(self, user_id: int | None, address: str) -> None:
        self._limits: dict[int | str, int] = {address: SOCKETS_AN_ADDRESS}
        if user_id:
            self._limits[user_id] = SOCKETS_A_PERSON
        if settings.RATE_LIMITS and any(_open[key] >= most for key, most in self._limits.items()):
            raise _too_much("too_many_sockets", _("You have too many tabs open. Close some."))
        _open.update(self._limits.keys())
        self._messages, self._window_ends = 0, 0.0

    def count_message(self) -> None:
        if (now := time.monotonic()) > self._window_ends:
            self._messages, self._window_ends = 0, now + WINDOW_SECONDS
        self._messages += 1
        if settings.RATE_LIMITS and self._messages > MESSAGES:
            raise _too_much("flooding", _("That is far too many messages."))

    def release(self) -> None:
        for key in self._limits:
            _open[key] -= 1
            if not _open[key]:
                del _open[key]


def _too_much(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.TOO_MANY_REQUESTS)
