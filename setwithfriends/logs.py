import logging
import re

from games.core.metrics import ERRORS

# What lets someone in: a link from an e-mail, a club's invitation and a room's code.
KEY = re.compile(
    r"(/accounts/reset/|/accounts/email/confirm/)[\w.-]+(?:/[\w-]+)*"
    r"|(/clubs/join/|/rooms/|/watch/)[\w-]+(?![\w.-])"
)


class Console(logging.StreamHandler):  # type: ignore[type-arg]
    """Counts errors, and hides the keys that can be in an address that Django logs."""

    def format(self, record: logging.LogRecord) -> str:
        return KEY.sub(r"\1\2…", super().format(record))

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            ERRORS.inc()
        super().emit(record)
