import logging
import re

from games.metrics import ERRORS

RESET_LINK = re.compile(r"(?<=/accounts/reset/)[\w-]+/[\w-]+")


class Console(logging.StreamHandler):  # type: ignore[type-arg]
    """Counts errors, and hides the one secret that can be in an address that Django logs."""

    def format(self, record: logging.LogRecord) -> str:
        return RESET_LINK.sub("…", super().format(record))

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            ERRORS.inc()
        super().emit(record)
