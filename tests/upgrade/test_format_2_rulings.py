"""A moderator can still rule on a stored game in which its host paid for interfering."""

import pytest

from tests.support.pages import html
from tests.upgrade.release import FORMAT_2
from tests.upgrade.replies import differences


@pytest.fixture(scope="module")
def site(upgrade):
    with upgrade(FORMAT_2, TEST_CLOCK_STOPPED="on") as site:
        yield site


@pytest.mark.parametrize(
    "label",
    ["ended_game", "closed_room", "removed_rival", "removed_ahead", "removed while ahead and away"],
)
def test_voiding_a_result_and_clearing_it_again_gives_back_the_stored_figures(viewer, label):
    val, slug = viewer("Val"), FORMAT_2.games[label]

    def rule(verdict):
        cases = html(val.http.get("/admin/games/result/", params={"q": slug})).css(".panel")
        [case] = [case for case in cases if "Lee" in case.text()]
        [button] = [button for button in case.css("button") if button.text() == verdict]
        assert val.submit(button.attributes["formaction"]).status_code == 302
        return val.get(f"games/{slug}/")["players"]

    stored = val.get(f"games/{slug}/")["players"]
    voided = rule("Void")
    assert [each["rank"] for each in voided] == [each["rank"] for each in stored]
    assert [each["rating_change"] for each in voided if each["name"] == "Lee"] == [None]
    assert list(differences(stored, rule("Mark as fair"))) == []
