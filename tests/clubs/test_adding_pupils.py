"""From a pasted list to pupils and their cards, on the page and through the API."""

import pytest
from django.test import Client

from games.clubs.queries import pupils_by_name
from tests.support.clubs import make_class
from tests.support.pages import html, text

HTMX = {"HX-Request": "true"}
COLUMNS = "Quill\tNora\t5A\nReyes\tOmar\t5A\nDay\tJo\t5A"


@pytest.fixture
def club(mia):
    return make_class(mia)[0]


@pytest.fixture
def post(client_of, mia, club):
    teacher, base = client_of(mia), f"/clubs/{club.slug}/pupils/"
    return lambda path, **sent: teacher.post(base + path, sent, headers=HTMX)


def pupils(club):
    return [pupil.username for pupil in pupils_by_name(club)]


def texts(page, selector):
    return [each.text() for each in html(page).css(selector)]


@pytest.mark.parametrize(
    ("address", "is_warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.5:8000", False)]
)
def test_a_teacher_is_told_when_pupils_cannot_reach_the_address_on_their_cards(
    post, settings, address, is_warned
):
    settings.SHARE_URL = address
    sheet = post("add/confirm/", names="Jack")
    assert ("Only this computer can open" in sheet.text) == is_warned


def test_a_plain_list_needs_no_further_step(post, club):
    preview = post("add/", names="Jack\nAda\nJack", typed=1)
    assert texts(preview, ".new-names li") == ["Jack", "Ada", "Jack 2"]
    assert (texts(preview, "table"), pupils(club)) == ([], [])
    sheet = post("add/confirm/", names="Jack\nAda\nJack")
    assert texts(sheet, ".log-in-cards .pupil") == ["Jack", "Ada", "Jack 2"]


def test_a_table_is_shown_whole_before_anyone_is_added(post, club):
    page = post("add/confirm/", names=f"<b>Class 5A\n{COLUMNS}")
    assert pupils(club) == []
    cells = " ".join(filter(None, texts(page, "tbody td")))
    assert cells == "<b>Class 5A Quill Nora 5A Reyes Omar 5A Day Jo 5A"
    assert texts(page, "tbody th") == ["", "Nora Quill", "Omar Reyes", "Jo Day"]
    assert texts(page, "option[selected]") == ["Surname", "First name", "Not a name"]
    assert [box.attributes["value"] for box in html(page).css("[name=row][checked]")] == [*"123"]
    assert "No heading" in text(page, "#question")


def test_the_teachers_choice_decides_the_names(post, club):
    choice = {"shown": "3x3", "column": ["nothing", "given", "nothing"], "row": [0, 1]}
    assert texts(post("add/", names=COLUMNS, **choice), "li") == ["Nora", "Omar"]
    corrected = COLUMNS.replace("Nora", "Norah")
    retyped = post("add/", names=corrected, typed=1, chosen=1, **choice)
    assert texts(retyped, "li") == ["Norah", "Omar"]
    post("add/confirm/", names=corrected, **choice)
    assert pupils(club) == ["Norah", "Omar"]


@pytest.mark.parametrize("columns", [["given"], ["given", "x", "y"], []])
def test_a_choice_that_does_not_fit_the_table_adds_nobody(post, club, columns):
    assert texts(post("add/confirm/", names=COLUMNS, shown="3x3", column=columns, row=[0]), "table")
    assert pupils(club) == []


def test_the_same_list_again_adds_nobody_and_leads_to_the_cards(post, club):
    listed = "Jack\nJack\nMia"  # Mia is the teacher's name too.
    sheet, again = post("add/confirm/", names=listed), post("add/confirm/", names=listed)
    assert pupils(club) == ["Jack", "Jack 2", "Mia 2"]
    assert again["HX-Redirect"] == sheet["HX-Replace-Url"]


def test_a_longer_list_adds_only_the_newcomers(post, club):
    post("add/confirm/", names="Jack\nAda")
    assert "Ada, jack" in text(post("add/", names="Ada\njack\nJack\nBen"), "#present")
    sheet = post("add/confirm/", names="Ada\njack\nJack\nBen")
    assert texts(sheet, ".log-in-cards .pupil") == ["Jack 2", "Ben"]


def test_a_reloaded_sheet_offers_its_own_cards_and_leaves_the_others(client_of, mia):
    (club, ada), teacher = make_class(mia, "Ada"), client_of(mia)
    sheet = teacher.post(f"/clubs/{club.slug}/pupils/add/confirm/", {"names": "Ben"}, headers=HTMX)
    reloaded = html(teacher.get(sheet["HX-Replace-Url"]))
    ticked = [box.attributes["value"] for box in reloaded.css("[name=pupil][checked]")]
    again = teacher.post(f"/clubs/{club.slug}/pupils/cards/", {"pupil": ticked})
    assert texts(again, ".log-in-cards .pupil") == ["Ben"]
    for code in (ada.code, *texts(again, ".log-in-cards code")):
        assert Client().post("/class/", {"code": code}).status_code == 302


def test_a_refused_list_stays_on_the_page_with_the_limit(post, club):
    page = post("add/confirm/", names="a\n" * 9990)
    assert (page.status_code, pupils(club)) == (400, [])
    assert "at most 100 pupils" in text(page, ".error")
    assert html(page).css_first("textarea").text().count("a") == 9990
