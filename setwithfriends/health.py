from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis, RedisError


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Fails without the database. Play goes on without Redis, so a proxy should keep the worker."""
    if not _database_answers():
        return JsonResponse({"status": "down", "detail": "No database."}, status=503)
    if settings.REDIS_URL and not _redis_answers():
        return JsonResponse({"status": "degraded", "detail": "No Redis."})
    return JsonResponse({"status": "ok"})


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _redis_answers() -> bool:
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
        ) as redis:
            return bool(redis.ping())
    except RedisError:
        return False
