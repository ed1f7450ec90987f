"""Sprints: which games count, and how they rank."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.core.actions.games import end_game, restart_game
from games.core.actions.presence import catch_up
from games.core.actions.seats import join_room, leave_room
from games.models import Game, Move, Period, Verdict
from games.moderation.actions.rooms import rule_on_result
from tests.support.playing import (
    figures,
    fresh,
    guest,
    member,
    moderator,
    open_room,
    race,
    result_of,
    see,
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


def test_a_sprint_ends_at_its_60th_second_however_late_that_is_noticed(wait, api, mia):
    room = start_race(mia, time_limit=60)
    wait(seconds=5)
    score(room, mia)
    wait(hours=2)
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
