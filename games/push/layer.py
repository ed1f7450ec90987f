"""Sends events to the workers. They may be lost: the sweep makes up for that."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

Event: TypeAlias = dict[str, Any]

ALL_WORKERS = "workers"
LOBBY = "lobby"
TIMEOUT_SECONDS = 1
LAYER_ERRORS = (RedisError, OSError, TimeoutError)


def room_group(code: str) -> str:
    return f"room.{code}"


class Outbox:
    """Takes events from the thread of an action, which a slow Redis must not hold up."""

    hub: ClassVar[Callable[[Event], object] | None] = None
    """Hands an event to this worker's hub, once it has had a socket. A command has no hub."""

    @classmethod
    def send(cls, event: Event) -> None:
        (cls.hub or async_to_sync(publish))(event)


async def publish(event: Event) -> None:
    """Tell the other workers. Without Redis there are none, and no layer."""
    if layer := get_channel_layer():
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await layer.group_send(event["group"], event)
        except LAYER_ERRORS as error:
            logger.warning("A push was lost: %r", error)


def recheck_sockets(user_ids: Iterable[int]) -> None:
    """After commit, have every worker check at once that these people's sockets may stay."""
    _after_commit({"type": "recheck", "group": ALL_WORKERS, "users": list(user_ids)})


def refresh_announcement() -> None:
    _after_commit({"type": "announce", "group": ALL_WORKERS})


def refresh_lobby_chat(*, was_edited: bool = False) -> None:
    _after_commit({"type": "change", "group": LOBBY, "was_edited": was_edited})


def _after_commit(event: Event) -> None:
    transaction.on_commit(lambda: Outbox.send(event), robust=True)
