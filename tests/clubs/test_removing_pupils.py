"""Removing several pupils at once."""

import pytest

from games.clubs.actions.pupils import remove_pupils
from games.clubs.queries import pupils_by_name
from games.core.actions.rooms import configure_room
from tests.clubs.test_pupils import whole_database
from tests.support.clubs import gather, make_class, make_club
from tests.support.playing import claim, fresh, refused, start


@pytest.fixture
def school(mia):
    return make_class(mia, "Ottoline", "Quentin", "Zebedee")


def test_the_page_names_the_ticked_pupils_and_removes_them_once_confirmed(client, mia, school):
    club, ottoline, quentin, zebedee = school
    path, ticked = f"/clubs/{club.slug}/pupils/remove/", {"pupil": [ottoline.pk, zebedee.pk]}
    client.force_login(mia)
    question = client.get(path, ticked).text
    assert all(words in question for words in ("Remove 2 pupils?", "Ottoline", "Zebedee"))
    assert "Quentin" not in question
    assert len(pupils_by_name(club)) == 3

    assert "2 pupils have been removed." in client.post(path, ticked, follow=True).text
    assert client.post(path, ticked, follow=True).status_code == 200
    assert pupils_by_name(club) == [quentin]
    left = whole_database()
    assert "Ottoline" not in left
    assert "Zebedee" not in left


def test_checking_a_list_with_nobody_ticked_says_so(client, mia, school):
    path = f"/clubs/{school[0].slug}/pupils/remove/"
    client.force_login(mia)
    assert "Tick at least one" not in client.get(path).text
    assert "Tick at least one" in client.get(path, {"check": ""}).text


def test_only_this_class_s_pupils_are_removed_and_only_by_its_teacher(mia, school):
    club, ottoline, quentin, _ = school
    other, stranger = make_class(mia, "Ada")
    assert remove_pupils(club, by=mia, pupil_ids=[stranger.pk, mia.pk]) == []
    assert pupils_by_name(other) == [stranger]
    with refused("not_organiser"):
        remove_pupils(club, by=quentin, pupil_ids=[ottoline.pk])


def test_a_running_game_goes_on_for_the_pupil_who_stays(mia, school):
    club, ottoline, quentin, zebedee = school
    configure_room(code=club.room.code, by=mia, format="shared")
    start(room := gather(club, ottoline, quentin, zebedee))
    claim(room, ottoline)
    remove_pupils(club, by=mia, pupil_ids=[ottoline.pk, zebedee.pk])
    claim(room, quentin)
    game = fresh(room).game
    assert game.ended_at is None
    assert [each.user for each in game.participants.filter(has_left=False)] == [quentin]


def test_the_api_removes_by_name_and_is_safe_to_repeat(api, mia, school):
    club, _, quentin, _ = school
    path, teacher = f"clubs/{club.slug}/pupil-removals/", api(mia)
    names = ["zebedee", "Ottoline", "No\0body", mia.username]
    assert teacher.ok("post", path, names=names) == {"removed": ["Ottoline", "Zebedee"]}
    assert teacher.ok("post", path, names=names) == {"removed": []}
    assert teacher.error("post", path, names=["Quentin"] * 101) == (400, "list_too_long")
    assert teacher.error("post", path, names=["Quentin", "a" * 1001]) == (400, "bad_names")
    assert pupils_by_name(club) == [quentin]
    not_a_class = f"clubs/{make_club(mia).slug}/pupil-removals/"
    assert teacher.error("post", not_a_class, names=["Ada"]) == (400, "not_a_class")
