import pytest
from django.utils import timezone

from accounts.actions import merge_guest, sign_up
from games import actions
from games.actions import moderation
from games.engine import MODES, deal
from games.models import DailyPuzzle, Standing
from tests.support.pages import html, text
from tests.support.playing import ADDRESS, claim, fresh, refused

pytestmark = pytest.mark.usefixtures("wait")


def begin(user):
    return actions.play_daily(by=user, day=timezone.localdate(), address=ADDRESS)


def solve(wait, user, seconds=5):
    room = begin(user)
    while fresh(room).is_playing:
        wait(seconds=seconds)
        claim(room, user)
    return fresh(room).game


def test_everyone_gets_the_same_twelve_cards_with_six_sets_and_a_new_day_new_ones(
    wait, client, mia, ada
):
    assert "data-ink" not in html(client.get("/daily/")).css_first("main").html
    assert not DailyPuzzle.objects.exists()
    deck = begin(mia).game.deck
    assert begin(ada).game.deck == deck
    assert (len(deck), len(deal(MODES["puzzle"], deck).valid_claims())) == (12, 6)
    wait(hours=12)
    assert begin(mia).game.deck != deck


def test_starting_again_resumes_the_attempt(wait, mia):
    room = begin(mia)
    wait(seconds=40)
    assert begin(mia) == room


def test_only_a_first_attempt_begun_while_registered_is_ranked(wait, client, mia, noor, omar, ada):
    solve(wait, mia, seconds=9)
    solve(wait, mia, seconds=2)
    solve(wait, noor, seconds=8)
    actions.leave_room(code=begin(omar).code, by=omar)
    solve(wait, omar, seconds=2)
    begin(ada)
    sign_up(guest=ada, name="Ada", password="x", email="", address=ADDRESS)
    solve(wait, ada, seconds=2)
    assert text(client.get("/daily/"), "#leaders tbody") == "1 Noor 0:48.0 2 Mia 0:54.0"
    assert not Standing.objects.exists()


def test_a_look_as_a_guest_uses_up_the_accounts_first_attempt(wait, ada, mia):
    solve(wait, ada)
    merge_guest(guest=ada, account=mia)
    assert begin(mia).game.unranked_reason == "replay"


def test_nobody_watches_or_reviews_before_their_own_attempt_or_the_days_end(
    wait, client, client_of, mia, noor, val
):
    room = begin(mia)
    for attempt in (
        lambda: actions.configure_room(code=room.code, by=mia, is_locked=False),
        lambda: moderation.watch_room(room, by=val),
    ):
        with refused("sealed"):
            attempt()
    game = solve(wait, mia)
    begin(noor)
    secrets = [
        game.get_absolute_url(),
        f"/games/{game.slug}/position/",
        f"/api/v1/games/{game.slug}/",
    ]
    for path in [*secrets, room.get_absolute_url(), f"/api/v1/rooms/{room.code}/"]:
        assert (client.get(path).status_code, client_of(noor).get(path).status_code) == (403, 403)
    assert client.post(f"/games/{game.slug}/try/").status_code == 403

    solve(wait, noor)
    assert client_of(noor).get(secrets[0]).status_code == 200
    wait(hours=12)
    assert client.get(secrets[0]).status_code == 200


def test_a_streak_and_a_result_to_share_that_spoils_nothing(wait, client_of, mia):
    for days in (2, 1, 0):
        solve(wait, mia, seconds=12)
        wait(days=days)
    page = client_of(mia).get("/daily/")
    assert text(page, "#streak") == "2-day streak"
    assert (
        text(page, "#share")
        == "Set with Friends, 2031-01-18 🟨🟨🟨🟨🟨🟨 1:12.0 http://testserver/daily/"
    )


def test_the_archive_is_practice_and_tomorrow_is_not_in_it(client_of, mia):
    client = client_of(mia)
    assert client.post("/daily/play/", {"day": "2031-01-14"}).status_code == 302
    assert mia.participations.get().game.unranked_reason == "replay"
    for day, status in [("2031-01-16", 404), ("0001-01-01", 404), ("soon", 400)]:
        assert client.post("/daily/play/", {"day": day}).status_code == status


def test_the_room_stays_shut_after_its_solver_leaves(wait, client_of, mia, noor):
    room = solve(wait, mia).room
    actions.leave_room(code=room.code, by=mia)
    assert client_of(noor).get(f"/api/v1/rooms/{room.code}/").status_code == 403


def test_an_attempt_that_runs_past_midnight_is_not_ranked(wait, client, mia):
    wait(hours=11, minutes=59, seconds=50)
    assert solve(wait, mia).is_completed
    assert not html(client.get("/daily/?day=2031-01-15")).css("#leaders")
