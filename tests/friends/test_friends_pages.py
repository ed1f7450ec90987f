"""Friends on pages and in the API: finding them, who looks online, and rankings among them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.actions.presence import stamp_seen
from games.core.actions.rooms import configure_room, play_solo
from games.friends.friendships.actions import add_friend, set_privacy
from games.friends.friendships.queries import are_friends
from games.moderation.actions.people import ban
from games.solo.actions import play_daily
from tests.friends.befriending import befriend
from tests.support.clubs import make_class
from tests.support.pages import html, query_counts, text
from tests.support.playing import ADDRESS, claim, connected, fresh, member, open_room

pytestmark = pytest.mark.usefixtures("wait")


def presence(api, viewer):
    rows = api(viewer).ok("get", "friends/")["results"]
    return {row["name"]: (row["is_online"], row["room"]) for row in rows}


def test_a_person_is_found_by_their_whole_name_in_any_case(client_of, mia, noor):
    client = client_of(mia)
    refused = client.post("/friends/find/", {"name": "Noo"})
    assert (refused.status_code, text(refused, "main .error")) == (
        404,
        "Nobody here has that name.",
    )
    assert html(refused).css_first("#friend-name").attributes["value"] == "Noo"
    sent = client.post("/friends/find/", {"name": " nOOr "}, follow=True)
    assert text(sent, "#toasts") == "Friend request sent to Noor."
    assert "Noor" in text(sent, "#sent")

    accept = html(client_of(noor).get("/friends/")).css_first("#requests .primary")
    client_of(noor).post(accept.attributes["hx-post"])
    assert are_friends(mia, noor)


def test_a_pupil_cannot_be_found_even_by_their_teacher(api, client_of, mia):
    _school, pupil = make_class(mia, "Jack")
    assert api(mia).error("post", "friends/", name="Jack") == (404, "no_such_player")
    client = client_of(mia)
    assert client.post(f"/friends/add/?person={pupil.pk}").status_code == 404
    assert "Add friend" not in client.get(f"/safety/menu/?person={pupil.pk}").text
    assert not html(client_of(pupil).get("/")).css('[href="/friends/"]')


@pytest.mark.parametrize("path", ["/players/Noor/", "/safety/menu/?person={}"])
def test_a_profile_and_a_persons_menu_offer_the_next_step(client_of, mia, noor, path):
    client, path = client_of(mia), path.format(noor.pk)

    def press(label):
        [button] = (each for each in html(client.get(path)).css("button") if each.text() == label)
        client.post(button.attributes["hx-post"])

    press("Add friend")
    press("Withdraw friend request")
    add_friend(by=noor, person=mia)
    press("Accept friend request")
    assert are_friends(mia, noor)


def test_only_friends_see_who_is_online(api, wait, mia, noor, omar):
    befriend(mia, noor)
    add_friend(by=mia, person=omar)
    wait(minutes=1)
    assert presence(api, mia) == {"Noor": (False, None), "Omar": (None, None)}
    stamp_seen([], [noor.pk, omar.pk])
    assert presence(api, mia) == {"Noor": (True, None), "Omar": (None, None)}


def test_a_friend_can_be_joined_only_in_an_open_public_room(api, client_of, wait, mia, noor, omar):
    befriend(mia, noor, omar)
    wait(minutes=1)
    public, private = open_room(noor, visibility="public"), open_room(omar)
    assert presence(api, mia) == {"Noor": (True, public.code), "Omar": (True, None)}
    home = client_of(mia).get("/")
    [join] = html(home).css("#online-friends [formaction]")
    assert join.attributes["formaction"] == f"/rooms/{public.code}/join/"
    assert private.code not in home.text
    configure_room(code=public.code, by=noor, is_locked=True)
    assert presence(api, mia)["Noor"] == (True, None)


@pytest.mark.parametrize("is_banned", [False, True])
def test_a_hidden_or_banned_friend_looks_exactly_like_an_offline_one(
    client_of, wait, mia, noor, val, is_banned
):
    befriend(mia, noor)
    wait(minutes=1)
    client, paths = client_of(mia), ("/friends/lists/", "/friends/online/", "/api/v1/friends/")
    offline = [client.get(path).text for path in paths]
    open_room(noor, visibility="public")
    assert all(client.get(path).text not in offline for path in paths)
    if is_banned:
        ban(noor, by=val, reason="Spam", length=timedelta(days=1))
    else:
        set_privacy(by=noor, hides_online=True)
    stamp_seen([], [noor.pk])
    assert [client.get(path).text for path in paths] == offline


def test_privacy_is_set_on_the_settings_page_or_through_the_api(api, client_of, mia):
    client_of(mia).post("/accounts/privacy/", {"hides_online": "on", "inviters": "friends"})
    changed = api(mia).ok("patch", "me/privacy/", inviters="nobody")
    assert changed == {"hides_online": True, "inviters": "nobody"}
    assert api(mia).error("patch", "me/privacy/", inviters="anyone")[0] == 400


def test_more_friends_cost_no_more_queries(client_of, mia, noor):
    befriend(mia, noor)
    client, paths = client_of(mia), ("/", "/friends/", "/api/v1/friends/")
    before = query_counts(client, paths)
    befriend(mia, *(member(f"Friend {number}") for number in range(4)))
    assert query_counts(client, paths) == before


def test_rankings_can_be_narrowed_to_friends(api, client_of, wait, mia, noor, omar):
    befriend(mia, noor)
    add_friend(by=mia, person=omar)
    for seconds, player in enumerate((omar, noor, mia), 5):
        for start in (
            lambda by: play_solo(by=by, mode="junior", address=ADDRESS),
            lambda by: play_daily(by=by, day=timezone.localdate(), address=ADDRESS),
        ):
            room = connected(start(player))
            while fresh(room).is_playing:
                wait(seconds=seconds)
                claim(room, player)

    for call, page in [
        ("leaderboards/?mode=junior&", "/leaderboards/?mode=junior&"),
        ("daily/leaders/?", "/daily/?"),
    ]:
        everyone = [row["name"] for row in api(mia).ok("get", call)["results"]]
        friends = [name for name in everyone if name != "Omar"]
        assert (len(everyone), len(friends)) == (3, 2)
        rows = api(mia).ok("get", f"{call}among=friends")["results"]
        assert [(row["rank"], row["name"]) for row in rows] == list(enumerate(friends, 1))
        shown = html(client_of(mia).get(f"{page}among=friends")).css("tbody .name")
        assert [name.text() for name in shown] == friends
        assert api(mia).error("get", f"{call}among=rivals") == (400, "bad_among")
