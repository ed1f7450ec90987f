"""Short ways to set homework, and to do it."""

from datetime import timedelta

from games.core.actions.rooms import play_solo
from games.homework.actions import set_task, start_task
from tests.support.playing import ADDRESS, connected, play_out


def assign(school, teacher, kind, days=7, **options):
    due_on = school.today + timedelta(days=days)
    return set_task(school, by=teacher, kind=kind, due_on=due_on, **options)


def begin(task, pupil):
    return connected(start_task(task, by=pupil, address=ADDRESS)[0])


def do(task, pupil):
    return play_out(begin(task, pupil), pupil)


def play_alone(pupil, mode="junior"):
    return play_out(connected(play_solo(by=pupil, mode=mode, address=ADDRESS)), pupil)


def homework_pages(school, teacher, pupil):
    """Sets a task of each kind, and yields each view's name, viewer and address."""
    at = f"/clubs/{school.slug}/homework/"
    games = assign(school, teacher, "games", mode="junior", count=2)
    deck = assign(school, teacher, "deck", mode="junior")
    assign(school, teacher, "daily", count=3)
    assign(school, teacher, "tutorial", days=8)
    game = do(deck, pupil)
    yield "the homework table", teacher, at
    yield "setting homework", teacher, f"{at}new/"
    yield "a task", teacher, games.get_absolute_url()
    yield "changing a task", teacher, f"{at}{games.pk}/change/"
    yield "a pupil's homework", pupil, at
    yield "homework, ticked off", pupil, game.room.get_absolute_url()
    yield "homework after the tutorial", pupil, "/learn/tutorial/?step=7"
