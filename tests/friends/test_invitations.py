import pytest

from accounts.actions import delete_account, merge_guest
from accounts.models import Inviters, User
from accounts.personal_data import personal_data
from games.core.actions.rooms import close_room, configure_room
from games.core.actions.seats import join_room, leave_room
from games.friends.friendships.actions import dismiss_notice
from games.friends.invitations.actions import accept, decline, invite
from games.friends.queue.actions import enter_queue
from games.models import Invitation, Role, Room, TrayChange
from games.moderation.actions.people import ban
from games.moderation.actions.reports import block
from games.site.tidying import tidy
from games.solo.actions import play_daily
from tests.friends.befriending import befriend
from tests.friends.trays import tray_of
from tests.support.clubs import join, make_class, make_club
from tests.support.pages import html, text
from tests.support.playing import claim, connected, fresh, open_room, race, refused, see, start

INVITED = ["Mia invites you to play. Normal"]


@pytest.fixture
def table(wait, mia, noor):
    """Mia's room. She and Noor are friends."""
    befriend(mia, noor)
    dismiss_notice(by=mia, person=noor)
    return open_room(mia)


@pytest.fixture
def invitation(table, mia):
    return invite(code=table.code, by=mia, name="noor")


def test_accepting_takes_a_seat_and_the_sender_sees_it_for_a_moment(invitation, wait, mia, noor):
    assert (tray_of(noor), tray_of(mia)) == (INVITED, [])
    accept(pk=invitation.pk, by=noor)
    assert invitation.room.seats.get(user=noor).role == Role.PLAYER
    assert (tray_of(noor), tray_of(mia)) == ([], ["Noor has accepted your invitation."])
    wait(seconds=9)
    assert tray_of(mia) == []


def test_the_sender_sees_a_refusal_until_they_close_it(invitation, client_of, mia, noor):
    decline(pk=invitation.pk, by=noor)
    assert (tray_of(noor), tray_of(mia)) == ([], ["Noor has declined your invitation."])
    client_of(mia).post(f"/invitations/{invitation.pk}/seen/")
    assert tray_of(mia) == []
    with refused("no_such_invitation"):
        accept(pk=invitation.pk, by=noor)


def test_asking_again_clears_the_earlier_refusal(invitation, table, mia, noor):
    decline(pk=invitation.pk, by=noor)
    invite(code=table.code, by=mia, name="noor")
    assert (tray_of(noor), tray_of(mia)) == (INVITED, [])


def test_accepting_ends_a_search_for_an_opponent(invitation, noor):
    enter_queue(by=noor, mode="normal")
    accept(pk=invitation.pk, by=noor)
    assert tray_of(noor) == []


def test_inviting_twice_makes_one_invitation(invitation, table, mia):
    assert invite(code=table.code, by=mia, name="Noor") == invitation


def test_someone_who_has_closed_the_page_can_be_asked_back(table, wait, mia, noor):
    join_room(code=table.code, by=noor)
    with refused("already_here"):
        invite(code=table.code, by=mia, name="Noor")
    wait(seconds=40)
    see(table, mia)
    invite(code=table.code, by=mia, name="Noor")
    assert tray_of(noor) == INVITED
    see(table, noor)
    assert tray_of(mia) == ["Noor has accepted your invitation."]


@pytest.mark.parametrize(
    "why", ["closed", "locked", "left", "came back", "away", "late", "ban", "deleted", "block"]
)
def test_an_invitation_expires_when_it_makes_no_sense(why, invitation, wait, mia, noor, val):
    code = invitation.room.code
    wait(seconds=1)
    match why:
        case "closed":
            close_room(code=code, by=mia)
        case "locked":
            configure_room(code=code, by=mia, is_locked=True)
        case "left":
            leave_room(code=code, by=mia)
        case "came back":
            leave_room(code=code, by=mia)
            join_room(code=code, by=mia)
        case "away":
            wait(minutes=2)
        case "late":
            wait(minutes=15)
            see(invitation.room, mia)
        case "ban":
            ban(mia, by=val, reason="Rude", length=None)
        case "deleted":
            delete_account(by=mia)
        case "block":
            block(by=mia, person=noor)
    with refused("no_such_invitation"):
        accept(pk=invitation.pk, by=noor)
    assert tray_of(noor) == []
    assert TrayChange.objects.filter(user_id=noor.pk, at__gt=invitation.created_at).exists()


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [(Inviters.PLAYED, {"Mia", "Ada"}), (Inviters.FRIENDS, {"Mia"}), (Inviters.NOBODY, set())],
)
def test_the_setting_says_who_may_invite(setting, allowed, table, wait, mia, noor, ada, omar):
    race(wait, open_room(ada, noor), ada)
    User.objects.filter(pk=noor.pk).update(inviters=setting)
    for sender in (mia, ada, omar):
        code = open_room(sender).code
        if sender.username in allowed:
            invite(code=code, by=sender, name="Noor")
        else:
            with refused("not_invitable"):
                invite(code=code, by=sender, name="Noor")
    assert len(tray_of(noor)) == len(allowed)


@pytest.mark.parametrize("is_blocked_first", [True, False])
def test_a_blocked_sender_notices_nothing(is_blocked_first, wait, client_of, mia, noor):
    race(wait, open_room(mia, noor), mia)
    room = open_room(mia)
    if is_blocked_first:
        block(by=noor, person=mia)
    invite(code=room.code, by=mia, name="Noor")
    block(by=noor, person=mia)
    assert (tray_of(noor), tray_of(mia)) == ([], [])
    assert "Noor Invited" in text(client_of(mia).get(f"/rooms/{room.code}/people-to-invite/"), "ul")
    assert personal_data(mia)["room_invitations_sent"][0]["status"] == "open"
    noor.blocks.all().delete()
    assert tray_of(noor) == []
    wait(minutes=15)
    assert tray_of(mia) == ["Your invitation to Noor has expired."]


def test_an_invitation_opens_no_door(table, mia, noor, omar):
    club = make_club(mia)
    join_room(code=club.room.code, by=mia)
    school, pupil = make_class(mia, "Kit")
    join_room(code=school.room.code, by=mia)
    configure_room(code=table.code, by=mia, is_locked=True)
    for room, name, code in [
        (club.room, "Noor", "not_admitted"),
        (school.room, "Noor", "not_admitted"),
        (school.room, "Kit", "no_such_player"),
        (table, "Noor", "room_locked"),
        (play_daily(by=mia, address="192.0.2.1"), "Noor", "sealed"),
        (open_room(omar), "Noor", "not_in_room"),
        (table, "Mia", "invite_self"),
    ]:
        with refused(code):
            invite(code=room.code, by=mia, name=name)
    with refused("pupil"):
        invite(code=school.room.code, by=pupil, name="Mia")
    join(club, noor)
    invite(code=club.room.code, by=mia, name="Noor")
    assert tray_of(noor) == INVITED


def test_one_person_cant_be_invited_again_and_again(table, rate_limits, mia, noor):
    for _ in range(5):
        decline(pk=invite(code=table.code, by=mia, name="Noor").pk, by=noor)
    with refused("rate_limited"):
        invite(code=table.code, by=mia, name="Noor")


def test_a_guests_invitation_follows_them_into_their_account(wait, mia, ada, omar):
    race(wait, open_room(mia, ada), mia)
    invite(code=open_room(mia).code, by=mia, name="Ada")
    merge_guest(guest=ada, account=omar)
    assert tray_of(omar) == INVITED


def test_a_profile_makes_a_room_and_invites(table, client_of, mia, noor):
    page = client_of(mia).post("/invitations/", {"name": "Noor"}, follow=True)
    assert text(page, "#toasts") == "You have invited Noor."
    assert tray_of(noor) == INVITED


def test_a_refused_invitation_leaves_no_room_behind(client_of, mia):
    assert client_of(mia).post("/invitations/", {"name": "Nobody"}).status_code == 404
    assert not Room.objects.exists()


def test_the_panel_says_that_someone_is_online_only_to_a_friend(
    table, wait, client_of, mia, noor, omar, ada
):
    race(wait, open_room(mia, ada), mia)
    befriend(mia, omar)
    User.objects.update(last_seen=fresh(table).created_at)
    User.objects.filter(pk=omar.pk).update(hides_online=True)
    page = html(client_of(mia).get(f"/rooms/{table.code}/people-to-invite/"))
    offered = [(each.attributes["value"], bool(each.css("span"))) for each in page.css("button")]
    assert offered == [("Noor", True), ("Ada", False)]


def test_accepting_in_a_rated_game_asks_first(invitation, client_of, noor, omar):
    game = start(open_room(noor, omar))
    claim(game, omar)
    page = {"HX-Request": "true", "HX-Current-URL": f"http://testserver/rooms/{game.code}/"}

    def press(agreed):
        path = f"/invitations/{invitation.pk}/accept/"
        return client_of(noor).post(path, {"agreed": agreed}, headers=page)

    question = html(press(""))
    assert "it counts as a loss" in question.text()
    assert tray_of(noor) == INVITED
    answer = press(question.css_first("[name=agreed]").attributes["value"])
    assert answer["HX-Redirect"] == invitation.room.get_absolute_url()
    assert game.seats.get(user=noor).role == Role.LEFT


def test_accepting_on_another_page_leaves_the_daily_alone(invitation, client_of, noor):
    daily = connected(play_daily(by=noor, address="192.0.2.1"))
    page = {"HX-Request": "true", "HX-Current-URL": "http://testserver/learn/"}
    path = f"/invitations/{invitation.pk}/accept/"
    assert "HX-Redirect" in client_of(noor).post(path, {"agreed": ""}, headers=page)
    assert fresh(daily).is_playing


def test_a_program_invites_lists_declines_and_accepts_by_joining(table, client_of, mia, noor):
    sender, recipient = client_of(mia), client_of(noor)

    def send():
        path = f"/api/v1/rooms/{table.code}/invitations/"
        return sender.post(path, {"name": "Noor"}, content_type="application/json").json()["id"]

    def listed():
        rows = recipient.get("/api/v1/invitations/").json()["results"]
        return [(row["id"], row["from"], row["room"]) for row in rows]

    first = send()
    assert listed() == [(first, "Mia", table.code)]
    assert recipient.delete(f"/api/v1/invitations/{first}/").status_code == 204
    assert listed() == []
    send()
    recipient.post(f"/api/v1/rooms/{table.code}/join/")
    assert listed() == []


def test_old_invitations_are_tidied_away(invitation, wait):
    wait(days=1, seconds=1)
    tidy()
    assert not Invitation.objects.exists()
    assert not TrayChange.objects.filter(at=invitation.created_at).exists()
