"""Homework from the teacher's form, by way of a pupil's phone, to the teacher's table."""

from datetime import timedelta
from string import ascii_uppercase

from django.utils.timezone import localdate
from playwright.sync_api import expect

from games.models import Participant
from tests.support.tabs import PHONE


def test_a_pupil_does_homework_on_a_phone_and_the_teachers_table_agrees(site, tab, person):
    account = person(site).sign_up()
    teacher, phone = tab(account), tab(**PHONE)
    slug = account.post("clubs/", name="Class 4B", kind="class")["id"]
    at = f"clubs/{slug}/"
    ada, ben = account.post(f"{at}pupils/", names=["Ada", "Ben"])["pupils"]
    for kind in ("Play the same deck", "Finish some games", "Finish the tutorial"):
        teacher.page.goto(f"/{at}homework/new/")
        teacher.page.get_by_label("Mode", exact=True).select_option("junior")
        teacher.page.get_by_role("combobox", name="How many games").select_option("3")
        teacher.page.get_by_role("radio", name=kind).check()
        teacher.press("Set homework")
        expect(teacher.page.locator("#task-pupils")).to_contain_text("Not started")

    phone.page.goto(f"/class/#{ada['code'].replace(' ', '')}")
    tasks = phone.page.locator(".tasks li")
    deck, games, tutorial = (tasks.filter(has_text=word) for word in ("deck", "games", "tutorial"))
    expect(deck).to_be_in_viewport()
    deck.get_by_role("button", name="Start").tap()
    phone.wait_for_status("playing")
    found = 0
    while phone.status == "playing":
        phone.claim_any("junior")
        found += 1
    expect(deck).to_have_attribute("data-state", "done")
    expect(games).to_contain_text("1/3")
    tutorial.get_by_role("button", name="Start").tap()
    for place in (0, 2, 4):
        phone.page.locator("#exercise .card").nth(place).tap()
    phone.press("Next")
    phone.page.wait_for_url("**/?step=2")

    # The next pupil takes the phone, and Ada has left a tab open.
    left_open = phone.page.context.new_page()
    left_open.goto(f"/{at}homework/")
    phone.page.goto(f"/class/#{ben['code'].replace(' ', '')}")
    expect(left_open.locator("#own-name")).to_have_text("Ben")
    phone.page.locator(".own-name").click()
    phone.press("Log out")
    expect(left_open.locator("#own-name")).to_have_count(0)

    played = Participant.objects.filter(
        user__memberships__club__slug=slug, game__outcome="completed"
    )
    assert site.orm(lambda: list(played.values_list("points", flat=True))) == [found]
    teacher.page.goto(f"/{at}homework/")
    expect(teacher.page.locator("#homework-table td")).to_have_text(
        ["Partly done 1/6", "Partly done 1/3", "Done", *["Not started"] * 3]
    )


def test_on_a_phone_the_tabs_keep_to_a_row_and_the_table_keeps_its_headings(site, tab, person):
    account = person(site).sign_up()
    page = tab(account, locale="de", **PHONE).page
    at = f"clubs/{account.post('clubs/', name='Class 4B', kind='class')['id']}/"
    account.post(f"{at}pupils/", names=[f"Ada {letter}" for letter in ascii_uppercase])
    for _ in range(4):
        account.post(f"{at}homework/", kind="games", due_on=str(localdate() + timedelta(weeks=1)))

    page.goto(f"/{at}settings/")
    expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=1)
    assert len({link.bounding_box()["y"] for link in page.locator(".tabs a").all()}) == 1

    page.goto(f"/{at}homework/")
    page.locator("#homework-table td").last.scroll_into_view_if_needed()
    expect(page.get_by_role("rowheader", name="Ada Z")).to_be_in_viewport()
    expect(page.get_by_role("columnheader").last).to_be_in_viewport()
