"""What every call shares: reading a body, paging a list, and one shape for errors."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import exception_handler

from accounts.models import ApiToken
from accounts.refusals import (
    Refused,
    database_failed,
    forbidden,
    invalid,
    is_in_doubt,
    require_valid,
)
from accounts.requests.lengths import require_short_fields
from games.core.forms import LAST_PAGE, PageForm, UncountedPaginator
from games.core.serializers import first_error


def read_body(
    request: Request, shape: type[BaseSerializer[Any]], *, partial: bool = False
) -> dict[str, Any]:
    if isinstance(request.data, Mapping):
        require_short_fields(request.data)
    serializer = shape(data=request.data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def is_program(request: Request) -> bool:
    return isinstance(request.auth, ApiToken)


def require_same_origin(request: Request) -> None:
    """For a call that signs a visitor in.

    A visitor has no CSRF token to check, and another site's form could use such a call to replace
    a guest's only key. Browsers name that site; programs send no origin at all.
    """
    own_origin = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", own_origin) not in (own_origin, settings.SITE_URL):
        raise forbidden("cross_origin", _("Another site can’t log anyone in here."))


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, OperationalError):
        is_write = context["request"].method not in SAFE_METHODS
        error = database_failed(error, may_have_saved=is_write and is_in_doubt(error))
    elif isinstance(error, RecursionError):
        error = invalid("parse_error", _("That JSON is nested too deeply."))
    if isinstance(error, Refused):
        return Response({"code": error.code, "detail": error.detail}, status=error.status)
    response = exception_handler(error, context)
    if response is not None:
        code, detail = first_error(response.data)
        response.data = {"code": code, "detail": detail}
    return response


@csrf_exempt
def no_such_call(request: HttpRequest) -> JsonResponse:
    detail = _("The API has no such call. Its addresses end with a slash.")
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


class Pagination(PageNumberPagination):
    """A list has only `results` and `next`, since a `count` would cost more with every game."""

    django_paginator_class = UncountedPaginator
    page_size = 50

    def get_page_number(self, request: Request, paginator: Any) -> int:
        return int(require_valid(PageForm(request.query_params))["page"])

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        schema = {"type": "integer", "minimum": 1, "maximum": LAST_PAGE}
        return [{"name": "page", "in": "query", "required": False, "schema": schema}]
