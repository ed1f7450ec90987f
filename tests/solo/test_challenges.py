import pytest
from django.utils import timezone

from accounts.actions import delete_account, merge_guest
from games.core.actions import claims
from games.core.actions.games import end_game, restart_game
from games.core.actions.seats import leave_room
from games.models import Challenge, Verdict
from games.moderation.actions.rooms import rule_on_result
from games.solo.actions import play_daily, take_up_challenge, try_deck
from tests.support.pages import html, query_counts, text
from tests.support.playing import (
    ADDRESS,
    any_set,
    claim,
    connected,
    figures,
    fresh,
    guest,
    open_room,
    play_out,
    race,
    result_of,
    start,
    view_of,
)
from tests.support.racing import short_deck


@pytest.fixture
def challenge(wait, mia):
    """Two Sets in 0:20.0."""
    return result_of(race(wait, open_room(mia), mia, mia, seconds=10), mia).challenge


def take_up(challenge, user):
    return connected(take_up_challenge(by=user, challenge=challenge, address=ADDRESS))


def finish(wait, room, user, seconds):
    wait(seconds=seconds)
    return play_out(room, user)


def table(client, challenge):
    rows = html(client.get(challenge.get_absolute_url())).css("#first-tries tbody tr")
    return [" ".join(row.text(separator=" ").split()) for row in rows]


def test_the_page_and_its_preview_say_the_time_and_spoil_nothing(client, challenge):
    response = client.get(challenge.get_absolute_url())
    title = html(response).css_first('[property="og:title"]').attributes["content"]
    assert title == "Beat my 0:20.0"
    assert challenge.result.game.slug not in response.text
    assert not html(response).css("main [data-ink]")


def test_a_friend_plays_the_deck_against_a_ghost_and_gets_a_verdict(
    wait, client_of, challenge, ben
):
    room = take_up(challenge, ben)
    assert room.game.deck == challenge.result.game.deck
    assert view_of(room).solo.target == ((10_000, 20_000), "Mia", True)

    finish(wait, room, ben, 15)

    said = text(client_of(ben).get(room.get_absolute_url()))
    assert all(words in said for words in ("You beat Mia", "5.0 s faster", "You are 1st"))
    assert figures(ben).best_ms is None


def test_the_table_has_first_tries_and_marks_who_knew_the_deck(
    wait, client, challenge, ada, ben, cy, noor
):
    finish(wait, take_up(challenge, ada), ada, 30)
    finish(wait, take_up(challenge, ada), ada, 2)
    restart_game(code=(room := take_up(challenge, ben)).code, by=ben)
    assert finish(wait, room, ben, 3).deck == challenge.result.game.deck
    connected(try_deck(by=cy, game=challenge.result.game, address=ADDRESS))
    finish(wait, take_up(challenge, cy), cy, 4)
    room = take_up(challenge, noor)
    claims.claim(code=room.code, by=noor, cards=any_set(room), by_program=True)

    assert table(client, challenge) == [
        "1 Cy Played it before 0:04.0",
        "2 Mia Challenger 0:20.0",
        "3 Ada 0:30.0",
        "– Ben Restarted",
    ]


def test_two_clicks_make_one_try_and_an_unseen_one_is_none(wait, client, challenge, ben):
    rooms = {take_up_challenge(by=ben, challenge=challenge, address=ADDRESS) for _ in "12"}
    [room] = rooms
    leave_room(code=room.code, by=ben)
    assert table(client, challenge) == ["1 Mia Challenger 0:20.0"]


def test_logging_in_keeps_the_earlier_of_two_tries(wait, client, challenge, ada, ben, mia, noor):
    finish(wait, take_up(challenge, ada), ada, 40)
    finish(wait, take_up(challenge, noor), noor, 5)
    finish(wait, take_up(challenge, ben), ben, 6)
    merge_guest(guest=ada, account=noor)
    merge_guest(guest=ben, account=mia)
    assert table(client, challenge) == ["1 Mia Challenger 0:20.0", "2 Noor 0:40.0"]


def test_voiding_or_deleting_takes_a_line_out_or_withdraws_the_challenge(
    wait, client, challenge, ada, ben, mia, val
):
    voided = finish(wait, take_up(challenge, ada), ada, 3)
    finish(wait, take_up(challenge, ben), ben, 4)
    rule_on_result(result_of(voided, ada), by=val, verdict=Verdict.VOID)
    delete_account(by=ben)
    assert len(table(client, challenge)) == 1

    address = challenge.get_absolute_url()
    rule_on_result(challenge.result, by=val, verdict=Verdict.VOID)
    assert (client.get(address).status_code, client.post(f"{address}play/").status_code) == (
        404,
        404,
    )
    rule_on_result(challenge.result, by=val, verdict=Verdict.FAIR)
    assert client.get(address).status_code == 200
    delete_account(by=mia)
    assert client.get(address).status_code == 404


def test_only_a_fair_completed_solo_game_gives_a_challenge(wait, client_of, mia, noor):
    daily = connected(play_daily(by=mia, day=timezone.localdate(), address=ADDRESS))
    held = play_out(start(open_room(mia), short_deck(6), only=True), mia)
    by_program = start(open_room(mia), short_deck(1), only=True)
    claims.claim(code=by_program.code, by=mia, cards=any_set(by_program), by_program=True)
    claim(early := start(open_room(mia)), mia)
    end_game(code=early.code, by=mia)
    group = race(wait, open_room(mia, noor), mia)
    for _ in range(6):
        wait(seconds=5)
        claim(daily, mia)

    for game in (held, group, *(fresh(room).game for room in (daily, by_program, early))):
        assert client_of(mia).post(f"/games/{game.slug}/challenge/").status_code == 403
    assert not Challenge.objects.exists()

    wait(days=1)
    made = client_of(mia).post(f"/games/{daily.game.slug}/challenge/")
    assert client_of(noor).post(f"{made.url}play/", follow=True).status_code == 200


def ending(client, room):
    return text(client.get(room.get_absolute_url()), "#results header")


@pytest.mark.parametrize("seconds", [15, 25])
def test_a_challenger_who_tries_again_is_not_their_own_rival(
    wait, client_of, challenge, mia, seconds
):
    finish(wait, room := take_up(challenge, mia), mia, seconds)
    assert ending(client_of(mia), room) == (
        f"Deck cleared! 0:{seconds}.0 Only your first try counts. You are 1st, with 0:20.0."
    )


@pytest.mark.parametrize(("first", "second", "place"), [(30, 5, "2nd"), (5, 30, "1st")])
def test_a_second_try_neither_wins_nor_loses(wait, client_of, challenge, ben, first, second, place):
    finish(wait, take_up(challenge, ben), ben, first)
    finish(wait, room := take_up(challenge, ben), ben, second)
    said = ending(client_of(ben), room)
    assert "Mia" not in said
    assert f"You are {place}, with 0:{first:02}.0." in said


def costs(client, room, step, agreed=""):
    path = f"{room.get_absolute_url()}{step}/"
    reply = client.post(path, {"agreed": agreed}, headers={"HX-Request": "true"})
    return [each.attributes["data-cost"] for each in html(reply).css("[data-cost]")]


@pytest.mark.parametrize("step", ["restart", "end", "leave"])
def test_giving_up_the_first_try_asks_first(client_of, challenge, ben, step):
    claim(room := take_up(challenge, ben), ben)
    assert costs(client_of(ben), room, step) == ["challenge_try"]
    assert table(client_of(ben), challenge)[1].endswith("Ben Playing")

    assert costs(client_of(ben), room, step, agreed="challenge_try") == []
    assert not table(client_of(ben), challenge)[1].endswith("Playing")


def test_a_later_try_restarts_with_no_question(wait, client_of, challenge, ben):
    finish(wait, take_up(challenge, ben), ben, 30)
    room = take_up(challenge, ben)
    assert costs(client_of(ben), room, "restart") == []
    assert fresh(room).game_id != room.game_id


def test_a_quick_game_after_a_restart_beats_nobody(wait, client_of, challenge, ben):
    claim(room := take_up(challenge, ben), ben)
    restart_game(code=room.code, by=ben)
    finish(wait, room, ben, 5)
    assert ending(client_of(ben), room) == (
        "Deck cleared! 0:05.0 Only your first try counts. You didn’t finish your first try."
    )
    assert not html(client_of(ben).get(room.get_absolute_url())).css(".confetti")


def test_logging_in_marks_a_deck_that_the_account_had_played(
    wait, client, challenge, ada, ben, noor, omar
):
    connected(try_deck(by=noor, game=challenge.result.game, address=ADDRESS))
    finish(wait, take_up(challenge, ada), ada, 4)
    finish(wait, take_up(challenge, ben), ben, 5)
    connected(try_deck(by=omar, game=challenge.result.game, address=ADDRESS))
    merge_guest(guest=ada, account=noor)
    merge_guest(guest=ben, account=omar)
    assert table(client, challenge)[:2] == ["1 Noor Played it before 0:04.0", "2 Omar 0:05.0"]


def own_challenges(client, path):
    rows = html(client.get(path)).css("#own-challenges tr")
    return [" ".join(row.text().split()) for row in rows]


def test_a_challenger_alone_sees_who_has_beaten_them(wait, client_of, challenge, mia, ada, ben, cy):
    client, profile = client_of(mia), "/players/Mia/"
    assert own_challenges(client, profile) == ["Normal, 0:20.0 Nobody has tried it yet."]
    finish(wait, take_up(challenge, ada), ada, 20)
    finish(wait, take_up(challenge, ada), ada, 3)
    assert own_challenges(client, profile) == ["Normal, 0:20.0 Unbeaten"]
    finish(wait, take_up(challenge, ben), ben, 15)
    finish(wait, take_up(challenge, cy), cy, 10)
    assert own_challenges(client, profile) == ["Normal, 0:20.0 Beaten by Cy, Ben"]
    link = html(client.get(profile)).css_first("#own-challenges a")
    assert link.attributes["href"] == challenge.get_absolute_url()
    assert own_challenges(client_of(ben), profile) == []


def test_of_the_challenges_that_nobody_has_tried_only_the_latest_is_listed(
    wait, client_of, challenge, mia, ben
):
    finish(wait, take_up(challenge, ben), ben, 15)
    for seconds in (7, 8):
        race(wait, open_room(mia), mia, seconds=seconds)
    assert own_challenges(client_of(mia), "/players/Mia/") == [
        "Normal, 0:08.0 Nobody has tried it yet.",
        "Normal, 0:20.0 Beaten by Ben",
    ]


def test_the_home_page_lists_a_challenge_once_someone_has_tried_it(
    wait, client_of, challenge, mia, ben
):
    assert own_challenges(client_of(mia), "/") == []
    finish(wait, take_up(challenge, ben), ben, 15)
    assert own_challenges(client_of(mia), "/") == ["Normal, 0:20.0 Beaten by Ben"]
    assert own_challenges(client_of(ben), "/") == []


def test_voided_results_leave_a_challengers_list(wait, client_of, challenge, mia, ada, ben, val):
    voided = finish(wait, take_up(challenge, ada), ada, 3)
    finish(wait, take_up(challenge, ben), ben, 30)
    rule_on_result(result_of(voided, ada), by=val, verdict=Verdict.VOID)
    assert own_challenges(client_of(mia), "/players/Mia/") == ["Normal, 0:20.0 Unbeaten"]
    rule_on_result(challenge.result, by=val, verdict=Verdict.VOID)
    assert own_challenges(client_of(mia), "/players/Mia/") == []


def test_more_challenges_and_rivals_cost_no_more_queries(wait, client_of, challenge, mia, ben):
    finish(wait, take_up(challenge, ben), ben, 25)
    client, paths = client_of(mia), ["/", "/players/Mia/"]
    before = query_counts(client, paths)
    newer = result_of(race(wait, open_room(mia), mia, seconds=30), mia).challenge
    for seconds, name in enumerate(("Dee", "Eli", "Fay", "Gus"), start=5):
        finish(wait, take_up(newer, rival := guest(name)), rival, seconds)
    assert query_counts(client, paths) == before
    assert own_challenges(client, paths[1]) == [
        "Normal, 0:30.0 Beaten by Dee, Eli, Fay and others",
        "Normal, 0:20.0 Unbeaten",
    ]
