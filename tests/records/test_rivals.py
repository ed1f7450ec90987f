from games.core.actions.games import end_game
from games.core.actions.rooms import configure_room
from games.models import Room, Verdict
from games.moderation.actions.rooms import rule_on_result
from tests.support.pages import html, text
from tests.support.playing import claim, guest, open_room, race, result_of, start


def test_history_names_the_best_three_opponents(wait, client_of, mia):
    others = [guest(name) for name in ("Ann", "Bo", "Cai", "Dov", "Eli")]
    race(wait, open_room(mia, *others), mia, mia, *others[::-1])
    line = html(client_of(mia).get("/players/Mia/")).css_first(".opponents")
    assert " ".join(line.text().split()) == "against Eli, Dov, Cai and 2 more"


def test_our_score_counts_completed_contests_that_stand(wait, client_of, mia, noor, omar, val):
    room = open_room(mia, noor, omar)
    race(wait, room, omar, omar, mia)
    race(wait, room, mia)
    race(wait, room, noor)
    race(wait, room, omar)
    voided = race(wait, room, noor)
    rule_on_result(result_of(voided, noor), by=val, verdict=Verdict.VOID)
    race(wait, open_room(mia, noor, format="together"), noor)
    configure_room(code=room.code, by=mia, is_casual=True)
    claim(start(room), noor)
    end_game(code=room.code, by=mia)

    assert "You 2 – 1 Noor" in text(client_of(mia).get("/players/Noor/"))
    assert "You 1 – 2 Mia" in text(client_of(noor).get("/players/Mia/"))
    assert "haven’t played each other" in text(client_of(val).get("/players/Mia/"))


def test_a_profile_makes_a_private_room_with_a_link_to_send(client_of, mia, noor):
    page = client_of(mia).post("/invitations/", {"name": "Noor"}, follow=True)
    room = Room.objects.get(owner=mia, visibility="private")
    assert "Send this room’s link to Noor." in text(page, "#toasts")
    assert html(page).css_first("#invite-link").attributes["value"].endswith(f"/{room.code}/")
