from games.core.actions.rooms import play_solo
from games.moderation.actions.reports import block
from tests.support.pages import html, text
from tests.support.playing import (
    ADDRESS,
    connected,
    guest,
    open_room,
    play_out,
    say,
    see,
    start,
)


def listed(client):
    return [
        " ".join(row.text(separator=" ").split()) for row in html(client.get("/")).css(".rooms li")
    ]


def test_public_rooms_show_their_mode_state_host_and_players(wait, client, ada, ben, cy):
    start(open_room(ada, ben, visibility="public"))
    open_room(cy, visibility="public", mode="chain")
    open_room(ben)
    assert listed(client) == [
        "Set Chain Waiting Cy · 1 player Watch Join",
        "Normal Playing Ada · 2 players Watch Join",
    ]


def test_a_room_that_nobody_is_in_leaves_the_list_and_the_count(wait, db, client):
    ada, ben = guest("Ada"), guest("Ben")
    kept, _ = (open_room(host, visibility="public") for host in (ada, ben))
    wait(seconds=31)
    see(kept, ada)
    assert len(listed(client)) == 1
    assert text(client.get("/"), ".online").startswith("1 person online")


def test_the_chat_waits_for_someone_other_than_me(client, client_of, ada):
    def has_company(client):
        return "hidden" not in html(client.get("/")).css_first("#online").attributes

    mine = client_of(ada)
    assert (has_company(mine), has_company(client)) == (False, True)
    guest("Ben")
    assert has_company(mine)


def test_my_own_rooms_lead_back_to_my_games(client, client_of, game, ben):
    assert (
        html(client_of(ben).get("/")).css_first(".own-rooms a").attributes["href"]
        == game.get_absolute_url()
    )
    assert game.code not in client.get("/").text


def test_a_solo_room_is_among_my_rooms_only_while_its_game_runs(wait, client_of, ada):
    def links():
        return html(client_of(ada).get("/")).css(".own-rooms a")

    room = play_solo(by=ada, mode="junior", address=ADDRESS)
    assert not links()
    connected(room)
    assert len(links()) == 1
    play_out(room, ada)
    assert not links()
    for _ in range(2):
        wait(seconds=5)
        latest = connected(play_solo(by=ada, mode="junior", address=ADDRESS))
    assert [link.attributes["href"] for link in links()] == [latest.get_absolute_url()]


def test_a_school_can_turn_off_chat_and_public_rooms(client_of, ada, settings):
    room = open_room(ada, visibility="public")
    settings.CHAT = settings.PUBLIC_ROOMS = False
    client = client_of(ada)
    assert not html(client.get("/")).css("#rooms, .chat, [value=public]")
    assert not html(client.get(room.get_absolute_url())).css(".chat")
    assert client.get("/api/v1/rooms/").json()["results"] == []
    assert client.post("/queue/enter/").status_code == 403
    assert client.post("/rooms/", {"visibility": "public"}).status_code == 403


def test_a_page_shows_recent_chat_without_the_people_i_block(client_of, mia, noor, omar):
    for author in (noor, omar):
        say(None, author, "hello")
    block(by=mia, person=noor)
    assert text(client_of(mia).get("/"), "#messages") == "Omar hello"
    assert "Noor" in text(client_of(mia).get("/accounts/settings/"))


def test_a_private_rooms_chat_cannot_be_read_through_the_menu(client_of, room, ada, cy):
    message = say(room, ada, "our secret")
    for query in (f"message={message.pk}", f"message={message.pk}&room={room.code}"):
        assert "our secret" not in client_of(cy).get(f"/safety/menu/?{query}").text
    assert "our secret" in client_of(ada).get(f"/safety/menu/?{query}").text
