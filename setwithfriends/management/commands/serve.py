import logging
import socket
import time
from argparse import ArgumentParser
from ipaddress import ip_address
from threading import Thread
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from games import actions
from setwithfriends.database import migration_lock
from setwithfriends.environment import network_addresses

logger = logging.getLogger(__name__)

# Sockets refuse messages over 4 KiB with a reason. Past this size daphne hangs up unread.
MAX_FRAME_BYTES = 64 * 1024


class Command(BaseCommand):
    help = "Bring the database up to date, and serve the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host, port = _probe(host, port)
        with migration_lock():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=False)

        address = settings.SITE_URL or _address(host, port)
        if not ip_address(host).is_loopback:
            settings.SHARE_URL = address

        Thread(target=_tidy_for_ever, name="tidy", daemon=True).start()
        server = Server(
            get_default_application(),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ping_interval=5,
            ping_timeout=10,
            ready_callable=lambda: self._announce(address),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Can't listen on {host} port {port}.")

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Set with Friends is at {address}/ (Ctrl+C stops it)")
        self.stdout.flush()


def _tidy_for_ever() -> None:
    while True:
        time.sleep(settings.TIDY_EVERY.total_seconds())
        try:
            actions.tidy()
        except Exception:
            logger.exception("Tidying failed")
        finally:
            connection.close()


def _probe(host: str, port: int) -> tuple[str, int]:
    """The address that listening would give. A busy port fails here, before any slow work."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as listener:
            return listener.getsockname()[:2]  # type: ignore[no-any-return]
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(f"Can't listen on {host} port {port}: {reason}.") from error


def _address(host: str, port: int) -> str:
    if ip_address(host).is_unspecified:
        host = next(iter(network_addresses()), "127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
