"""Games that go on in the background while a test breaks things."""

import re
from contextlib import suppress
from itertools import cycle
from threading import Event, Thread

from django.db import transaction
from websockets.exceptions import WebSocketException

from games.models import Room
from tests.support.clients import valid_claims
from tests.support.playing import board_of, replayed
from tests.support.waiting import wait_until

RECOVERY_SECONDS = 10


class Player(Thread):
    """Does what the page does: reconnects by itself, to any worker, and never resends a claim."""

    def __init__(self, person, code, workers):
        super().__init__(daemon=True)
        self.person, self.code, self.workers = person, code, cycle(workers)
        self.is_claiming, self.is_done = Event(), Event()
        self.socket, self.board = None, None
        self.moves_seen, self.refusals = set(), set()

    def run(self):
        while not self.is_done.is_set():
            with suppress(OSError, WebSocketException):
                self.socket = self.person.connect(self.code, via=next(self.workers).url)
                while not self.is_done.is_set():
                    self._step()
            self.board = None
            self.is_done.wait(0.2)

    def _step(self):
        socket = self.socket
        self.board = socket.board
        try:
            push = socket.receive(timeout=0.15)
        except TimeoutError:
            if self.is_claiming.is_set() and socket.status == "playing":
                socket.send("claim", cards=valid_claims("normal", socket.board)[0])
            elif self.is_claiming.is_set():
                socket.send("start")
        else:
            began = socket.fragments["state"].attributes["data-started-at"]
            moves = re.findall(r'data-move="(\d+)"[^>]* data-took="([\d ]+)"', push)
            self.moves_seen |= {(began, int(number), cards) for number, cards in moves}
            self.refusals |= {code for code, _ in socket.refusals}


class Match:
    """Two people, who begin on different workers if there are two, playing game after game."""

    def __init__(self, site, host, friend):
        self.site, self.host = site, host
        self.code = host.open_room(friend)
        self.players = [
            Player(host, self.code, site.workers),
            Player(friend, self.code, site.workers[::-1]),
        ]
        for player in self.players:
            player.start()
        wait_until(lambda: all(player.board is not None for player in self.players), "sockets")

    def close(self):
        for player in self.players:
            player.is_done.set()
        for player in self.players:
            player.join()

    def play(self, moves=3):
        """Returns once both have seen this many more moves. They go on claiming."""
        targets = [len(player.moves_seen) + moves for player in self.players]
        for player in self.players:
            player.is_claiming.set()
        wait_until(
            lambda: all(len(p.moves_seen) >= n for p, n in zip(self.players, targets, strict=True)),
            f"{moves} more moves",
        )

    def room(self):
        return self.site.orm(lambda: Room.objects.get(code=self.code))

    def board(self):
        return self.site.orm(lambda: board_of(Room.objects.get(code=self.code)))

    def assert_whole(self):
        """Call this as soon as the service is back."""
        for player in self.players:
            player.is_claiming.clear()

        def everyone_is_right():
            board = list(self.board().cards)
            return all(player.board == board for player in self.players)

        wait_until(everyone_is_right, "the true board", timeout=RECOVERY_SECONDS)
        acknowledged = set().union(*(set(player.moves_seen) for player in self.players))
        assert acknowledged <= self.site.orm(self._checked_moves)

    @transaction.atomic
    def _checked_moves(self):
        stored = set()
        room = Room.objects.select_for_update().get(code=self.code)
        for game in room.games.all():
            board = game.boards.get()
            moves = list(board.moves.all())
            assert [move.number for move in moves] == list(range(1, board.move_count + 1))
            assert replayed(board) == board.table
            assert board.table.is_over == game.is_completed
            assert sum(each.points for each in game.participants.all()) == board.move_count
            began = str(round(game.started_at.timestamp() * 1000))
            stored |= {(began, move.number, " ".join(move.cards)) for move in moves}
        return stored
