"""/healthz and /metrics."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis import Redis, RedisError


class ProbeMiddleware(MiddlewareMixin):
    """Answers before the host and HTTPS checks, since probes call each worker by its own name."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        view = {"/healthz": healthz, "/metrics": metrics}.get(request.path)
        return view(request) if view else None


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(given, f"Bearer {token}"):
        return HttpResponseNotFound()
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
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
