"""What counts towards a task, and what the teacher then sees."""

import csv
from datetime import date, datetime, time, timedelta
from importlib import import_module
from itertools import combinations

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.personal_data import personal_data
from games.clubs.actions.clubs import delete_club, set_club_zone
from games.clubs.actions.pupils import add_pupils, erase_pupil
from games.core.actions.games import end_game, start_game
from games.core.actions.practice import set_paused
from games.core.actions.presence import catch_up
from games.core.actions.rebuilding import rebuild_statistics
from games.core.actions.rooms import configure_room, play_solo
from games.homework.actions import change_task, withdraw_task
from games.learn.tutorial import STEPS
from games.models import Club, Participant, PupilWeek, Result, Task, TutorialStep
from games.solo.actions import play_daily
from tests.homework.setting import assign, begin, do, play_alone
from tests.support.api import Api
from tests.support.clubs import gather, make_class
from tests.support.pages import html, query_counts, text
from tests.support.playing import ADDRESS, ONE_TWO_THREE, claim, connected, play_out, race, start
from tests.support.racing import score


def standing(task, teacher):
    rows = Api(teacher).ok("get", f"clubs/{task.club.slug}/homework/{task.pk}/")["pupils"]
    return {row["name"]: (row["done"], row["state"]) for row in rows}


def test_games_count_once_the_task_is_set_however_they_were_started(classroom, mia, wait):
    school, ada, ben = classroom
    play_alone(ada)
    begun_before = connected(play_solo(by=ada, mode="junior", address=ADDRESS))
    wait(seconds=1)
    task = assign(school, mia, "games", mode="junior", count=2)
    play_out(begun_before, ada)
    assert standing(task, mia) == {"Ada": (0, "not_started"), "Ben": (0, "not_started")}
    play_alone(ada)
    assert standing(task, mia)["Ada"] == (1, "partly_done")
    do(task, ada)
    do(task, ada)
    assert standing(task, mia) == {"Ada": (2, "done"), "Ben": (0, "not_started")}
    normal = assign(school, mia, "games")
    configure_room(code=school.room.code, by=mia, format="shared")
    race(wait, gather(school, ada, ben), ada)
    assert standing(normal, mia) == {"Ada": (1, "done"), "Ben": (1, "done")}
    assert standing(task, mia)["Ben"] == (0, "not_started")


def test_a_pause_does_not_make_an_earlier_game_count(classroom, mia, wait):
    school, ada, _ = classroom
    room = connected(play_solo(by=ada, mode="junior", is_practice=True, address=ADDRESS))
    claim(room, ada)
    set_paused(code=room.code, by=ada, is_paused=True)
    wait(seconds=5)
    task = assign(school, mia, "games", mode="junior")
    wait(seconds=5)
    set_paused(code=room.code, by=ada, is_paused=False)
    assert play_out(room, ada).is_completed
    assert standing(task, mia)["Ada"] == (0, "not_started")


def test_arriving_for_the_end_of_a_class_game_is_not_finishing_it(classroom, mia):
    school, ada, ben = classroom
    task = assign(school, mia, "games")
    configure_room(code=school.room.code, by=mia, format="shared")
    start(gather(school, ada), ONE_TWO_THREE, only=True)
    assert play_out(gather(school, ben), ada).player_count == 2
    assert standing(task, mia) == {"Ada": (1, "done"), "Ben": (0, "not_started")}


def test_a_class_race_counts_only_for_those_who_find_a_set(classroom, mia, wait):
    school, ada, ben = classroom
    task = assign(school, mia, "games")
    score(room := start(gather(school, ada, ben)), ada)
    wait(seconds=room.time_limit)
    catch_up(code=room.code)
    assert standing(task, mia) == {"Ada": (1, "done"), "Ben": (0, "not_started")}


def test_start_goes_back_to_a_game_that_will_count(classroom, mia):
    school, ada, _ = classroom
    too_early = connected(play_solo(by=ada, mode="junior", address=ADDRESS))
    task = assign(school, mia, "games", mode="junior", count=2)
    claim(room := begin(task, ada), ada)
    assert too_early != room == begin(task, ada)
    assert begin(assign(school, mia, "games"), ada).mode == "normal"
    play_out(room, ada)
    assert begin(task, ada).is_playing


def test_unfinished_voided_chosen_and_programs_games_do_not_count(classroom, mia):
    school, ada, _ = classroom
    task = assign(school, mia, "games", mode="junior", count=5)
    claim(room := begin(task, ada), ada)
    end_game(code=room.code, by=ada)
    start_game(code=room.code, by=ada, deck=list(room.rules.deck[:3]))
    assert play_out(room, ada).is_completed
    Result.objects.filter(participant__game=play_alone(ada)).update(verdict="void")
    Participant.objects.filter(game=play_alone(ada)).update(is_program=True)
    assert standing(task, mia)["Ada"] == (0, "not_started")


def test_the_daily_counts_once_a_day_and_old_puzzles_never(classroom, mia, wait, client):
    school, ada, _ = classroom
    task, games = assign(school, mia, "daily", count=2), assign(school, mia, "games", mode="puzzle")
    do(task, ada)
    do(task, ada)
    old = play_daily(by=ada, day=ada.today - timedelta(days=3), address=ADDRESS)
    play_out(connected(old), ada)
    assert standing(task, mia)["Ada"] == (1, "partly_done")
    client.force_login(ada)
    assert "Come back tomorrow" in text(client.get("/"))
    wait(days=1)
    do(task, ada)
    assert standing(task, mia)["Ada"] == (2, "done")
    assert standing(games, mia)["Ada"] == (0, "not_started")


def test_a_task_is_late_from_midnight_in_the_zone_that_the_class_has_now(classroom, mia, wait):
    school, ada, _ = classroom
    set_club_zone(school, by=mia, name="Asia/Tokyo")
    task = assign(school, mia, "games", mode="junior", days=1)
    last_second = datetime.combine(task.due_on, time(23, 59, 59), school.zone)
    wait(seconds=(last_second - timezone.now()).total_seconds())
    assert standing(task, mia)["Ben"] == (0, "not_started")
    wait(seconds=1)
    do(task, ada)
    add_pupils(school, by=mia, typed_names=["Cy"])
    assert standing(task, mia) == {
        "Ada": (1, "done_late"),
        "Ben": (0, "late"),
        "Cy": (0, "excused"),
    }
    set_club_zone(school, by=mia, name="Europe/London")
    assert [state for _, state in standing(task, mia).values()] == ["done", *["not_started"] * 2]


@pytest.mark.parametrize(
    ("zone", "due_on", "deadline"),
    [
        ("Europe/London", "2027-03-28", "2027-03-28T23:00Z"),  # A day of 23 hours.
        ("America/Havana", "2027-03-13", "2027-03-14T05:00Z"),  # Midnight is skipped.
        ("America/Havana", "2027-11-06", "2027-11-07T04:00Z"),  # Midnight comes twice.
    ],
)
def test_a_due_date_ends_on_time_when_the_clocks_change(zone, due_on, deadline):
    task = Task(club=Club(time_zone=zone), due_on=date.fromisoformat(due_on))
    assert task.deadline == datetime.fromisoformat(deadline)


def test_a_changed_task_keeps_the_work_that_was_done(classroom, mia, wait):
    school, ada, _ = classroom
    do(task := assign(school, mia, "games", mode="junior", count=3), ada)
    wait(hours=1)
    change_task(task, by=mia, count=1)
    assert standing(task, mia)["Ada"] == (1, "done")
    change_task(task, by=mia, mode="normal")
    assert standing(task, mia)["Ada"] == (0, "not_started")


def solve_step(client, number):
    cards = STEPS[number - 1].cards
    sets = [
        trio
        for trio in combinations(range(len(cards)), 3)
        if all(sum(int(cards[place][digit]) for place in trio) % 3 == 0 for digit in range(4))
    ]
    places = " ".join(str(p) for trio in sets[: STEPS[number - 1].sets_to_find] for p in trio)
    response = client.post("/learn/tutorial/solved/", {"step": number, "places": places})
    assert response["Location"] == f"/learn/tutorial/?step={number + 1}"


def test_the_tutorial_is_finished_only_when_every_step_is_solved(classroom, mia, client):
    school, ada, _ = classroom
    client.force_login(ada)
    solve_step(client, 2)
    task = assign(school, mia, "tutorial")
    for number in (1, 1, 3, 4, 5, 6):
        solve_step(client, number)
    for places in ("", "0 1 2", "0 0 0", "0 2 9", "x"):
        sent = {"step": 2, "places": places}
        assert client.post("/learn/tutorial/solved/", sent).status_code == 400
    assert "5/6" in text(client.get("/learn/tutorial/?step=7"))
    assert standing(task, mia)["Ada"] == (0, "partly_done")
    assert client.post(f"{task.get_absolute_url()}start/")["Location"].endswith("?step=2")
    solve_step(client, 2)
    assert standing(task, mia)["Ada"] == (1, "done")
    assert len(personal_data(ada)["tutorial_steps"]) == 6


def test_solving_steps_cannot_hold_up_the_class_room(classroom, client, rate_limits):
    _, ada, _ = classroom
    client.force_login(ada)
    sent = {"step": 1, "places": "0 2 4"}
    statuses = [client.post("/learn/tutorial/solved/", sent).status_code for _ in range(61)]
    assert statuses == [302] * 60 + [429]


def test_homework_goes_with_the_pupil_and_with_the_class(classroom, mia, client, committing):
    school, ada, ben = classroom
    task = assign(school, mia, "tutorial")
    for pupil in (ada, ben):
        client.force_login(pupil)
        solve_step(client, 1)
    erase_pupil(school, ada)
    assert list(standing(task, mia)) == ["Ben"]
    assert [step.user for step in TutorialStep.objects.all()] == [ben]
    with committing():
        delete_club(school, by=mia)
    assert not Task.objects.exists()
    assert not TutorialStep.objects.exists()


def test_a_pupil_sees_it_on_logging_in_until_it_is_withdrawn(classroom, mia, client):
    school, ada, _ = classroom
    task = assign(school, mia, "games", mode="junior", count=2)
    room = client.post("/class/", {"code": ada.code}, follow=True)
    assert "Finish 2 games of" in text(room, "#homework")
    asked = {"shown": html(room).css_first("#homework-shown").attributes["value"]}
    assert client.get("/class/homework/", asked).status_code == 204
    change_task(task, by=mia, count=4)
    assert "Finish 4 games of" in text(client.get("/class/homework/", asked), "li")
    withdraw_task(task, by=mia)
    assert not html(client.get("/class/homework/", asked)).css("li")


def test_the_teacher_opens_the_games_and_exports_the_table(classroom, mia, client):
    school, ada, _ = classroom
    game = do(task := assign(school, mia, "deck", mode="junior"), ada)
    client.force_login(mia)
    [link] = html(client.get(task.get_absolute_url())).css("#task-pupils .button")
    assert link.attributes["href"] == game.get_absolute_url()
    assert client.get(game.get_absolute_url()).status_code == 200
    export = client.get(f"/clubs/{school.slug}/homework.csv").content.decode("utf-8-sig")
    rows = [(r["pupil"], r["state"], r["done"]) for r in csv.DictReader(export.splitlines())]
    assert rows == [("Ada", "done", "1"), ("Ben", "not_started", "0")]


def test_100_pupils_and_40_tasks_take_as_many_queries_as_two_and_one(classroom, mia, client):
    small, ada, _ = classroom
    big, *pupils = make_class(mia, *(f"Pupil {number}" for number in range(100)))
    do(assign(small, mia, "deck", mode="junior"), ada)
    kinds = ("deck", "games", "daily", "tutorial") * 10
    tasks = [assign(big, mia, kind, mode="junior") for kind in kinds]
    for task, pupil in zip(tasks[:3], pupils, strict=False):
        do(task, pupil)
    client.force_login(mia)
    for page in ("homework/", "homework.csv"):
        counts = query_counts(client, [f"/clubs/{each.slug}/{page}" for each in (small, big)])
        assert len(set(counts.values())) == 1, counts
    assert len(html(client.get(f"/clubs/{big.slug}/homework/")).css("#homework-table td")) == 4000


@pytest.mark.parametrize("how", ["as it is played", "by a rebuild", "by an upgrade"])
def test_the_daily_is_part_of_a_pupils_week(classroom, how):
    _, ada, _ = classroom
    sets = play_alone(ada).participants.get().points
    without_daily = ada.weeks.get()
    play_out(connected(play_daily(by=ada, address=ADDRESS)), ada)
    if how != "as it is played":
        without_daily.save()
    if how == "by a rebuild":
        rebuild_statistics([ada.pk])
    if how == "by an upgrade":
        import_module("games.migrations.0029_dailies_in_pupils_weeks").add_dailies(apps, None)
    week = PupilWeek.objects.get()
    assert (week.games, week.sets, sum(week.find_counts.values())) == (2, sets + 6, sets + 6)
