"""A guest logs in from another tab, just after one of their requests has found who they are."""

import pytest
from django.urls import reverse

from accounts import actions, rate_limits
from accounts.models import User
from games.models import Room
from tests.support.clients import PASSWORD

SIGN_UP = {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}
REQUESTS = {
    "rename": lambda client: client.post(reverse("rename"), {"name": "Zoë"}),
    "sign up": lambda client: client.post(reverse("signup"), SIGN_UP),
    "new room": lambda client: client.post(reverse("create-room"), {"visibility": "private"}),
    "API": lambda client: client.patch("/api/v1/me/", {"name": "Zoë"}, "application/json"),
}


@pytest.mark.parametrize("send", REQUESTS.values(), ids=REQUESTS)
def test_they_are_told_to_reload(ada, mia, client_of, monkeypatch, send):
    client = client_of(ada)
    # Each action spends from a rate limit before it takes a lock.
    monkeypatch.setattr(
        rate_limits.Limit, "spend", lambda *_: actions.merge_guest(guest=ada, account=mia)
    )
    reply = send(client)
    assert reply.status_code == 403
    assert "Your session has just ended. Reload the page." in reply.text
    assert list(User.objects.values_list("username", flat=True)) == ["Mia"]
    assert not Room.objects.exists()
