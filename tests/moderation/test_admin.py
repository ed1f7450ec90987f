import pytest
from django.apps import apps

from accounts.log_in.tokens import create_token
from accounts.models import FilteredWord, User
from games.models import AuditEntry, Report
from games.moderation.actions.reports import report
from games.site.admin import site
from tests.support.clients import PASSWORD
from tests.support.pages import html, text
from tests.support.playing import fresh, member, open_room, race, refused, say


@pytest.fixture
def staff_client(client_of, val):
    return client_of(val)


def press(client, page, label):
    [button] = (b for b in html(page).css("button[formaction]") if b.text() == label)
    return client.post(button.attributes["formaction"], follow=True)


def test_the_overview_counts_what_needs_attention(wait, staff_client, room, ada, ben, mia):
    report(by=ada, subject=ben, reason="Rude")
    race(wait, open_room(mia), *[mia] * 6, seconds=0.1)
    assert "1 open report 1 held result 2 live rooms" in text(staff_client.get("/admin/"), ".tiles")


def test_a_report_shows_its_context_and_is_settled_in_one_click(staff_client, room, ada, ben):
    say(room, ada, "good game")
    report(by=ada, subject=say(room, ben, "you stink"), reason="Rude")
    queue = staff_client.get("/admin/games/report/")
    assert text(queue, ".evidence") == "Ada good game Ben you stink"
    assert "All is well" in text(press(staff_client, queue, "Ban for a week"))
    assert User.objects.get(pk=ben.pk).is_banned
    assert Report.objects.get().ruling == "ban"


def test_a_held_result_shows_its_times_and_is_cleared_in_one_click(wait, staff_client, mia):
    race(wait, open_room(mia), *[mia] * 6, seconds=0.1)
    queue = staff_client.get("/admin/games/result/")
    assert text(queue, ".times").endswith("100 100 100 100 100 100")
    press(staff_client, queue, "Mark as fair")
    assert "Mia" in text(staff_client.get("/leaderboards/"))


def test_a_room_is_found_by_code_or_name_and_shows_its_people_and_chat(staff_client, room, ben):
    say(room, ben, "hello")
    for query in (str(room).lower(), "ben"):
        [link] = html(staff_client.get("/admin/games/room/", {"q": query})).css(
            "#result_list tbody a"
        )
    page = staff_client.get(link.attributes["href"])
    assert "Ben hello" in text(page)
    assert (
        html(press(staff_client, page, "Watch")).css_first("#room").attributes["data-role"]
        == "spectator"
    )


def test_an_action_asks_for_its_reason_before_it_acts(staff_client, room):
    path = f"/admin/do/close-room/{room.pk}/"
    assert staff_client.get(path).status_code == 200
    assert staff_client.post(path).status_code == 400
    assert fresh(room).closed_at is None
    staff_client.post(path, {"reason": "Bullying"})
    assert "Closed a room" in text(staff_client.get("/admin/games/auditentry/"))


def test_moderators_edit_the_word_list(staff_client, room, ada):
    staff_client.post("/admin/do/add-word/", {"word": "Turnip"})
    with refused("filtered"):
        say(room, ada, "you TURNIP")
    press(staff_client, staff_client.get("/admin/accounts/filteredword/?q=turnip"), "Remove")
    assert not FilteredWord.objects.filter(word="turnip").exists()


def test_a_notice_shows_on_every_page_until_it_lapses(wait, staff_client, client):
    staff_client.post("/admin/do/announce/", {"text": "Back at five", "length": "1"})
    assert text(client.get("/leaderboards/"), "#announcement") == "Back at five"
    wait(hours=1)
    assert text(client.get("/leaderboards/"), "#announcement") == ""


def test_a_moderator_sees_no_secret_and_cannot_fish_for_one(staff_client, mia):
    create_token(by=mia, label="bot")
    page = staff_client.get(f"/admin/accounts/user/{mia.pk}/change/").text
    assert "Mia" in page
    for secret in (mia.password, mia.email, mia.tokens.get().digest):
        assert secret not in page
    for lookup in ("password__startswith", "email__contains", "tokens__digest__startswith"):
        assert staff_client.get("/admin/accounts/user/", {lookup: "m"}).status_code == 400


def test_not_even_a_superuser_can_edit_around_the_actions(client_of, val, staff_client, ada):
    staff_client.post(f"/admin/do/reset-name/{ada.pk}/")
    root = client_of(member("Root", is_staff=True, is_superuser=True))
    entry = AuditEntry.objects.get()
    for path in (f"{entry.pk}/change/", f"{entry.pk}/delete/", "add/"):
        assert root.post(f"/admin/games/auditentry/{path}", {"post": "yes"}).status_code == 403
    models = filter(site.is_registered, apps.get_models())
    assert {site.get_model_admin(model).actions for model in models} == {None}


def test_a_banned_person_sees_why_on_pages_forms_the_api_and_at_log_in(
    wait, staff_client, client, client_of, mia
):
    session, token = client_of(mia), create_token(by=mia, label="bot")
    staff_client.post(f"/admin/do/ban/{mia.pk}/", {"reason": "Cheating", "length": "24"})
    for response in (
        session.get("/"),
        session.post("/solo/"),
        session.get("/api/v1/me/"),
        client.post("/api/v1/rooms/", headers={"Authorization": f"Bearer {token}"}),
        client.post("/accounts/login/", {"username": "Mia", "password": PASSWORD}),
    ):
        assert response.status_code == 403
        assert "banned until 16 January 2031, 12:00 UTC. Reason: Cheating" in response.text


def test_the_list_of_messages_links_to_author_and_room_and_deletes(staff_client, room, ben):
    say(room, ben, "hello")
    page = staff_client.get("/admin/games/message/")
    assert [link.attributes["href"] for link in html(page).css("#result_list tbody a")] == [
        f"/admin/accounts/user/{ben.pk}/change/",
        f"/admin/games/room/{room.pk}/change/",
    ]
    assert press(staff_client, page, "Delete").redirect_chain == [("/admin/games/message/", 302)]
    assert not ben.messages.exists()


def test_any_result_is_found_by_its_player_or_its_game(wait, staff_client, mia, noor):
    game = race(wait, open_room(mia, noor), mia)
    for query, count in [("mia", 1), (game.slug, 2)]:
        page = staff_client.get("/admin/games/result/", {"q": query})
        assert [button.text() for button in html(page).css(".panel button")] == ["Void"] * count
