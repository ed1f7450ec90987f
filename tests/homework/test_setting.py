"""Setting, changing and withdrawing a task, by the API and on the pages."""

from datetime import timedelta

import pytest

from games.models import Task
from tests.homework.setting import assign
from tests.support.api import Api
from tests.support.clubs import add_teacher, make_class, make_club
from tests.support.pages import text


def test_a_task_from_its_setting_to_its_withdrawal(classroom, mia):
    school, ada, _ = classroom
    teacher, pupil, at = Api(mia), Api(ada), f"clubs/{school.slug}/homework/"
    plan = {"kind": "games", "due_on": str(school.today), "mode": "junior", "count": 2}
    task = teacher.ok("post", at, **plan)
    assert task.items() >= plan.items()
    assert [each["id"] for each in pupil.ok("get", at)["results"]] == [task["id"]]
    at += f"{task['id']}/"
    [row] = pupil.ok("get", at)["pupils"]
    assert (row["name"], row["done"], row["is_complete"]) == ("Ada", 0, False)
    assert pupil.ok("get", f"rooms/{pupil.ok('post', f'{at}start/')['room']}/")["mode"] == "junior"
    assert teacher.ok("patch", at, count=5).items() >= (plan | {"count": 5}).items()
    assert teacher.error("patch", at, kind="daily") == (400, "different_task")
    assert teacher.call("delete", at).status_code == 204
    assert pupil.error("post", f"{at}start/") == (404, "no_such_task")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("kind", "essay"), ("mode", "chess"), ("count", 0), ("count", 51)),
        *(("due_on", "2020-01-01"), ("due_on", "9999-12-31")),
    ],
)
def test_a_bad_plan_is_refused(classroom, mia, field, value):
    school, *_ = classroom
    plan = {"kind": "games", "due_on": str(school.today), field: value}
    assert Api(mia).error("post", f"clubs/{school.slug}/homework/", **plan) == (400, f"bad_{field}")


def test_only_a_class_has_homework_and_only_so_much(classroom, mia, monkeypatch):
    school, *_ = classroom
    monkeypatch.setattr(Task, "MAX_FOR_A_CLASS", 1)
    assign(school, mia, "daily")
    plan = {"kind": "daily", "due_on": str(school.today)}
    for club, code in ((school, "too_many_tasks"), (make_club(mia), "not_a_class")):
        assert Api(mia).error("post", f"clubs/{club.slug}/homework/", **plan)[1] == code


def test_a_task_outlasts_its_teacher_who_can_no_longer_see_it(classroom, mia, noor, client):
    school, *_ = classroom
    add_teacher(school, mia, noor)
    task = assign(school, noor, "daily")
    client.force_login(mia)
    client.post(f"/clubs/{school.slug}/members/{noor.pk}/remove/")
    assert Api(mia).ok("get", f"clubs/{school.slug}/homework/{task.pk}/")["pupils"]
    for club, code in ((school, "no_such_club"), (make_class(noor)[0], "no_such_task")):
        assert Api(noor).error("get", f"clubs/{club.slug}/homework/{task.pk}/") == (404, code)


def test_the_form_explains_a_refusal_and_changes_an_overdue_task(classroom, mia, client, wait):
    school, *_ = classroom
    client.force_login(mia)
    at, plan = f"/clubs/{school.slug}/homework/", {"kind": "daily", "due_on": school.today}
    past = plan | {"due_on": school.today - timedelta(days=1)}
    assert "between today and" in text(client.post(f"{at}new/", past))
    page = client.post(f"{at}new/", plan)["Location"]
    wait(days=2)
    changed = client.post(f"{page}change/", plan | {"count": 2}, follow=True)
    assert "Solve the daily puzzle on 2 days" in text(changed)
