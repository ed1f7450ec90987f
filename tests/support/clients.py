"""People who use a real site from outside, through its API and its sockets."""

import json
import re
import time
from itertools import count

import httpx
from selectolax.lexbor import LexborHTMLParser
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import names
from games.engine import MODES, Table
from tests.support.waiting import PATIENCE_SECONDS, wait_until

# Digits, since a few generated names are too like any two words for Django to accept.
PASSWORD = "0451 7782 3096 5"
SESSION_COOKIE = "setwithfriends_[0-9a-f]{8}"

_serial_numbers = count(1)


def valid_claims(mode, board, previous=()):
    return Table(MODES[mode], (), tuple(board), tuple(previous)).valid_claims()


class Person:
    def __init__(self, url, *, guest=True):
        self.url = url
        self.http = httpx.Client(
            base_url=url, trust_env=False, verify=False, timeout=PATIENCE_SECONDS
        )
        self.sockets = []
        if guest:
            self.name = self.post("guests/")["name"]

    def close(self):
        for socket in self.sockets:
            socket.close()
        self.http.close()

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    @property
    def session_key(self):
        [name] = (name for name in self.http.cookies if re.fullmatch(SESSION_COOKIE, name))
        return self.http.cookies[name]

    def request(self, method, path, **body):
        headers = {"X-CSRFToken": self.http.cookies.get("csrftoken", "")}
        return self.http.request(method, f"/api/v1/{path}", json=body or None, headers=headers)

    def get(self, path):
        return self.request("GET", path).raise_for_status().json()

    def post(self, path, **body):
        response = self.request("POST", path, **body)
        assert response.is_success, response.text
        return response.json()

    def submit(self, path, **fields):
        """Post one of the site's forms."""
        if "csrftoken" not in self.http.cookies:
            self.http.get("/")
        token = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(path, data=fields | token)

    def longest_name(self):
        """It ends in a number, since a guest's name can go to another guest once it is free."""
        number = str(next(_serial_numbers))
        return self.name.ljust(names.MAX_LENGTH, "w")[: -len(number)] + number

    def sign_up(self, name=None, **fields):
        self.name = name or self.name
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        response = self.submit("/accounts/signup/", username=self.name, **passwords, **fields)
        assert response.status_code == 302, response.text
        return self

    def log_in(self, name):
        self.name = name
        assert self.submit("/accounts/login/", username=name, password=PASSWORD).status_code == 302
        return self

    def open_room(self, *others, mode="normal", visibility="private"):
        code = self.post("rooms/", mode=mode, visibility=visibility)["code"]
        for other in others:
            other.post(f"rooms/{code}/join/")
        return code

    def start(self, code):
        self.post(f"rooms/{code}/start/")
        wait_until(lambda: self.room(code)["status"] == "playing", "the deal")

    def room(self, code):
        return self.get(f"rooms/{code}/")

    def scores(self, code):
        return {player["name"]: player["score"] for player in self.room(code)["players"]}

    def dial(self, path, *, via=None, client=None, **options):
        """A bare socket, optionally to another worker of the same site."""
        url = via or self.url
        options = {"origin": url, "additional_headers": {"Cookie": self.cookie_header}} | options
        options = {"proxy": None, "max_queue": None, "close_timeout": 1, "legacy": True} | options
        socket = (client or Socket)(connect(url.replace("http", "ws") + path, **options))
        self.sockets.append(socket)
        return socket

    def make_token(self):
        page = LexborHTMLParser(self.submit("/accounts/tokens/", label="bot").text)
        return page.css_first("#secret").attributes["value"]

    def stream(self, code, token=None, **options):
        """With the session, unless a token is given."""
        if token:
            bearer = {"Authorization": f"Bearer {token}"}
            options = {"origin": None, "additional_headers": bearer} | options
        return self.dial(f"/ws/v1/rooms/{code}/", client=Stream, **options)

    def lobby(self, **options):
        socket = self.dial("/ws/lobby/", **options)
        return socket.until(lambda: "rooms" in socket.fragments)

    def connect(self, code, **options):
        """A room's socket that has had the whole state."""
        socket = self.dial(f"/ws/rooms/{code}/", **options)
        return socket.until(lambda: socket.status)


class Stream:
    """A room's JSON socket. It keeps the newest room, as a program would."""

    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self.room = None

    def close(self):
        self.connection.close()

    def send(self, action, **fields):
        self.connection.send(json.dumps({"action": action, **fields}))

    def next(self, kind):
        """The next message of this type."""
        while True:
            self.messages.append(message := json.loads(self.connection.recv(PATIENCE_SECONDS)))
            self.room = message.get("room", self.room)
            if message["type"] == kind:
                return message

    def until(self, condition):
        while not (self.room and condition(self.room)):
            self.next("room")
        return self.room

    def close_code(self):
        try:
            self.next(None)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else 1006


class Socket:
    """Keeps the newest fragment of each id, as the page would."""

    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self.fragments = {}
        self.refusals = []
        self._lines = []

    def close(self):
        self.connection.close()

    def send(self, action, **fields):
        self.connection.send(json.dumps({"action": action, **fields}))

    def receive(self, timeout=PATIENCE_SECONDS):
        message = self.connection.recv(timeout)
        self.messages.append(message)
        page = LexborHTMLParser(message)
        self.fragments |= {node.id: node for node in page.css("[id]")}
        if chat := page.css_first("#messages"):
            is_whole = chat.attributes["hx-swap-oob"] == "innerHTML"
            self._lines = ([] if is_whole else self._lines) + chat.css("p")
        if refusal := page.css_first("#notice [data-code], #chat-notice [data-code]"):
            self.refusals.append((refusal.attributes["data-code"], refusal.text()))
        return message

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.receive(max(deadline - time.monotonic(), 0))
        return self

    def refusal(self):
        """The code and sentence of the next refusal."""
        self.until(lambda: self.refusals)
        return self.refusals.pop(0)

    def drain(self):
        """Wait until the server has answered everything sent so far."""
        self.fragments.pop("pong", None)
        self.send("ping")
        return self.until(lambda: "pong" in self.fragments)

    def close_code(self):
        try:
            self.until(lambda: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else 1006

    def claim_any(self, mode="normal"):
        """Make a valid claim, and wait for the board that follows it."""
        cards = valid_claims(mode, self.board, self.previous)[0]
        before = self.board
        self.send("claim", cards=cards)
        self.until(lambda: self.board != before or self.refusals)
        assert not self.refusals
        return cards

    @property
    def chat(self):
        """The lines on show, as (name, text)."""
        return [tuple(part.text() for part in line.css("bdi")) for line in self._lines]

    def text(self, fragment_id):
        return " ".join(self.fragments[fragment_id].text(separator=" ").split())

    @property
    def version(self):
        return int(self.fragments["version"].attributes["value"])

    @property
    def status(self):
        return "state" in self.fragments and self.fragments["state"].attributes["data-status"]

    @property
    def board(self):
        return self._cards("board")

    @property
    def previous(self):
        return self._cards("previous")

    def _cards(self, fragment_id):
        return [
            card.attributes.get("data-card") for card in self.fragments[fragment_id].css("button")
        ]
