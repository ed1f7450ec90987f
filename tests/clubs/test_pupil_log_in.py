"""Logging in from a card, on a device that the next child will use too."""

from unittest import mock

import pytest
import segno
from django.test import Client

from games.clubs.actions.clubs import delete_club
from games.clubs.actions.members import remove_member
from games.clubs.actions.pupil_log_in import find_pupil_by_code
from games.clubs.actions.pupils import replace_codes
from games.models.codes import scan_key
from tests.support.clubs import make_class
from tests.support.pages import html, text
from tests.support.playing import ADDRESS, refused

WRONG = "000"


@pytest.fixture
def school(wait, mia):
    return make_class(mia, "Ada", "Ben")


def name_in(client):
    return client.get("/api/v1/me/").json().get("name")


def scan(client, pupil, typed):
    return client.post("/class/", {"scan": scan_key(pupil.code), "code": typed})


@pytest.mark.parametrize("path", ["/class/", "/join/", "/api/v1/pupil-sessions/"])
def test_a_session_ends_after_12_hours_however_much_it_is_used(client, wait, school, path):
    as_json = {"content_type": "application/json"} if "api" in path else {}
    client.post(path, {"code": school[1].code}, **as_json)
    wait(hours=11)
    client.get("/", REMOTE_ADDR="203.0.113.9")
    wait(minutes=59)
    assert client.get("/api/v1/me/").json()["name"] == "Ada"
    wait(minutes=2)
    assert client.get("/api/v1/me/").status_code == 401


def test_the_next_person_on_the_device_is_not_held_to_12_hours(client, wait, school):
    client.post("/class/", {"code": school[1].code})
    client.post("/accounts/logout/")
    client.post("/solo/")
    wait(days=30)
    assert client.get("/api/v1/me/").status_code == 200


def test_a_pupil_who_logs_out_leaves_the_device_ready_for_the_next_code(client, school):
    client.post("/class/", {"code": school[1].code})
    assert client.post("/accounts/logout/")["Location"] == "/class/"


def test_a_cards_qr_code_holds_none_of_its_code_and_needs_the_ending(
    client, client_of, mia, school
):
    club, ada, _ = school
    with mock.patch.object(segno, "make_qr", wraps=segno.make_qr) as drawn:
        sheet = client_of(mia).post(f"/clubs/{club.slug}/members/{ada.pk}/code/", follow=True)
    groups = html(sheet).css_first(".log-in-cards code").text().split()
    key = drawn.call_args.args[0].partition("/class/#")[2]
    assert not any(group in key.upper() for group in ("".join(groups[:2]), "".join(groups[1:])))
    for sent in ({"code": key}, {"scan": key}, {"scan": key, "code": WRONG}):
        assert client.post("/class/", sent).status_code == 400
    assert html(sheet).css_first(".log-in-cards code b").text() == groups[2]
    client.post("/class/", {"scan": key, "code": groups[2].lower()})
    assert name_in(client) == "Ada"


def test_ten_wrong_endings_stop_the_scan_for_good_but_lock_nobody_out(rate_limits, wait, school):
    _, ada, ben = school
    for _ in range(10):
        assert scan(Client(), ada, WRONG).status_code == 400
    wait(days=30)
    assert "Type the whole code" in text(scan(Client(), ada, ada.code[-3:]))
    assert scan(Client(), ben, ben.code[-3:]).status_code == 302
    assert scan(Client(), ada, ada.code).status_code == 302
    assert scan(Client(), ada, ada.code[-3:]).status_code == 302


def test_one_cards_scan_does_not_open_with_anothers_ending(school):
    _, ada, ben = school
    mixed = scan_key(ada.code)[:16] + scan_key(ben.code)[16:]
    with refused("bad_ending"):
        find_pupil_by_code(ben.code[-3:], scan=mixed, address=ADDRESS)


@pytest.mark.parametrize("key", ["%", "é" * 24, "0" * 24, "a" * 5000], ids=len)
def test_a_scan_of_something_else_is_refused(school, key):
    with refused("bad_code"):
        find_pupil_by_code("BCD", scan=key, address=ADDRESS)


def test_a_replaced_cards_scan_says_so(client, mia, school):
    club, ada, _ = school
    replace_codes(club, by=mia, pupil_ids=[ada.pk])
    assert "That card no longer works" in text(scan(client, ada, ada.code[-3:]))


def test_one_child_who_keeps_mistyping_leaves_the_class_its_tries(rate_limits, client, school):
    client.get("/class/")
    replies = [client.post("/class/", {"code": "BCDBCDBCD"}).status_code for _ in range(201)]
    assert replies == [400] * 20 + [429] * 181
    assert Client().post("/class/", {"code": school[2].code}).status_code == 302


def test_no_page_repeats_a_code(client, client_of, noor, school):
    code = school[1].code
    assert code[:8] not in client.post("/class/", {"code": code[:8] + "0"}).text
    assert code not in client_of(noor).post("/class/", {"code": code}).text


@pytest.mark.parametrize("meanwhile", ["nothing", "cancel", "time", "new card"])
def test_the_question_about_someone_elses_account_stays_open_only_briefly(
    client_of, wait, mia, noor, school, meanwhile
):
    (club, ada, _), shared = school, client_of(noor)
    shared.post("/class/", {"code": ada.code})
    if meanwhile == "cancel":
        shared.post("/class/", {"cancel": ""})
    elif meanwhile == "time":
        wait(minutes=3)
    elif meanwhile == "new card":
        replace_codes(club, by=mia, pupil_ids=[ada.pk])
    shared.post("/class/", {"anyway": ""})
    assert name_in(shared) == ("Ada" if meanwhile == "nothing" else "Noor")


@pytest.mark.parametrize("step", ["removed", "class deleted", "new card"])
def test_a_card_that_is_withdrawn_as_it_is_read_is_a_bad_code(client_of, mia, noor, school, step):
    (club, ada, _), shared, find = school, client_of(noor), find_pupil_by_code

    def find_and_withdraw(*args, **kwargs):
        pupil = find(*args, **kwargs)
        if step == "removed":
            remove_member(club, by=mia, member=ada)
        elif step == "class deleted":
            delete_club(club, by=mia)
        else:
            replace_codes(club, by=mia, pupil_ids=[ada.pk])
        return pupil

    with mock.patch("games.clubs.api.find_pupil_by_code", find_and_withdraw):
        reply = shared.post("/api/v1/pupil-sessions/", {"code": ada.code}, "application/json")
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_code")
    assert name_in(shared) == "Noor"


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ("removed", "You are no longer in this class"),
        ("class deleted", "You are no longer in this class"),
        ("new card", "You have been logged out"),
        ("time", "You have been logged out"),
    ],
)
def test_a_pupil_whose_room_has_gone_is_told_why(client, wait, committing, mia, school, step, told):
    club, ada, _ = school
    client.post("/class/", {"code": ada.code})
    with committing():
        if step == "removed":
            remove_member(club, by=mia, member=ada)
        elif step == "class deleted":
            delete_club(club, by=mia)
        elif step == "new card":
            replace_codes(club, by=mia, pupil_ids=[ada.pk])
        else:
            wait(hours=13)
    page = client.get(club.room.get_absolute_url())
    assert page.status_code == 404
    assert told in text(page)
    assert "no room with that code" not in text(page)


def test_a_visitor_who_never_logged_in_is_not_told_that_they_were_logged_out(db, client):
    client.session.save()
    assert "no room with that code" in text(client.get("/rooms/BCDFGHJK/"))
