from selectolax.lexbor import LexborHTMLParser


def test_hidden_scores_reach_only_their_owner_until_the_end(site, person):
    host, friend = person(site), person(site)
    code = host.open_room(friend)
    host.request("PATCH", f"rooms/{code}/", hides_scores=True)
    hosts, friends = host.connect(code), friend.connect(code)
    hosts.send("start")
    for socket in (hosts, friends):
        socket.until(lambda: socket.status == "playing")  # noqa: B023
    assert f"{friend.name} ?" in hosts.text("players")
    friends.claim_any()
    push = hosts.receive()
    assert friend.name not in push
    assert "points-" not in push
    assert 'data-hue=""' in push
    assert ">1</b>" in friends.messages[-1]

    assert list(host.scores(code).items()) == [(host.name, 0), (friend.name, None)]
    assert friend.scores(code) == {host.name: None, friend.name: 1}
    reloaded = host.connect(code)
    assert (reloaded.text("log").split()[0], f"{friend.name} ?" in reloaded.text("players")) == (
        "Someone",
        True,
    )

    hosts.send("end")
    hosts.until(lambda: hosts.status == "finished")
    assert friend.name in hosts.text("log")


def test_a_paused_board_is_in_no_push_or_reply(site, person):
    host = person(site)
    code = host.open_room()
    host.request("PATCH", f"rooms/{code}/", is_practice=True)
    host.start(code)
    socket = host.connect(code)
    socket.claim_any()
    board = socket.board
    socket.send("pause")
    socket.until(lambda: not socket.board)
    assert socket.text("log") == ""
    assert host.room(code)["board"] == host.connect(code).board == []
    assert "data-card=" not in host.http.get(f"/rooms/{code}/").text
    socket.send("resume")
    socket.until(lambda: socket.board == board)


def test_in_memory_a_face_is_pushed_only_to_the_player_who_turned_it(site, person):
    host, friend = person(site), person(site)
    code = host.open_room(friend, mode="memory")
    host.start(code)
    hosts, friends = host.connect(code), friend.connect(code)
    hosts.send("turn", place=3)
    hosts.until(lambda: hosts.board[3])
    assert host.connect(code).board == hosts.board == host.room(code)["board"]
    friends.until(lambda: friends.version == hosts.version)
    for socket in (friends, friend.connect(code)):
        assert socket.board == [None] * 21
        sent = LexborHTMLParser("".join(socket.messages))
        for pictures in sent.css(".mode-picker, svg.drawing"):  # These show the mode, not the deck.
            pictures.decompose()
        assert not any(mark in sent.html for mark in ("data-card=", "data-ink"))
