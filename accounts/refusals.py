from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.forms import BaseForm


class Refused(Exception):
    """An action wasn't done. Every interface shows it as a code and a sentence."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: HTTPStatus = HTTPStatus.CONFLICT,
        *,
        wait: timedelta | None = None,
    ) -> None:
        """`wait` is how long the refusal will stand, for a page to count down."""
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.wait = wait


def invalid(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.BAD_REQUEST)


def forbidden(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.FORBIDDEN)


def missing(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.NOT_FOUND)


def unavailable() -> Refused:
    """What a person is told when the database fails. The transaction has rolled back."""
    detail = "The server couldn’t save or load that just now. Please try again."
    return Refused("unavailable", detail, HTTPStatus.SERVICE_UNAVAILABLE)


def require_valid(form: BaseForm) -> dict[str, Any]:
    """The cleaned data of a form that has no page on which to show its errors.

    An error of the whole form is refused under its own code. Otherwise the first field in error
    gives its name to the code, as in `bad_page`.
    """
    if form.is_valid():
        return form.cleaned_data
    if errors := form.non_field_errors().as_data():
        raise invalid(str(errors[0].code), errors[0].messages[0])
    name, errors = next(iter(form.errors.as_data().items()))
    raise invalid(f"bad_{name}", errors[0].messages[0])
