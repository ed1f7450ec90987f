"""Whatever logs out other devices revokes tokens too, and says so."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import actions
from accounts.models import User
from accounts.tokens import create_token
from tests.accounts.views.test_auth import who
from tests.accounts.views.test_way_back import administrators_link
from tests.support.clients import PASSWORD
from tests.support.pages import text

NEW = {"new_password1": "open diamonds", "new_password2": "open diamonds"}


def program_of(user):
    return Client(headers={"Authorization": f"Bearer {create_token(by=user, label='bot')}"})


@pytest.mark.parametrize("how", ["change", "reset"])
def test_a_new_password_revokes_its_owners_tokens_and_says_so(client_of, mia, noor, how):
    here, others = client_of(mia), [client_of(mia), program_of(mia), program_of(noor)]
    start = "/accounts/password/" if how == "change" else administrators_link("Mia")
    form = here.get(start, follow=True)
    assert "logs out your other devices, and revokes your API tokens" in text(form)
    done = here.post(form.request["PATH_INFO"], NEW | {"old_password": PASSWORD}, follow=True)
    assert "logged out. Your API tokens are revoked." in text(done, "#toasts")
    assert list(map(who, others)) == [None, None, "Noor"]


def test_someone_without_tokens_is_not_told_of_them(client_of, mia):
    done = client_of(mia).post("/accounts/password/", NEW | {"old_password": PASSWORD}, follow=True)
    assert text(done, "#toasts") == "Password changed. Your other devices are logged out."


def test_the_command_revokes_tokens_too(client_of, mia, monkeypatch):
    others = [client_of(mia), program_of(mia)]
    monkeypatch.setattr("getpass.getpass", lambda prompt: "open diamonds")
    call_command("changepassword", "Mia", stdout=(printed := StringIO()))
    assert "tokens revoked" in printed.getvalue()
    assert list(map(who, others)) == [None, None]


def test_a_refused_password_and_a_log_out_leave_tokens_alone(client_of, mia):
    here, program = client_of(mia), program_of(mia)
    here.post("/accounts/password/", NEW | {"old_password": "wrong"})
    here.post("/accounts/logout/")
    assert who(program) == "Mia"


def test_a_new_password_undoes_nothing_that_happened_while_it_was_hashed(mia):
    actions.rename(by=User.objects.get(), name="Zoë")
    actions.set_password(by=mia, password="open diamonds")
    assert User.objects.get().username == "Zoë"
