"""How the channel layer connects to Redis, so that it notices when Redis goes silent."""

from typing import Any

from redis.asyncio import connection

# Each worker sends itself a message more often than this, so silence means a dead link.
SILENT_SECONDS = 5


def redis_host(url: str) -> dict[str, Any]:
    options: dict[str, Any] = {**connection.parse_url(url)}
    options["connection_class"] = SSLConnection if url.startswith("rediss:") else Connection
    return {"socket_connect_timeout": 1, "socket_timeout": SILENT_SECONDS} | options


class Connection(connection.Connection):
    async def read_response(self, *args: Any, **kwargs: Any) -> Any:
        """Waits for `socket_timeout`, and then fails, which reconnects and subscribes again.

        channels-redis polls with a `timeout` of its own. Given one, redis-py takes the kernel's
        ETIMEDOUT for "no message yet", and the two spin for good.
        """
        kwargs.pop("timeout", None)
        return await super().read_response(*args, **kwargs)


class SSLConnection(Connection, connection.SSLConnection):
    pass
