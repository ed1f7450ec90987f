import pytest

from tests.support.clients import valid_claims
from tests.support.firefox import Firefox
from tests.support.live_fixtures import running_or_skip

pytestmark = [pytest.mark.once, pytest.mark.system]

ENTER, ESCAPE = "\ue007", "\ue00c"


@pytest.fixture
def firefox():
    with running_or_skip(Firefox()) as browser, browser.tab() as tab:
        yield tab


def test_a_whole_game_in_firefox(site, person, firefox):
    host = person(site)
    code = host.open_room()
    hosts = host.connect(code)
    firefox.goto(f"{site.url}/rooms/{code}/")
    assert firefox.read("#old-browser", "element.offsetHeight") == [0]
    firefox.click("main .primary")
    firefox.wait_for("#room[data-connection=up]")
    [name] = firefox.read("#own-name")
    hosts.until(lambda: name in hosts.fragments["scoreboard"].text())
    firefox.click("#chat-form input")
    firefox.type(f"Ready?{ENTER}{ESCAPE}")
    hosts.until(lambda: hosts.chat == [(name, "Ready?")])

    host.start(code)
    firefox.wait_for("#state[data-status=playing]")
    firefox.type("q")
    selected, *others = firefox.read("#board .card", "getComputedStyle(element).backgroundColor")
    assert len(set(others)) == 1
    assert selected not in others
    firefox.type(ESCAPE)

    found = 0
    while firefox.read("#state[data-status=playing]"):
        for card in valid_claims("normal", firefox.read("#board .card", "element.dataset.card"))[0]:
            firefox.click(f'[data-card="{card}"]')
        found += 1
        firefox.wait_for(f'#log [data-move="{found}"]')

    assert firefox.wait_for("#results h2")[0].strip() == f"{name} wins!"
    assert host.scores(code) == {name: found, host.name: 0}
    assert not firefox.errors


def test_back_shows_nothing_of_a_pupil_who_has_logged_out(site, person, firefox):
    """Firefox keeps whole pages for Back, as Safari does. Headless Chromium doesn't."""
    teacher = person(site).sign_up()
    club = teacher.post("clubs/", name="Class 4B", kind="class")
    [card] = teacher.post(f"clubs/{club['id']}/pupils/", names=["Ada"])["pupils"]
    firefox.goto(f"{site.url}/class/#{card['code'].replace(' ', '')}")
    firefox.wait_for("#room[data-connection=up]")
    firefox.goto(f"{site.url}/leaderboards/")
    firefox.click(".own-name")
    firefox.click("#account-menu [type=submit]")
    firefox.wait_for(".log-in")
    firefox.read("body", "history.back()")
    firefox.wait_for("body:has(.log-in) .site-nav [aria-current][href='/leaderboards/']")
