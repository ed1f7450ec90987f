"""The wire: close codes, headers, and the JSON that clients send."""

import json
from collections.abc import Mapping
from enum import IntEnum
from typing import Any, TypeVar

from accounts.refusals import invalid

T = TypeVar("T")

MAX_MESSAGE_BYTES = 4096
JSON_TYPES = {str: "a string", bool: "true or false", int: "a whole number", list: "a list"}


class Close(IntEnum):
    SIGNED_OUT = 4401
    NOT_ADMITTED = 4403
    TOO_MUCH = 4429
    TRY_AGAIN = 4503


def header(scope: Mapping[str, Any], name: str) -> str:
    values = (value for key, value in scope["headers"] if key == name.encode())
    return b",".join(values).decode("latin-1")


async def reject(scope: Any, receive: Any, send: Any) -> None:
    """An ASGI application that answers the handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


class Command:
    """A JSON object from a client, whose fields are checked as they are read."""

    def __init__(self, text: str | None) -> None:
        if text is None:
            raise invalid("bad_message", "Send JSON as text, not as a binary frame.")
        if len(text.encode()) > MAX_MESSAGE_BYTES:
            raise invalid("too_large", "A message can be at most 4 KiB.")
        try:
            self._fields = json.loads(text)
        except (ValueError, RecursionError):
            raise invalid("bad_message", "That message isn’t valid JSON.") from None
        if not isinstance(self._fields, dict):
            raise invalid("bad_message", "A message is a JSON object with an “action”.")

    def required(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise invalid("bad_message", f"“{name}” must be {JSON_TYPES[kind]}.")
        return value

    def optional(self, name: str, kind: type[T]) -> T | None:
        return self.required(name, kind) if name in self._fields else None
