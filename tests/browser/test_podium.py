"""A name on a podium is never broken inside a word, and stays clear of its neighbours."""

from tests.support import playing
from tests.support.racing import short_deck

NAMES = ("Wolfeschlegelsteinhausen", "Bartholomew", "Maximiliana-Featherstone")

LINES_OF_EACH_WORD = """(names) => names.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\w+/g)].map((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length;
    }))"""

ALL_FIT = "(steps) => steps.every((step) => step.scrollWidth <= step.clientWidth + 1)"


def test_long_names_stay_whole_at_every_width(site, tab, person):
    def play():
        first, second, third = map(playing.guest, NAMES)
        room = playing.open_room(first, second, third)
        playing.start(room, short_deck(6), only=True)
        playing.play_out(room, first, first, first, second, second, third)
        return room.code

    watcher, code = person(site), site.orm(play)
    watcher.post(f"rooms/{code}/join/")
    page = tab(watcher).enter(code).page
    for width in (320, 390, 600, 820, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".podium bdi").evaluate_all(LINES_OF_EACH_WORD) == [1] * 4, width
        assert page.locator(".podium, .podium li").evaluate_all(ALL_FIT), width
