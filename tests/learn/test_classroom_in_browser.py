"""A board on the projector, and a worksheet on paper."""

import re

from playwright.sync_api import expect

from games.learn.classroom.boards import make_board


def test_a_teacher_shows_the_sets_one_by_one_and_goes_on_to_a_new_board(tab):
    answers = make_board(1, mode="normal", sets=3, seed=5).answers
    page = tab(viewport={"width": 1024, "height": 768}).page
    page.goto("/learn/classroom/projector/?sets=3&seed=5")
    lit, listed = page.locator("[data-in-set] b"), page.locator("#answers b:visible")
    expect(listed).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight") == 768

    def pick(*places):
        for place in places:
            page.click(f".numbered-cards [value='{place}']")

    first, second, third = ([str(place) for place in answer.places] for answer in answers)
    pick(*third[:2], next(place for place in range(1, 13) if str(place) not in third))
    expect(page.get_by_text("Not a Set.")).to_be_visible()
    pick(*reversed(third))
    expect(lit).to_have_text(third)
    page.keyboard.press("Space")
    expect(listed).to_have_text(third + first)
    page.keyboard.press("PageUp")
    expect(lit).to_have_text(third)
    page.dblclick("#show-set")
    page.keyboard.press("ArrowRight")
    expect(listed).to_have_text(third + first + second)

    page.keyboard.press("PageDown")
    expect(page.get_by_text("Board 2")).to_be_visible()
    expect(page).to_have_url(re.compile("seed=5&board=2"))
    expect(listed).to_have_count(0)
    page.keyboard.press("Space")
    expect(listed).to_have_count(3)


def test_the_fullest_worksheet_takes_three_pages_and_one_of_answers(tab):
    page = tab(locale="de").page
    page.goto("/learn/classroom/worksheet/?sets=6&pages=3&seed=5")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4


def test_a_browser_s_own_headers_and_footers_put_no_address_on_a_worksheet(tab):
    page = tab().page
    page.goto("/learn/classroom/worksheet/?seed=5")

    def fonts(**options):
        """A PDF's words are compressed, but the browser writes its own in a font of its own."""
        return set(re.findall(rb"/BaseFont /\w+\+(\S+)", page.pdf(**options)))

    assert fonts(display_header_footer=True) == fonts()
