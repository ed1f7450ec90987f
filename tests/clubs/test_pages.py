import pytest

from games.clubs.actions.pupils import add_pupils
from games.core.actions.rooms import configure_room
from games.core.queries.lobby import people_online
from games.models import AuditEntry, Club
from tests.support.clients import PASSWORD
from tests.support.clubs import gather, join, make_class, make_club
from tests.support.pages import html, query_counts, text
from tests.support.playing import guest, race


def test_a_visitor_joins_by_the_link_and_finds_the_club_on_the_home_page(client, wait, mia):
    club = make_club(mia, name="<b>Ours")
    assert client.get(club.get_absolute_url()).status_code == 404
    assert client.post("/join/", {"code": club.invite_code}).url == club.invite_path
    assert client.post(club.invite_path, {"name": "Zed"}).url == club.get_absolute_url()
    assert text(client.get("/"), ".own-clubs").startswith("<b>Ours Club In the room now: Mia")
    assert club.invite_code not in client.get(f"/clubs/{club.slug}/members/").text
    assert client.get("/accounts/data/").json()["clubs"][0]["name"] == "<b>Ours"


@pytest.mark.parametrize("kind", ["club", "class"])
def test_a_new_clubs_room_is_empty_until_its_organiser_goes_there(client_of, mia, kind):
    client = client_of(mia)
    client.post("/clubs/", {"name": "Ours", "kind": kind})
    assert "Nobody is in the room now." in text(client.get("/"), ".own-clubs")
    client.get(Club.objects.get().room.get_absolute_url())
    assert "In the room now: Mia" in text(client.get("/"), ".own-clubs")


def test_pupils_count_as_online_only_once_they_have_logged_in(client, mia):
    _, ada, _ = make_class(mia, "Ada", "Ben")
    assert set(people_online()) == {mia}
    client.post("/class/", {"code": ada.code})
    assert set(people_online()) == {mia, ada}


def test_a_class_uses_every_colour_before_it_repeats_one(mia):
    club, *_ = make_class(mia, "Ada", "Ben", "Cleo")
    add_pupils(club, by=mia, typed_names=["Dev", "Eve", "Fay", "Gus"])
    assert len({each.user.colour for each in club.memberships.all()}) == 8


def test_a_refused_name_stays_in_its_form(client_of, mia):
    page = client_of(mia).post("/clubs/", {"name": "x" * 41, "kind": "class"})
    assert (page.status_code, html(page).css_first("#club-name").attributes["value"]) == (
        400,
        "x" * 41,
    )
    assert html(page).css_first("[name=kind][checked]").attributes["value"] == "class"


@pytest.mark.parametrize("kind", ["club", "class"])
def test_signing_up_to_make_one_remembers_which_kind(client, db, kind):
    choices = html(client.get("/clubs/")).css(".tiles input")
    chosen = dict(zip(["club", "class"], choices, strict=True))[kind].attributes
    form = html(client.get("/accounts/signup/", {chosen["name"]: chosen["value"]}))
    hidden = {each.attributes["name"]: each.attributes["value"] for each in form.css("[name=next]")}
    typed = {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD}
    page = client.post("/accounts/signup/", hidden | typed, follow=True)
    assert html(page).css_first("[name=kind][checked]").attributes["value"] == kind


def test_a_moderator_renames_and_closes_a_reported_club(client_of, committing, mia, ada, val):
    club, moderator = make_club(mia, name="Rude"), client_of(val)
    client_of(ada).post(f"/safety/report/?invitation={club.invite_code}", {"reason": "Its name"})
    assert "Club: Rude Organised by Mia" in text(moderator.get("/admin/games/report/"), ".panel")
    moderator.post(f"/admin/do/rename-club/{club.pk}/", {"name": "Polite"})
    assert Club.objects.get().room.name == "Polite"
    moderator.post(f"/admin/do/close-club/{club.pk}/", {"reason": "Spam"})
    assert client_of(mia).get(club.get_absolute_url()).status_code == 404
    entries = AuditEntry.objects.values_list("action", "subject")
    assert list(entries) == [("Closed a club", "Polite"), ("Renamed a club", "Rude")]


def test_pages_take_as_many_queries_with_more_people_and_games(wait, client_of, mia, ada):
    club, (school, *pupils) = make_club(mia), make_class(mia, *"ABCD")
    configure_room(code=school.room.code, by=mia, format="shared")
    paths = ["/", "/clubs/", f"/clubs/{school.slug}/pupils/"]
    paths += [
        f"/clubs/{c.slug}/{tab}" for c in (club, school) for tab in ("", "games/", "members/")
    ]

    def queries_after_games_among(members, pupils):
        for person in members:
            join(club, person)
        for _ in members:
            race(wait, gather(club, mia, *members), mia, *members)
            race(wait, gather(school, *pupils), *pupils)
        return query_counts(client_of(mia), paths)

    few = queries_after_games_among([ada], pupils[:2])
    assert queries_after_games_among([guest(name) for name in "XYZ"], pupils) == few


def test_a_teacher_is_shown_the_next_step_until_the_first_game(wait, client_of, mia):
    empty, (school, *pupils) = make_class(mia)[0], make_class(mia, "Ada", "Ben")
    teacher, path = client_of(mia), school.get_absolute_url()
    assert text(teacher.get(empty.get_absolute_url()), "#first-steps .primary") == "Add pupils"
    assert text(teacher.get(path), "#first-steps .primary") == "Open the big screen"
    assert not html(client_of(pupils[0]).get(path)).css("#first-steps")
    configure_room(code=school.room.code, by=mia, format="shared")
    race(wait, gather(school, *pupils), *pupils)
    assert not html(teacher.get(path)).css("#first-steps")
