"""Logging in through an OpenID Connect provider."""

import pytest
from django.test import Client

from accounts.models import FOR_GOOD, AddressBan, Identity, User
from accounts.requests import rate_limits as limits
from games.moderation.actions.people import ban
from tests.accounts.views.test_auth import log_in, who
from tests.accounts.views.test_way_back import link
from tests.support import clubs
from tests.support.clients import PASSWORD
from tests.support.mail import last_link
from tests.support.pages import html, text
from tests.support.playing import claim, open_room, roles, scores, start

AT = "/accounts/providers/oidc/"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}

pytestmark = pytest.mark.usefixtures("db", "wait")


def leave(client, **form):
    return client.post(f"{AT}login/", form)


def come_back(client, provider, subject, **form):
    return client.get(provider.consent(leave(client, **form), sub=subject))


def sign_up(client, provider, subject, name, **form):
    assert come_back(client, provider, subject, **form).url == f"{AT}signup/"
    return client.post(f"{AT}signup/", {"username": name})


def link_to(client, provider, subject):
    leaving = client.post(f"{AT}link/", {"password": PASSWORD})
    return client.get(provider.consent(leaving, sub=subject))


def is_logged_in(client):
    return "_auth_user_id" in client.session


def test_without_settings_there_is_no_button_and_no_route(client, client_of, mia):
    assert "/providers/" not in client.get("/accounts/login/").text
    assert "/providers/" not in client_of(mia).get("/accounts/settings/").text
    for route in ("login", "again", "callback", "confirm", "signup", "link", "unlink"):
        path = f"{AT}{route}/"
        assert (client.get(path).status_code, client.post(path).status_code) == (404, 404)


def test_a_guest_keeps_their_row_and_seat_and_picks_a_name(client_of, provider, game, ada, ben):
    claim(game, ada)
    client, here = client_of(ada), game.get_absolute_url()
    session = client.session.session_key
    assert sign_up(client, provider, "a", "Lovelace", next=here).url == here
    ada.refresh_from_db()
    assert (ada.username, ada.is_registered, ada.email) == ("Lovelace", True, "")
    assert scores(game) == {ada: 1, ben: 0}
    assert client.session.session_key != session
    elsewhere = Client()
    come_back(elsewhere, provider, "a")
    assert who(elsewhere) == "Lovelace"


@pytest.mark.parametrize(("name", "why"), [("MIA", "taken"), ("a/b", "slash"), ("", "visible")])
def test_nothing_is_made_until_a_name_is_accepted(client, provider, mia, name, why):
    assert why in text(sign_up(client, provider, "new", name), ".error")
    assert (User.objects.count(), Identity.objects.count()) == (1, 0)
    client.post(f"{AT}signup/", {"username": "Zoe"})
    assert who(client) == "Zoe"


def test_the_time_to_pick_a_name_runs_out(client, provider, wait):
    come_back(client, provider, "new")
    wait(minutes=11)
    assert "expired" in text(client.post(f"{AT}signup/", {"username": "Zoe"}))
    assert not User.objects.exists()


@pytest.mark.parametrize(("subject", "route"), [("new", "signup"), ("mia", "confirm")])
def test_running_out_of_time_keeps_the_way_back(
    client_of, provider, wait, ada, linked_mia, noor, subject, route
):
    room = start(open_room(noor, linked_mia, ada))
    claim(room, ada)
    client, here = client_of(ada), room.get_absolute_url()
    come_back(client, provider, subject, next=here)
    wait(minutes=11)
    page = client.post(f"{AT}{route}/", {"username": "Zoe", "anyway": "true"})
    assert (link(page, "Back to the site"), who(client)) == (here, "Ada")


def test_going_back_after_picking_a_name_is_no_failure(client, provider):
    sign_up(client, provider, "zoe", "Zoe")
    assert client.get(f"{AT}signup/").url == "/"


def test_a_visitor_can_choose_a_language_while_picking_a_name(client, provider):
    come_back(client, provider, "zoe")
    client.post("/accounts/language/", {"language": "de"})
    client.post(f"{AT}signup/", {"username": "Zoe"})
    assert Identity.objects.get().user.preferences["language"] == "de"


def test_two_browsers_make_one_account_of_one_identity(client, provider):
    come_back(client, provider, "zoe")
    sign_up(Client(), provider, "zoe", "Zoe")
    assert "already linked" in text(client.post(f"{AT}signup/", {"username": "Two"}), ".error")
    assert User.objects.count() == 1


def test_an_e_mail_address_joins_nothing(client, provider, mia):
    provider.http.put(f"{provider.issuer}/users/x", json={"email": mia.email}).raise_for_status()
    assert come_back(client, provider, "x").url == f"{AT}signup/"
    assert not is_logged_in(client)


def test_the_same_subject_at_another_issuer_is_someone_else(client, provider, mia):
    mia.identities.create(issuer="https://other.invalid", subject="mia")
    assert come_back(client, provider, "mia").url == f"{AT}signup/"


def test_the_way_back_stays_on_this_site(client, provider, linked_mia):
    assert come_back(client, provider, "mia", next="//other.invalid/").url == "/"


def test_a_guest_merges_into_the_account(client_of, provider, game, ada, ben, linked_mia):
    claim(game, ada)
    client = client_of(ada)
    come_back(client, provider, "mia")
    assert (who(client), scores(game)) == ("Mia", {linked_mia: 1, ben: 0})


def test_a_guest_is_warned_before_it_costs_a_game(client_of, provider, ada, linked_mia, noor):
    room = start(open_room(noor, linked_mia, ada))
    claim(room, ada)
    client, here = client_of(ada), room.get_absolute_url()
    warned = come_back(client, provider, "mia", next=here)
    assert "you lose your score of 1 " in text(warned, ".error")
    assert (link(warned, "Finish the game first"), who(client)) == (here, "Ada")
    assert client.post(f"{AT}confirm/", {"anyway": "true"}).url == here
    assert who(client) == "Mia"


@pytest.mark.parametrize("subject", ["mia", "new"])
def test_a_pupil_is_only_replaced(client_of, provider, linked_mia, noor, subject):
    school, pupil = clubs.make_class(noor, "Pip")
    room, client = clubs.gather(school, pupil), client_of(pupil)
    assert client.post(f"{AT}link/").status_code == 403
    come_back(client, provider, subject)
    client.post(f"{AT}signup/", {"username": "Zoe"})
    assert who(client) == {"mia": "Mia", "new": "Zoe"}[subject]
    pupil.refresh_from_db()
    assert (pupil.username, pupil.is_pupil, pupil.identities.count()) == ("Pip", True, 0)
    assert pupil in roles(room)


def test_someone_who_is_logged_in_gets_no_second_account(client_of, provider, mia):
    assert "already logged in" in text(sign_up(client_of(mia), provider, "new", "Two"))
    assert not Identity.objects.exists()


def test_an_account_links_with_its_password_and_unlinks(client, client_of, provider, mia):
    own = client_of(mia)
    assert "isn’t your password" in text(own.post(f"{AT}link/", {"password": "wrong"}))
    link_to(own, provider, "mia")
    come_back(client, provider, "mia")
    assert who(client) == "Mia"
    assert "Unlink Hill School" in text(own.get("/accounts/settings/"))
    own.post(f"{AT}unlink/")
    assert come_back(Client(), provider, "mia").url == f"{AT}signup/"


def test_a_link_takes_nobodys_identity_and_replaces_none(client_of, provider, linked_mia, noor):
    assert "already linked to another" in text(link_to(client_of(noor), provider, "mia"))
    assert "Unlink that one first" in text(link_to(client_of(linked_mia), provider, "other"))
    assert list(Identity.objects.values_list("user", "subject")) == [(linked_mia.pk, "mia")]


def test_a_link_is_void_once_someone_else_has_logged_in(client_of, provider, mia, noor):
    client = client_of(mia)
    callback = provider.consent(client.post(f"{AT}link/", {"password": PASSWORD}), sub="mia")
    log_in(client, "Noor")
    assert client.get(callback).status_code == 400
    assert not Identity.objects.exists()


def test_the_last_way_in_stays_until_there_is_a_password(client, zoe):
    User.objects.get().identities.create(issuer="https://switched-off.invalid", subject="zoe")
    assert "only way to log in" in text(zoe.post(f"{AT}unlink/"))
    assert Identity.objects.count() == 2
    zoe.post(link(zoe.get("/accounts/settings/"), "Set a password"), NEW_PASSWORD)
    assert zoe.post(f"{AT}unlink/").status_code == 302
    assert "old_password" in zoe.get("/accounts/password/").text
    log_in(client, "Zoe")
    assert who(client) == "Zoe"


def test_a_second_provider_is_another_way_in(client, settings, provider, zoe):
    second = provider.settings | {"name": "Work", "issuer": "https://work.invalid"}
    settings.OIDC_PROVIDERS = settings.OIDC_PROVIDERS | {"work": second}
    assert len(html(client.get("/accounts/login/")).css("button.provider")) == 2
    User.objects.get().identities.create(issuer=second["issuer"], subject="z")
    assert zoe.post(f"{AT}unlink/").status_code == 302
    assert zoe.post("/accounts/providers/work/unlink/").status_code == 409


def test_an_account_without_a_password_gets_one_by_e_mail(client, zoe, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    zoe.post("/accounts/email/", {"contact-email": "zoe@example.com"})
    zoe.post(last_link(mailoutbox, count=1))
    client.post("/accounts/reset/", {"email": "zoe@example.com"})
    client.post(client.get(last_link(mailoutbox, count=2)).url, NEW_PASSWORD)
    log_in(client, "Zoe")
    assert who(client) == "Zoe"


def test_the_identity_is_in_the_download_and_goes_with_the_account(provider, zoe):
    [identity] = zoe.get("/accounts/data/").json()["identities"]
    assert (identity["issuer"], identity["subject"]) == (provider.issuer, "zoe")
    assert "isn’t your name" in text(zoe.post("/accounts/delete/", {"own_name": "Mia"}))
    zoe.post("/accounts/delete/", {"own_name": "zoe"})
    assert not Identity.objects.exists()
    assert come_back(zoe, provider, "zoe").url == f"{AT}signup/"


def test_a_banned_account_gets_only_its_data(client, provider, linked_mia, val):
    ban(linked_mia, by=val, reason="Cheating", length=None)
    assert "Cheating" in text(come_back(client, provider, "mia"), ".error")
    assert client.post(f"{AT}confirm/", {"anyway": "true"}).status_code == 403
    assert client.post(f"{AT}confirm/", {"download": "true"}).json()["name"] == "Mia"
    assert not is_logged_in(client)
    assert Client().post(f"{AT}confirm/", {"download": "true"}).status_code == 400


def test_a_held_log_in_is_not_left_for_whoever_logs_in_next(
    client, provider, linked_mia, noor, val
):
    ban(linked_mia, by=val, reason="Cheating", length=None)
    come_back(client, provider, "mia")
    log_in(client, "Noor")
    assert client.post(f"{AT}confirm/", {"download": "true"}).status_code == 400


def test_a_banned_guest_cannot_sign_up_but_can_make_way(client_of, provider, ada, linked_mia, val):
    ban(ada, by=val, reason="Rude", length=None)
    client = client_of(ada)
    assert sign_up(client, provider, "new", "Ada").status_code == 403
    come_back(client, provider, "mia")
    assert who(client) == "Mia"
    assert User.objects.get(pk=ada.pk).is_banned


def test_an_address_ban_stops_new_accounts_only(client, provider, linked_mia, ben):
    AddressBan.objects.create(user=ben, address="127.0.0.1", until=FOR_GOOD)
    assert "your network" in text(sign_up(client, provider, "new", "Zoe"), ".error")
    come_back(client, provider, "mia")
    assert who(client) == "Mia"


@pytest.mark.parametrize("limit", ["PROVIDER_REQUESTS", "SIGN_UPS"])
def test_rate_limits_hold(client, provider, rate_limits, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, limits.Limit("tight", "1 per hour", "Too many."))
    reply = client.get(provider.consent(leave(client), sub="new"))
    if limit == "SIGN_UPS":
        limits.SIGN_UPS.spend("127.0.0.1")
        reply = client.post(reply.url, {"username": "Zoe"})
    assert reply.status_code == 429
    assert not User.objects.exists()
