from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts.models import User

# Accounts may share an address: refusing one at sign-up would reveal that it is in use.
ACCOUNTS_TRIED_BY_EMAIL = 3


class NameOrEmailBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        if not username or not password:
            return None
        accounts = User.objects.registered()
        by_email = accounts.filter(email=User.objects.normalize_email(username)).order_by("pk")
        candidates = [*accounts & User.objects.named(username), *by_email[:ACCOUNTS_TRIED_BY_EMAIL]]
        if not candidates:
            make_password(password)  # Takes as long as a wrong password would.
        return next((user for user in candidates if user.check_password(password)), None)
