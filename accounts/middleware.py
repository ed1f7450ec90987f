import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.refusals import Refused, unavailable

logger = logging.getLogger(__name__)


class SessionRenewalMiddleware(MiddlewareMixin):
    """Restarts a session's year on each day that it is used, for one write a day."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.accessed and response.status_code < 500:
            today = timezone.localdate().isoformat()
            if request.user.is_authenticated and request.session.get("renewed") != today:
                request.session["renewed"] = today
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that no form caught as a page of its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            page = render_to_string("refused.html", {"refusal": error}, request)
            return HttpResponse(page, status=error.status)
        if isinstance(error, OperationalError):
            logger.error("The database failed: %s", error)
            # Without the request, the page doesn't ask the database who is signed in.
            page = render_to_string("refused.html", {"refusal": unavailable()})
            return HttpResponse(page, status=unavailable().status)
        return None
