"""A class of 28 races in teams and does its homework. The test keeps its own count throughout."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

from playwright.sync_api import expect

from tests.support.clients import valid_claims
from tests.support.tabs import PHONE

NAMES = [f"{first} {initial}" for first in ("Ada", "Ben", "Cy", "Dee") for initial in "ABCDEFG"]
TEAM_NAMES = ("Fire", "Wave", "Tree")
MOST_SETS = 27 // 3


def find_sets(pupil, code, most):
    """Through the API. Returns how many they found before their deck or their quota ran out."""
    room, found = pupil.room(code), 0
    while found < most and (claims := valid_claims("junior", room["board"])):
        room, found = pupil.post(f"rooms/{code}/claims/", cards=claims[0]), found + 1
    return found


def test_a_team_race_then_homework_on_a_phone_then_the_teachers_table(make_site, tab, person):
    with make_site(timings={"OFFLINE_AFTER": 600}) as site:
        account = person(site).sign_up()
        club = account.post("clubs/", name="Class 4B", kind="class")
        at, code = f"clubs/{club['id']}/", club["room"]
        own_card, *cards = account.post(f"{at}pupils/", names=NAMES)["pupils"]
        teacher, screen, phone = (
            tab(account, site=site),
            tab(account, site=site),
            tab(site=site, **PHONE),
        )
        teacher.page.goto(f"/{at}homework/new/")
        teacher.page.get_by_role("radio", name="Finish some games").check()
        teacher.page.get_by_label("Mode", exact=True).select_option("junior")
        teacher.page.locator("[name=count]").select_option("2")
        teacher.press("Set homework")
        expect(teacher.page.locator("#task-pupils")).to_contain_text("Not started")

        # Everyone arrives. The site makes teams of 10, 9 and 9, and the teacher moves one pupil.
        phone.page.goto(f"/class/#{own_card['code'].replace(' ', '')}")
        phone.wait_until_connected()
        pupils = {card["name"]: person(site, guest=False) for card in cards}
        for card in cards:
            pupils[card["name"]].post("pupil-sessions/", code=card["code"])
        account.request("PATCH", f"rooms/{code}/", mode="junior").raise_for_status()
        teacher.enter(code).open_settings()
        teacher.page.locator("#teams-3").click()
        boxes = teacher.page.locator("#lineups .team-card")
        expect(boxes.locator("li[data-player]")).to_have_count(28)
        teams = [box.locator("bdi").all_text_contents() for box in boxes.all()]
        assert sorted(map(len, teams)) == [9, 9, 10]
        [own] = (place for place, team in enumerate(teams) if NAMES[0] in team)
        teams[own].remove(NAMES[0])
        teams[own := (own + 1) % 3].append(NAMES[0])
        teacher.page.locator("#move-players").click()
        choice = teacher.page.get_by_role("radiogroup", name=NAMES[0])
        choice.get_by_role("radio", name=f"Team {TEAM_NAMES[own]}").check()
        expect(phone.page.locator("#lineups h3:has(.yours:visible)")).to_contain_text(
            TEAM_NAMES[own]
        )

        screen.page.goto(f"/rooms/{code}/screen/")
        expect(screen.page.locator(".lineups li")).to_have_count(28)
        screen.press("Start game")
        phone.wait_for_status("playing")
        clearer, leaver = NAMES[1:3]
        found = {name: find_sets(pupils[name], code, n % 4) for n, name in enumerate(NAMES[2:], 2)}
        pupils[leaver].post(f"rooms/{code}/leave/")
        find_sets(pupils[clearer], code, MOST_SETS)
        phone.claim_any("junior", select=lambda *codes: [phone.card(c).tap() for c in codes])
        found |= {NAMES[0]: 1, clearer: MOST_SETS}

        averages = [sum(found[name] for name in team) / len(team) for team in teams]
        rounded = (Decimal(each).quantize(Decimal("0.01"), ROUND_HALF_UP) for each in averages)
        shown = [str(each).removesuffix(".00") for each in rounded]
        for number, (name, score) in enumerate(zip(TEAM_NAMES, shown, strict=True), start=1):
            expect(phone.page.locator(f"#team-score-{number} b")).to_have_text(score)
            expect(screen.page.locator("#field li", has_text=name).locator("b")).to_have_text(score)
        expect(phone.page.locator("#team-scores li:has(.yours:visible)")).to_contain_text(
            TEAM_NAMES[own]
        )
        account.post(f"rooms/{code}/end/")  # Someone has finished, so it counts as completed.
        results = phone.page.locator("#results .team-card")
        expect(results.locator("h3 b")).to_have_text(sorted(shown, key=float, reverse=True))
        winner = results.first.locator("h3 .team").text_content()
        assert averages[TEAM_NAMES.index(winner)] == max(averages)
        expect(screen.page.locator(".match-winner")).to_have_text(f"Team {winner} wins!")

        # The race was the first of two games for everyone who found a Set and stayed.
        task = phone.page.locator(".tasks li")
        expect(task).to_contain_text("1/2")
        task.get_by_role("button").tap()
        phone.wait_for_status("playing")
        while phone.status == "playing":
            phone.claim_any("junior")
        expect(task).to_have_attribute("data-state", "done")

        states = {name: "Partly done 1/2" if found[name] else "Not started" for name in NAMES}
        states |= {NAMES[0]: "Done", leaver: "Not started"}
        teacher.page.goto(f"/{at}homework/")
        expect(teacher.page.locator("#homework-table tbody th")).to_have_text(list(states))
        expect(teacher.page.locator("#homework-table tbody td")).to_have_text(list(states.values()))
        [row] = account.get(f"{at}homework/")["results"]
        rows = account.get(f"{at}homework/{row['id']}/")["pupils"]
        assert Counter(each["done"] for each in rows) == {2: 1, 1: 20, 0: 7}
