"""Sends events to the workers. They may be lost: the sweep makes up for that."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, InMemoryChannelLayer, channel_layers
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

Event: TypeAlias = dict[str, Any]

ALL_WORKERS = "workers"
LOBBY = "lobby"
TIMEOUT_SECONDS = 1
LAYER_ERRORS = (RedisError, OSError, TimeoutError)


class InProcessLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Nothing goes stale, since the worker's one channel is always read.

        The stock layer walks every group at each send, and forgets groups after a day.
        """


def layer() -> BaseChannelLayer:
    return channel_layers["default"]


def room_group(code: str) -> str:
    return f"room.{code}"


class Outbox:
    """Sends from the thread of an action, which a slow Redis must not hold up."""

    loop: ClassVar[asyncio.AbstractEventLoop | None] = None

    @classmethod
    def send(cls, group: str, event: Event) -> None:
        if cls.loop and cls.loop.is_running():
            asyncio.run_coroutine_threadsafe(cls._deliver(group, event), cls.loop)
        else:
            # A command, or a worker that has had no socket yet.
            async_to_sync(cls._deliver)(group, event)

    @staticmethod
    async def _deliver(group: str, event: Event) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await layer().group_send(group, event)
        except LAYER_ERRORS as error:
            logger.warning("A push was lost: %r", error)


def recheck_sockets(user_ids: Iterable[int]) -> None:
    """After commit, have every worker check at once that these people's sockets may stay."""
    _after_commit(ALL_WORKERS, {"type": "recheck", "users": list(user_ids)})


def refresh_announcement() -> None:
    _after_commit(ALL_WORKERS, {"type": "announce"})


def refresh_lobby_chat(*, was_edited: bool = False) -> None:
    _after_commit(LOBBY, {"type": "change", "group": LOBBY, "was_edited": was_edited})


def _after_commit(group: str, event: Event) -> None:
    transaction.on_commit(lambda: Outbox.send(group, event), robust=True)
