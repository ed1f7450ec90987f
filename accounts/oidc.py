"""The trip to a provider and back: Authlib's code flow, with a deadline and plain refusals."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum, auto
from http import HTTPStatus
from typing import TypeVar

import requests
from authlib.integrations.django_client import DjangoIntegration, DjangoOAuth2App, OAuthError
from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.db import connection
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import rate_limits
from accounts.addresses import client_address
from accounts.models import Identity
from accounts.providers import Provider
from accounts.refusals import Refused, forbidden, invalid

logger = logging.getLogger(__name__)

T = TypeVar("T")

DENIED = "access_denied"


class Purpose(StrEnum):
    LOG_IN = auto()
    LOG_IN_AGAIN = auto()
    LINK = auto()


@dataclass(frozen=True)
class Attempt:
    """What the session holds while its owner is at the provider."""

    next: str
    purpose: str
    redirect_uri: str
    nonce: str
    code_verifier: str


def start(request: HttpRequest, provider: Provider, *, next_page: str, purpose: Purpose) -> str:
    """The address at the provider to which to send the browser."""
    rate_limits.PROVIDER_REQUESTS.spend(client_address(request))
    client = _client(provider)
    redirect_uri = request.build_absolute_uri(reverse("provider-callback", args=[provider.slug]))
    made = _ask(provider, lambda: client.create_authorization_url(redirect_uri))
    attempt = Attempt(next_page, purpose, redirect_uri, made["nonce"], made["code_verifier"])
    client.framework.set_state_data(request.session, made["state"], vars(attempt))
    return str(made["url"])


def take_attempt(request: HttpRequest, provider: Provider) -> Attempt:
    """The attempt that this callback answers. Only the browser that began it has it, and once."""
    states, state = DjangoIntegration(provider.slug), request.GET.get("state")
    if not (stored := states.get_state_data(request.session, state)):
        # Some providers leave the state out of a denial.
        raise _denied(provider) if request.GET.get("error") == DENIED else expired()
    states.clear_state_data(request.session, state)
    # Django would save it only after the wait for the provider, and not at all after a 502 or 504.
    try:
        request.session.save()
    except UpdateError:  # Another tab has just logged in or out.
        raise expired() from None
    return Attempt(**stored)


def verified_subject(request: HttpRequest, provider: Provider, attempt: Attempt) -> str:
    """The provider's id for whoever has come back."""
    error, code = request.GET.get("error"), request.GET.get("code")
    if error == DENIED:
        raise _denied(provider)
    rate_limits.PROVIDER_REQUESTS.spend(client_address(request))
    client = _client(provider)

    def redeem() -> str:
        if error or not code:
            raise OAuthError(error or "missing_code")
        token = client.fetch_access_token(
            attempt.redirect_uri, code=code, code_verifier=attempt.code_verifier
        )
        claims = client.parse_id_token(token, nonce=attempt.nonce)
        subject = claims["sub"] if claims else None
        if not isinstance(subject, str) or not 0 < len(subject) <= Identity.MAX_LENGTH:
            raise OAuthError("missing_or_overlong_subject")
        if not subject.isprintable():  # PostgreSQL can't look up a NUL.
            raise OAuthError("unprintable_subject")
        return subject

    return _ask(provider, redeem)


def expired() -> Refused:
    detail = _(
        "That log-in has been used, has expired, or began in another browser. Nothing has changed."
    )
    return invalid("log_in_expired", detail)


def _denied(provider: Provider) -> Refused:
    detail = _("You cancelled, or %(provider)s didn’t let you in. Nothing has changed.")
    return forbidden("provider_denied", detail % {"provider": provider.name})


def _client(provider: Provider) -> DjangoOAuth2App:
    """A new one each time, so that no keys go stale and an outage is seen before anyone leaves."""
    return DjangoOAuth2App(
        DjangoIntegration(provider.slug),
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        issuer=provider.issuer,
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": settings.OIDC_TIMEOUT.total_seconds(),
        },
    )


def _ask(provider: Provider, question: Callable[[], T]) -> T:
    """On a thread, since the library's timeout is for each read and not for the whole."""
    if not connection.in_atomic_block:
        connection.close()  # Or those who wait would hold every connection in the pool.
    thread = ThreadPoolExecutor(1, "oidc")
    try:
        return thread.submit(question).result(settings.OIDC_TIMEOUT.total_seconds())
    except (TimeoutError, requests.Timeout):
        logger.warning("%s didn't answer in time.", provider.issuer)
        detail = _("%(provider)s didn’t answer in time. Nothing has changed. Please try again.")
        code, status = "provider_timeout", HTTPStatus.GATEWAY_TIMEOUT
    except Exception as error:  # A malformed reply can raise nearly anything inside the library.
        logger.warning("Logging in through %s failed: %.300r", provider.issuer, error)
        detail = _(
            "%(provider)s couldn’t confirm who you are. Nothing has changed. Please try again."
        )
        code, status = "provider_failed", HTTPStatus.BAD_GATEWAY
    finally:
        thread.shutdown(wait=False)
    raise Refused(code, detail % {"provider": provider.name}, status)
