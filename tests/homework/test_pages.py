"""What the homework pages tell a teacher and a pupil."""

import pytest

from games.clubs.actions.pupils import add_pupils
from games.core.actions.rooms import configure_room
from tests.homework.setting import assign, do
from tests.support.clubs import gather
from tests.support.pages import text
from tests.support.playing import start


def test_a_pupil_who_logs_in_during_a_class_game_is_told_of_their_homework(classroom, mia, client):
    school, ada, ben = classroom
    assign(school, mia, "tutorial")
    assign(school, mia, "daily")
    do(assign(school, mia, "deck", mode="junior"), ada)

    def arrival():
        return client.post("/class/", {"code": ada.code}, follow=True).text

    assert "tasks to do" not in arrival()
    configure_room(code=school.room.code, by=mia, format="shared")
    start(gather(school, ada, ben))
    assert "You have 2 homework tasks to do." in arrival()


def test_the_short_list_counts_what_it_leaves_out_and_says_what_is_urgent(classroom, mia, client):
    school, ada, _ = classroom
    for days in range(5):
        assign(school, mia, "games", days=days)
    client.force_login(ada)
    home = text(client.get("/"))
    assert all(words in home for words in ("5 to do", "Due today", "Due tomorrow"))


def test_a_past_task_s_total_leaves_out_pupils_who_joined_later(classroom, mia, client, wait):
    school, ada, _ = classroom
    do(assign(school, mia, "deck", days=1, mode="junior"), ada)
    wait(days=3)
    add_pupils(school, by=mia, typed_names=["Cleo"])
    client.force_login(mia)
    assert "1 of 2 done" in text(client.get(f"/clubs/{school.slug}/homework/"))


@pytest.mark.parametrize(("count", "is_warned"), [(3, False), (4, True)])
def test_a_teacher_is_warned_of_more_dailies_than_days(classroom, mia, client, count, is_warned):
    task = assign(classroom[0], mia, "daily", days=2, count=count)
    client.force_login(mia)
    assert ("Nobody can finish" in text(client.get(task.get_absolute_url()))) == is_warned
