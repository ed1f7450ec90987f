"""Gives every error of the API one body: a code, and a sentence for a person."""

from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.permissions import SAFE_METHODS
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.refusals import Refused, database_failed, invalid, is_in_doubt
from games.serializers import first_error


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
