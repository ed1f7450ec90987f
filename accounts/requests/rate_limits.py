"""Every rate limit. Those by address leave room for a school behind one router."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from http import HTTPStatus

import limits
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

from accounts.lazy_text import StrOrPromise
from accounts.refusals import Refused

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 5


class Counters:
    """Counts in Redis when there is one, and in this process while there isn't."""

    def __init__(self, redis_url: str) -> None:
        self.local = FixedWindowRateLimiter(MemoryStorage())
        self.shared = None
        self.retry_at = 0.0
        if redis_url:
            storage = RedisStorage(redis_url, socket_timeout=0.5, socket_connect_timeout=0.5)
            self.shared = FixedWindowRateLimiter(storage)

    def ask(self, question: Callable[[FixedWindowRateLimiter], bool]) -> bool:
        if self.shared and time.monotonic() >= self.retry_at:
            try:
                return question(self.shared)
            except RedisError as error:
                logger.warning("Counting rate limits in this worker alone: %s", error)
                self.retry_at = time.monotonic() + REDIS_RETRY_SECONDS
        return question(self.local)


@cache
def counters() -> Counters:
    return Counters(settings.REDIS_URL)


@dataclass(frozen=True)
class Limit:
    name: str
    rate: str
    refusal: StrOrPromise
    per_worker: bool = False

    def spend(self, who: object) -> None:
        """Count one use, and refuse it if it is one too many."""
        self._require(lambda limiter: limiter.hit(self._item, self.name, str(who)))

    def check(self, who: object) -> None:
        """Refuse if nothing is left, without counting a use."""
        self._require(lambda limiter: limiter.test(self._item, self.name, str(who)))

    @cached_property
    def _item(self) -> limits.RateLimitItem:
        return limits.parse(self.rate)

    def _require(self, question: Callable[[FixedWindowRateLimiter], bool]) -> None:
        if not settings.RATE_LIMITS:
            return
        if not (question(counters().local) if self.per_worker else counters().ask(question)):
            raise Refused("rate_limited", self.refusal, HTTPStatus.TOO_MANY_REQUESTS)


# A player's socket is on one worker, so claims are spared a round trip to Redis.
CLAIMS = Limit(
    "claims",
    "40 per 5 seconds",
    _("You’re picking cards too fast. Wait a moment."),
    per_worker=True,
)
ROOM_CHANGES = Limit("room-changes", "60 per 10 seconds", _("That’s too fast. Wait a moment."))
CHAT = Limit("chat", "6 per 10 seconds", _("You’re chatting too fast. Wait a few seconds."))
REPORTS = Limit("reports", "10 per 10 minutes", _("You’ve sent a lot of reports. Try again later."))
RENAMES = Limit("renames", "20 per 10 minutes", _("Too many name changes. Try again later."))
NEW_ROOMS = Limit("rooms", "30 per minute", _("That’s a lot of new rooms. Try again in a minute."))
NEW_ROOMS_BY_ADDRESS = Limit(
    "rooms-by-address",
    "600 per 10 minutes",
    _("Your network has made a lot of rooms. Try again in a few minutes."),
)
NEW_GUESTS = Limit(
    "guests",
    "300 per 10 minutes",
    _("A lot of new players have come from your network. Try again in a few minutes."),
)
WRONG_CODES = Limit(
    "wrong-codes",
    "200 per 10 minutes",
    _("Too many wrong room codes have come from your network. Try again in a few minutes."),
)

WRONG_PUPIL_CODES = Limit(
    "wrong-pupil-codes",
    "200 per 10 minutes",
    _("Too many wrong codes have come from your network. Try again in a few minutes."),
)
# So that one child can't use up the whole school's tries.
WRONG_PUPIL_CODES_BY_BROWSER = Limit(
    "wrong-pupil-codes-by-browser",
    "20 per 5 minutes",
    _("That’s a lot of wrong codes. Ask your teacher, or try again in a few minutes."),
)
INVITATIONS = Limit(
    "invitations", "30 per 10 minutes", _("That’s a lot of invitations. Try again later.")
)
INVITATIONS_TO_ONE = Limit(
    "invitations-to-one", "5 per 10 minutes", _("That’s a lot of invitations. Try again later.")
)
SEARCHES = Limit(
    "searches", "60 per 10 minutes", _("That’s too many tries. Wait a few minutes, and try again.")
)
NEW_CLUBS = Limit("clubs", "10 per hour", _("That’s a lot of clubs. Try again in an hour."))
NEW_TOURNAMENTS = Limit(
    "tournaments", "20 per hour", _("That’s a lot of tournaments. Try again in an hour.")
)
_TOO_MANY_REQUESTS = _("That’s a lot of friend requests. Try again later.")
FRIEND_REQUESTS = Limit("friend-requests", "30 per hour", _TOO_MANY_REQUESTS)
# So that asking again after each refusal can't be used to pester someone.
FRIEND_REQUESTS_TO_ONE = Limit("friend-requests-to-one", "3 per day", _TOO_MANY_REQUESTS)
PUPIL_LISTS = Limit(
    "pupil-lists", "120 per hour", _("That’s a lot of lists. Try again in an hour.")
)

_TRY_LATER = _("That’s too many tries. Wait a few minutes, and try again.")
SIGN_UPS = Limit("sign-ups", "150 per 10 minutes", _TRY_LATER)
PROVIDER_REQUESTS = Limit("provider-requests", "600 per 10 minutes", _TRY_LATER)
RESETS = Limit("resets", "100 per hour", _TRY_LATER)
RESETS_BY_EMAIL = Limit("resets-by-email", "5 per hour", _TRY_LATER)
CONFIRMATIONS = Limit("confirmations", "5 per hour", _TRY_LATER)
CONFIRMATIONS_BY_ADDRESS = Limit("confirmations-by-address", "200 per hour", _TRY_LATER)
CONFIRMATIONS_BY_EMAIL = Limit("confirmations-by-email", "5 per hour", _TRY_LATER)
EXPORTS = Limit("exports", "20 per 10 minutes", _TRY_LATER)
# The tight limit is on a name and an address together, so that a stranger can't easily lock
# someone out.
WRONG_PASSWORDS = Limit("passwords", "10 per 5 minutes", _TRY_LATER)
WRONG_PASSWORDS_BY_NAME = Limit("passwords-by-name", "100 per hour", _TRY_LATER)
WRONG_PASSWORDS_BY_ADDRESS = Limit("passwords-by-address", "200 per 10 minutes", _TRY_LATER)


@contextmanager
def guessing_password(name: str, address: str) -> Iterator[None]:
    """Counts a ValidationError from the block as a wrong guess."""
    keys = {
        WRONG_PASSWORDS: f"{address} {name}",
        WRONG_PASSWORDS_BY_NAME: name,
        WRONG_PASSWORDS_BY_ADDRESS: address,
    }
    for limit, key in keys.items():
        limit.check(key)
    try:
        yield
    except ValidationError:
        for limit, key in keys.items():
            limit.spend(key)
        raise
    # Guesses that were sent together have been counted while this one waited for its hash.
    for limit, key in keys.items():
        limit.check(key)
