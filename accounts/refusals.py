import logging
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.db import Error
from django.forms import BaseForm
from django.utils.translation import gettext as _

from accounts.lazy_text import StrOrPromise

logger = logging.getLogger(__name__)

# PostgreSQL's codes for a lost connection, and for a statement that ran out of time. That one is
# undone, but it may have been reading the reply to a change that is saved.
IN_DOUBT = ("08007", "57014")


class Refused(Exception):
    """An action wasn't done. Every interface shows it as a code and a sentence."""

    def __init__(
        self,
        code: str,
        detail: StrOrPromise,
        status: HTTPStatus = HTTPStatus.CONFLICT,
        *,
        wait: timedelta | None = None,
    ) -> None:
        """`wait` is how long the refusal will stand, for a page to count down."""
        super().__init__(str(detail))
        self.code = code
        self.detail = str(detail)
        self.status = status
        self.wait = wait


def invalid(code: str, detail: StrOrPromise) -> Refused:
    return Refused(code, detail, HTTPStatus.BAD_REQUEST)


def forbidden(code: str, detail: StrOrPromise) -> Refused:
    return Refused(code, detail, HTTPStatus.FORBIDDEN)


def missing(code: str, detail: StrOrPromise) -> Refused:
    return Refused(code, detail, HTTPStatus.NOT_FOUND)


def is_in_doubt(error: Error) -> bool:
    """Whether a single action that failed in this way may have been saved all the same."""
    cause = error.__cause__
    return isinstance(cause, TimeoutError) or getattr(cause, "sqlstate", "") in IN_DOUBT


def database_failed(error: Error, *, may_have_saved: bool) -> Refused:
    """Logs the failure, and tells the person what is known."""
    logger.error("The database failed: %s", error)
    if may_have_saved:
        detail = _(
            "The server couldn’t confirm that. Check whether it worked before you try again."
        )
        return Refused("outcome_unknown", detail, HTTPStatus.SERVICE_UNAVAILABLE)
    detail = _("The server couldn’t save or load that just now. Please try again.")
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
