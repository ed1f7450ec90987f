"""Sprints: which games count, how they rank, and the loop of playing one after another."""

from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.utils import timezone

from accounts.actions import delete_account, merge_guest
from games.core.actions.games import end_game, restart_game
from games.core.actions.presence import catch_up
from games.core.actions.rooms import play_solo
from games.core.actions.seats import join_room, leave_room
from games.models import (
    BeatenChallenge,
    Challenge,
    Game,
    Move,
    Period,
    Room,
    Standing,
    Statistics,
    Verdict,
)
from games.moderation.actions.rooms import rule_on_result
from games.solo.actions import take_up_challenge, try_deck
from tests.support.clubs import make_class
from tests.support.pages import html, text
from tests.support.playing import (
    ADDRESS,
    connected,
    figures,
    fresh,
    guest,
    member,
    moderator,
    open_room,
    race,
    result_of,
    see,
    view_of,
)
from tests.support.racing import score, start_race


def sprint(wait, player, *seconds, deck=8):
    """Find a Set at each of these seconds. A deck of only so many Sets is cleared."""
    return run_out(wait, start_race(player, sets=deck, time_limit=60), player, *seconds)


def run_out(wait, room, player, *seconds):
    for before, second in zip((0, *seconds), seconds, strict=False):
        wait(seconds=second - before)
        score(room, player)
    if fresh(room).is_playing:
        wait(seconds=fresh(room).time_limit)
        catch_up(code=room.code)
    return fresh(room).game


def board(api, period="all"):
    rows = api().ok("get", f"leaderboards/?kind=sprint&period={period}")["results"]
    return [(row["name"], row["value"], row["finish_ms"]) for row in rows]


def best_sprint(api, player):
    return api().ok("get", f"players/{player}/")["statistics"][0]["best_sprint"]


def board_from_moves():
    """Worked out from the decks and the moves alone."""
    lines = []
    for game in Game.objects.all():
        if moves := list(Move.objects.filter(board__game=game).order_by("number")):
            is_cleared, ms = 3 * len(moves) == len(game.deck), moves[-1].ms
            key = (0, ms) if is_cleared else (1, -len(moves), ms)
            name = moves[0].participant.user.username
            lines.append((key, (name, len(moves), ms if is_cleared else None)))
    bests = {}
    for _, line in sorted(lines):
        bests.setdefault(line[0], line)
    return list(bests.values())


def test_clearers_rank_by_time_and_the_rest_by_sets_and_who_got_there_sooner(wait, api, mia, noor):
    omar, pia, ravi = member("Omar"), member("Pia"), member("Ravi")
    sprint(wait, mia, 5, 20, 50)
    sprint(wait, mia, 5, 10)
    sprint(wait, noor, 9, 30, 40)
    sprint(wait, omar, 5, 12, 30, 59)
    sprint(wait, pia, 5, 9, 14, 30, 44, 50)
    sprint(wait, pia, 5, 20, 58, deck=3)
    sprint(wait, ravi, 5, 57, deck=2)
    expected = [
        *(("Ravi", 2, 57_000), ("Pia", 3, 58_000)),
        *(("Omar", 4, None), ("Noor", 3, None), ("Mia", 3, None)),
    ]
    assert board_from_moves() == expected
    for period in Period.values:
        assert board(api, period) == expected
    bests = [best_sprint(api, name) for name, *_ in expected]
    assert [(best["sets"], best["finish_ms"]) for best in bests] == [row[1:] for row in expected]

    call_command("rebuild_statistics", stdout=StringIO())
    assert board(api) == expected
    assert [best_sprint(api, name) for name, *_ in expected] == bests


def test_the_upgrade_ranks_the_sprints_that_were_stored_before(wait, api, mia, noor):
    sprint(wait, mia, 5, 10)
    run_out(wait, start_race(mia, sets=8, time_limit=61), mia, 5, 10, 15)
    room = start_race(mia, noor, sets=8, time_limit=60)
    leave_room(code=room.code, by=noor)
    run_out(wait, room, mia, 5, 10, 15, 20)
    running = start_race(noor, time_limit=60)
    Game.objects.update(is_sprint=False)
    Statistics.objects.update(best_sprint=None)
    Standing.objects.filter(kind="sprint").delete()

    migration = import_module("games.migrations.0022_sprints")
    migration.mark_sprints(apps, None)
    migration.rank_sprints(apps, None)

    run_out(wait, running, noor, 5)
    assert board(api) == [("Mia", 2, None), ("Noor", 1, None)]
    assert best_sprint(api, mia)["sets"] == 2


def test_a_new_day_has_a_new_best(wait, api, mia):
    sprint(wait, mia, 5, 10, 15)
    wait(days=1)
    assert board(api, "day") == []
    sprint(wait, mia, 5)
    assert (board(api, "day"), board(api)) == ([("Mia", 1, None)], [("Mia", 3, None)])


def test_a_personal_best_takes_more_sets_or_the_same_sooner(wait, mia):
    tries = [(), (10, 20), (10, 20), (10, 19), (5,), (10, 20, 59)]
    results = [result_of(sprint(wait, mia, *seconds), mia) for seconds in tries]
    assert [each.is_personal_best for each in results] == [False, True, False, True, False, True]
    assert [each.best_before_sets for each in results] == [None, None, 2, 2, 2, 2]


def test_a_sprint_with_no_set_is_listed_nowhere(wait, api, mia):
    assert sprint(wait, mia).is_completed
    assert (board(api), best_sprint(api, mia)) == ([], None)


@pytest.mark.parametrize("time_limit", [59, 61, 300])
def test_a_race_alone_with_another_limit_is_no_sprint(wait, api, mia, time_limit):
    run_out(wait, start_race(mia, time_limit=time_limit), mia, 5)
    assert (board(api), best_sprint(api, mia)) == ([], None)


@pytest.mark.parametrize("is_late", [False, True])
def test_a_race_that_another_was_dealt_into_is_no_sprint_though_they_left(
    wait, api, mia, noor, is_late
):
    room = start_race(mia, *([] if is_late else [noor]), time_limit=60)
    join_room(code=room.code, by=noor)
    see(room, noor)
    leave_room(code=room.code, by=noor)
    assert run_out(wait, room, mia, 5).player_count == 1
    assert (board(api), best_sprint(api, mia)) == ([], None)


def test_a_sprint_with_hints_is_not_ranked(wait, api, mia):
    run_out(wait, start_race(mia, time_limit=60, is_practice=True), mia, 5)
    assert (board(api), best_sprint(api, mia)) == ([], None)


def test_sprints_leave_solo_times_and_averages_alone(wait, api, mia):
    race(wait, open_room(mia), mia, mia, seconds=20)
    sprint(wait, mia, 3, 6, deck=2)
    room = start_race(mia, time_limit=60)
    for give_up in restart_game, end_game:
        wait(seconds=5)
        score(room, mia)
        give_up(code=room.code, by=mia)
    assert [time.ms for time in figures(mia).solo_times] == [40_000]
    assert figures(mia).best_ms == 40_000
    assert api().ok("get", "leaderboards/?kind=time")["results"][0]["value"] == 40_000
    assert board(api) == [("Mia", 2, 6000)]


@pytest.mark.parametrize("step", [None, restart_game, end_game, leave_room])
def test_a_sprint_ends_at_its_60th_second_however_late_that_is_noticed(wait, api, mia, step):
    room = start_race(mia, time_limit=60)
    wait(seconds=5)
    score(room, mia)
    wait(hours=2)
    if step:
        step(code=room.code, by=mia)
    catch_up(code=room.code)
    assert fresh(room).game.duration_ms == 60_000
    assert board(api) == [("Mia", 1, None)]


def test_a_held_sprint_counts_once_it_is_cleared_and_not_when_it_is_voided(wait, api, mia):
    sprint(wait, mia, 5, 10)
    result, mod = result_of(sprint(wait, mia, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6), mia), moderator("Mo")
    assert (result.verdict, board(api)) == (Verdict.HELD, [("Mia", 2, None)])
    for verdict, sets in (Verdict.FAIR, 6), (Verdict.VOID, 2):
        rule_on_result(result, by=mod, verdict=verdict)
        assert (board(api), best_sprint(api, mia)["sets"]) == ([("Mia", sets, None)], sets)


def test_a_guest_has_a_best_but_is_not_listed(wait, api):
    ada = guest("Ada")
    game = sprint(wait, ada, 5)
    assert best_sprint(api, ada) == {"sets": 1, "finish_ms": None, "game": game.slug}
    assert board(api) == []


def test_the_leaderboard_and_the_profile_show_sprints(wait, client, mia, noor):
    assert "No sprints yet." in client.get("/leaderboards/?kind=sprint").text
    sprint(wait, mia, 5, 10, 15)
    sprint(wait, noor, 5, 42, deck=2)
    page = client.get("/leaderboards/?kind=sprint").text
    assert page.index("Cleared in 0:42.0") < page.index("3 Sets")
    assert "3 Sets</a>" in client.get(mia.get_absolute_url()).text
    assert "3 Sets" in text(client.get(mia.get_absolute_url()), "#history")


def test_an_ending_leads_to_its_leaderboards_and_those_to_another_sprint(wait, client_of, mia):
    browser, game = client_of(mia), sprint(wait, mia, 5, 10, 15)
    places = html(browser.get(game.room.get_absolute_url())).css("#results .facts a")
    pages = [browser.get(link.attributes["href"]) for link in places]
    assert [text(page, "#period [selected]") for page in pages] == ["Today", "All time"]
    assert [text(page, "tbody") for page in pages] == ["1 Mia 3 Sets"] * 2
    form = html(pages[0]).css_first("#leaderboard form[method=post]")
    fields = {
        each.attributes["name"]: each.attributes.get("value", "") for each in form.css("[name]")
    }
    code = browser.post(form.attributes["action"], fields).url.split("/")[-2]
    assert connected(Room.objects.get(code=code)).game.is_sprint


def ending(client_of, game, player):
    return text(client_of(player).get(game.room.get_absolute_url()), "#results")


def try_challenge(wait, challenge, player, *seconds):
    room = connected(take_up_challenge(by=player, challenge=challenge, address=ADDRESS))
    return run_out(wait, room, player, *seconds)


def test_one_click_deals_a_sprint_whose_minute_starts_when_its_page_connects(wait, client_of, mia):
    address = client_of(mia).post("/solo/", {"mode": "junior", "sprint": ""}).url
    room = Room.objects.get()
    assert address == room.get_absolute_url()
    wait(seconds=4)
    game = connected(room).game
    assert (game.is_sprint, game.mode) == (True, "junior")
    assert game.ends_at == timezone.now() + timedelta(seconds=60)


def test_a_restart_deals_a_new_minute_against_the_best_sprint(wait, api, mia):
    race(wait, open_room(mia), mia)
    sprint(wait, mia, 7, 21)
    room = connected(play_solo(by=mia, mode="normal", address=ADDRESS, is_sprint=True))
    for _ in range(3):
        wait(seconds=5)
        score(room, mia)
    restart_game(code=room.code, by=mia)
    assert view_of(room).game.ends_at == timezone.now() + timedelta(seconds=60)
    assert view_of(room).solo.target.splits == (7000, 21_000)
    assert board(api) == [("Mia", 2, None)]


def test_a_friend_who_arrives_mid_sprint_waits_for_the_next_game(wait, api, mia, noor):
    room = connected(play_solo(by=mia, mode="normal", address=ADDRESS, is_sprint=True))
    join_room(code=room.code, by=noor)
    see(room, noor)
    run_out(wait, room, mia, 5)
    assert board(api) == [("Mia", 1, None)]


def test_the_ending_compares_a_sprint_with_the_best(wait, client_of, mia):
    for seconds, words in [
        ((), "Time’s up! 0 Sets Play again"),
        ((9,), "Personal best! 1 Set That is your sprint to beat in Normal. Today 1st"),
        ((9, 20, 30), "Personal best! 3 Sets 2 more than your old best, 1 Set"),
        ((9, 20), "Time’s up! 2 Sets 1 short of your best, 3 Sets"),
        ((9, 20, 31), "Time’s up! 3 Sets As many as your best, but no sooner"),
        ((9, 20, 29), "Personal best! 3 Sets As many as your old best, and sooner"),
        ((9, 20, 29, 50), "0:50.0 You cleared the deck! Your old best was 3 Sets."),
        ((9, 20, 29, 45), "Personal best! 0:45.0 5.0 s faster than your old best, 0:50.0"),
        ((9, 20), "2 Sets Your best sprint cleared the deck in 0:45.0."),
    ]:
        game = sprint(wait, mia, *seconds, deck=4)
        assert words in ending(client_of, game, mia)
    listed = html(client_of(mia).get(game.room.get_absolute_url())).css("#times li")
    assert [each.text() for each in listed][:4] == ["2 Sets", "0:45.0", "0:50.0", "3 Sets"]


def test_a_guest_sees_the_place_that_logging_in_then_gives_them(wait, api, client_of, mia, noor):
    sprint(wait, mia, 5, 10, 15)
    sprint(wait, noor, 5)
    game = sprint(wait, ada := guest("Ada"), 5, 10)
    assert "Today 2nd All time 2nd Sign up" in ending(client_of, game, ada)
    merge_guest(guest=ada, account=noor)
    assert board(api) == [("Mia", 3, None), ("Noor", 2, None)]
    assert best_sprint(api, noor)["game"] == game.slug


def test_a_deleted_account_leaves_the_leaderboard(wait, api, mia):
    sprint(wait, mia, 5)
    delete_account(by=mia)
    assert board(api) == []


def test_a_pupil_has_a_best_sprint_that_nobody_outside_sees(wait, api, client_of, mia):
    _, pupil = make_class(mia, "Ada")
    words = ending(client_of, sprint(wait, pupil, 5, 10), pupil)
    assert "Personal best! 2 Sets" in words
    assert not any(word in words for word in ("Share", "All time"))
    assert (board(api), Challenge.objects.count()) == ([], 0)


def test_a_challenge_gives_the_same_minute_and_is_ranked_as_a_race(
    wait, api, client, client_of, mia
):
    challenge = result_of(sprint(wait, mia, 10, 30, deck=4), mia).challenge
    tries = {
        "Fewer": ((5,), "Mia wins this one 1 Set The score to beat: 2 Sets You are 2nd"),
        "Later": ((5, 31), "Mia wins this one 2 Sets You both found as many"),
        "Level": ((5, 30), "It’s a tie!"),
        "Sooner": ((5, 29), "You beat Mia"),
        "More": ((5, 40, 55), "You beat Mia"),
        "Nothing": ((), "0 Sets"),
        "Clearer": ((5, 40, 55, 59), "0:59.0 The score to beat: 2 Sets You are 1st"),
    }
    for name, (seconds, words) in tries.items():
        game = try_challenge(wait, challenge, player := guest(name), *seconds)
        assert (game.deck, game.is_sprint) == (challenge.result.game.deck, True)
        assert words in ending(client_of, game, player)
    page = html(client.get(challenge.get_absolute_url()))
    assert page.css_first("h1").text() == "Beat my 2 Sets in 60 seconds"
    rows = [row.text(separator=" ").split() for row in page.css("#first-tries tbody tr")]
    assert [" ".join(row) for row in rows] == [
        *("1 Clearer 0:59.0", "2 More 3 Sets", "3 Sooner 2 Sets", "4 Mia Challenger 2 Sets"),
        *("5 Level 2 Sets", "6 Later 2 Sets", "7 Fewer 1 Set", "8 Nothing 0 Sets"),
    ]
    own = text(client_of(mia).get(mia.get_absolute_url()), "#own-challenges")
    assert own.replace(" ,", ",").endswith("Normal, 2 Sets Beaten by Clearer, More, Sooner")


def test_only_a_better_try_is_news_and_no_try_reaches_the_leaderboard(wait, api, mia, noor, ben):
    challenge = result_of(sprint(wait, mia, 10, 30), mia).challenge
    try_challenge(wait, challenge, ben, 5)
    assert not BeatenChallenge.objects.exists()
    try_challenge(wait, challenge, noor, 5, 10, 15)
    assert BeatenChallenge.objects.get().first_try.user == noor
    assert board(api) == [("Mia", 2, None)]


def test_a_sprints_deck_is_played_again_as_an_unranked_sprint(wait, api, mia):
    room = connected(try_deck(by=mia, game=sprint(wait, mia, 10), address=ADDRESS))
    assert run_out(wait, room, mia, 5, 10).duration_ms == 60_000
    assert board(api) == [("Mia", 1, None)]
