"""A class from its list to its table."""

from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe
from django.db.models import F
from playwright.sync_api import expect

from accounts.models import User
from games.clubs.actions.members import join_club, replace_invitation
from games.core.actions.games import end_game
from games.core.actions.rebuilding import rebuild_statistics
from games.models import Club, Game, Room
from tests.support.tabs import PHONE

FIRST_NAMES = [
    *("Ada", "Ben", "Chloé", "Dev", "Ebony", "Finn", "Grace", "Hugo", "Isla", "Jack", "Jack"),
    *("Kofi", "Lena", "Mateo", "Nia", "Oscar", "Priya", "Quinn", "Rosa", "Sam", "Tariq", "Uma"),
    *("Viktor", "Willow", "Xin", "Yusuf", "Zoë", "Anne-Marie"),
]
ANIMATIONS_END = "e => Promise.allSettled(e.getAnimations({subtree: true}).map(a => a.finished))"
ALL_IN_VIEW = """names => names.every(name => {
    const [own, list] = [name, name.closest(".names")].map(each => each.getBoundingClientRect());
    return own.top >= list.top - 1 && own.bottom <= list.bottom + 1 && own.right <= list.right + 1
        && name.scrollWidth <= name.clientWidth
        && parseFloat(getComputedStyle(name).fontSize) >= 24;
})"""


def accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_class_logs_in_from_its_cards_races_on_the_big_screen_and_is_in_the_table(
    site, tab, person
):
    teacher = tab(person(site).sign_up())
    page = teacher.page
    page.goto("/clubs/")
    page.get_by_role("radio", name="A class").check()
    page.get_by_label("Name", exact=True).fill("Class 4B")
    teacher.press("Create")
    listed = (f"{number}. {name}" for number, name in enumerate(FIRST_NAMES, start=1))
    page.get_by_label("Paste or type").fill("\n".join(listed))
    expect(page.locator("#new-pupils")).to_contain_text("28 new pupils")
    teacher.press("Add them, and make their cards")
    expect(page.locator(".log-in-cards li")).to_have_count(28)
    accessible(page)
    codes = page.locator(".log-in-cards code").all_text_contents()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    club_path = page.url.partition("pupils/")[0]
    teacher.press("Big screen")

    ada, jack = tab(), tab(**PHONE)
    ada.page.goto("/class/")
    ada.page.get_by_label("Type the code").fill(codes[0].lower())
    ada.press("Go")
    jack.page.goto(f"/class/#{codes[10].replace(' ', '')}")  # As its QR code does.
    for pupil in (ada, jack):
        pupil.wait_until_connected()
        expect(pupil.page.get_by_role("heading", name="Waiting for your teacher.")).to_be_visible()
    expect(page.locator(".arrivals li")).to_have_text(["Ada", "Jack 2"])
    for code in set(codes) - {codes[0], codes[10]}:
        classmate = person(site, guest=False)
        classmate.connect(classmate.post("pupil-sessions/", code=code)["room"])
    expect(page.locator(".arrivals li")).to_have_count(28)
    page.locator("#field").evaluate(ANIMATIONS_END)
    assert page.locator(".arrivals .name").evaluate_all(ALL_IN_VIEW)
    accessible(page)

    teacher.press("Start game")
    for pupil, finds in ((jack, 2), (ada, 1)):
        pupil.wait_for_status("playing")
        for _ in range(finds):
            pupil.claim_any()
    expect(page.locator(".racing li b")).to_have_text(["2", "1"])
    expect(page.locator(".racing .name")).to_have_text(["Jack 2", "Ada"])
    assert page.locator(".racing .name").evaluate_all(ALL_IN_VIEW)
    site.orm(lambda: end_game(code=ada.code, by=Room.objects.get(code=ada.code).host))
    expect(page.locator(".outcome .name").first).to_have_text("Jack 2")

    def a_week_later():
        played, week = Game.objects.filter(room__code=ada.code), timedelta(weeks=1)
        played.update(started_at=F("started_at") - week, ended_at=F("ended_at") - week)
        rebuild_statistics(list(played.values_list("participants__user", flat=True)))

    site.orm(a_week_later)
    page.goto(f"{club_path}pupils/")
    weeks = page.get_by_role("row", name="Jack 2").get_by_role("cell")
    expect(weeks.nth(1)).to_contain_text("1 game")
    for width in (320, 820, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        expect(page.get_by_label("Handicap for Ada")).to_be_in_viewport(ratio=1)
    accessible(page)


def test_an_open_big_screen_shows_a_clubs_new_link_to_its_organiser_alone(site, tab, person):
    def as_person(who, action):
        user = User.objects.filter(username=who.name)
        site.orm(lambda: action(Club.objects.get(slug=club["id"]), by=user.get()))

    def open_screen(who):
        who.post(f"rooms/{club['room']}/join/")
        page = tab(who).page
        page.goto(f"/rooms/{club['room']}/screen/")
        expect(page.locator(".screen")).to_have_attribute("data-connection", "up")
        return page.locator(".way-in")

    organiser, member = person(site).sign_up(), person(site)
    club = organiser.post("clubs/", name="Chess club", kind="club")
    as_person(member, join_club)
    organisers, members = open_screen(organiser), open_screen(member)
    old_stamp = members.get_attribute("data-invitation")

    as_person(organiser, replace_invitation)
    code = organiser.get(f"clubs/{club['id']}/")["invite_code"]
    expect(organisers.locator(".code")).to_have_text(f"{code[:5]}-{code[5:]}")
    expect(members).not_to_have_attribute("data-invitation", old_stamp)
    assert code[:5] not in members.page.content()
