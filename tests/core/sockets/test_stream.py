import pytest
from websockets.exceptions import InvalidStatus

from accounts.models import ApiToken
from tests.support.clients import valid_claims


def playing(room):
    return room["status"] == "playing"


def play_out(stream):
    while playing(room := stream.room):
        stream.send("claim", cards=valid_claims(room["mode"], room["board"])[0])
        stream.until(lambda now: now["board"] != room["board"])
    return stream.room


def test_it_sends_the_room_as_the_api_gives_it_and_again_after_each_change(duel):
    stream = duel.friend.stream(duel.code)
    stream.next("room")
    assert stream.messages == [{"type": "room", "room": duel.friend.room(duel.code)}]
    for change in (
        duel.hosts.claim_any,
        lambda: duel.hosts.send("configure", is_locked=True),
        lambda: duel.hosts.send("end"),
    ):
        version = stream.room["version"]
        change()
        assert stream.next("room")["room"] == duel.friend.room(duel.code)
        assert stream.room["version"] == version + 1


def test_refusals_pongs_and_chat_are_json_too(duel):
    stream = duel.friend.stream(duel.code)
    stream.send("start")
    assert stream.next("refused") == {
        "type": "refused",
        "code": "not_host",
        "detail": "Only the host can do that.",
    }
    stream.connection.send("{")
    assert stream.next("refused")["code"] == "bad_message"
    stream.send("ping")
    assert stream.next("pong")["now"] > 1.7e12
    duel.hosts.send("chat", text="<b>hello</b>")
    assert stream.next("chat") == {"type": "chat", "name": duel.host.name, "text": "<b>hello</b>"}


@pytest.mark.parametrize(("with_token", "reason"), [(True, "program"), (False, "")])
def test_only_a_token_makes_it_a_programs_game(site, person, with_token, reason):
    owner = person(site).sign_up()
    code = owner.open_room(mode="junior")
    stream = owner.stream(code, owner.make_token() if with_token else None)
    stream.send("start")
    stream.until(playing)
    game = owner.get(f"games/{play_out(stream)['game']}/")
    assert (game["outcome"], game["help"]) == ("completed", reason)


def test_it_keeps_hidden_scores_and_face_down_cards_as_the_api_does(site, person):
    host, friend = person(site), person(site)
    code = host.open_room(friend, mode="memory")
    host.request("PATCH", f"rooms/{code}/", hides_scores=True, is_practice=True)
    host.start(code)
    hosts, friends = host.stream(code), friend.stream(code)
    for stream in (hosts, friends):
        stream.next("room")
    hosts.send("hint", whole=True)
    hint = hosts.next("hint")
    assert hint["cards"] == [None] * 3
    hosts.send("turn", place=hint["places"][0])
    assert hosts.until(lambda room: any(room["board"])) == host.room(code)
    for place in hint["places"][1:]:
        hosts.send("turn", place=place)
    assert [p["score"] for p in hosts.until(lambda r: r["players"][0]["score"])["players"]] == [
        1,
        None,
    ]
    assert friends.until(lambda room: room["version"] == hosts.room["version"]) == friend.room(code)
    for message in friends.messages:
        assert not any(message["room"]["board"])
        assert message["room"]["players"][0]["score"] is None


@pytest.mark.parametrize("origin", [None, "https://elsewhere.example"])
def test_a_cookie_needs_the_sites_origin(duel, origin):
    with pytest.raises(InvalidStatus, match="403"):
        duel.host.stream(duel.code, origin=origin)


def test_a_wrong_token_does_not_fall_back_on_a_cookie(duel):
    headers = {"Authorization": "Bearer wrong", "Cookie": duel.host.cookie_header}
    stream = duel.host.stream(duel.code, origin=None, additional_headers=headers)
    assert (stream.next("refused")["code"], stream.close_code()) == ("authentication_failed", 4401)
    assert stream.room is None


def test_a_token_opens_only_the_stream_and_only_where_its_owner_has_a_place(site, person, duel):
    owner = person(site).sign_up()
    token = owner.make_token()
    stream = owner.stream(duel.code, token)
    assert (stream.next("refused")["code"], stream.close_code()) == ("not_in_room", 4403)
    bearer = {"Authorization": f"Bearer {token}"}
    with pytest.raises(InvalidStatus, match="403"):
        owner.dial(f"/ws/rooms/{owner.open_room()}/", origin=None, additional_headers=bearer)


def test_revoking_a_token_closes_its_socket_alone_and_at_once(make_site, person, django_db_blocker):
    with make_site(timings={"SWEEP_EVERY": 3600}) as site, django_db_blocker.unblock():
        owner = person(site).sign_up()
        code = owner.open_room()
        revoked, kept = (owner.stream(code, owner.make_token()) for _ in range(2))
        for stream in (revoked, kept):
            stream.next("room")
        owner.submit(f"/accounts/tokens/{site.orm(lambda: ApiToken.objects.first().pk)}/revoke/")
        assert revoked.close_code() == 4401
        kept.send("start")
        kept.until(playing)


def test_a_host_starts_from_a_deck_and_every_socket_is_told(site, person):
    host, friend = person(site), person(site)
    code, deck = host.open_room(friend), ["2222", "0000", "0001", "1111"]
    stream, page = host.stream(code), friend.connect(code)
    stream.send("start", deck=deck[:3])
    assert stream.next("refused")["code"] == "bad_deck"
    stream.send("start", deck=deck)
    assert stream.until(lambda room: room["status"] != "waiting")["has_chosen_deck"]
    page.until(lambda: page.status != "waiting")
    assert "Cards chosen by the host" in page.text("chosen-deck")
    assert stream.until(playing)["board"] == deck
