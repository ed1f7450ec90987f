import json

from selectolax.lexbor import LexborHTMLParser

from games.friends.notices.tray import render_tray, second_passed
from tests.support.waiting import PATIENCE_SECONDS


def sentences(notices):
    return [" ".join(LexborHTMLParser(each).css_first("p").text().split()) for each in notices]


def tray_of(user):
    """What their pages would show a second from now."""
    second_passed.send(None)
    return sentences(render_tray(user))


class TraySocket:
    """For `Person.dial`."""

    def __init__(self, connection):
        self.connection = connection

    def close(self):
        self.connection.close()

    def next(self):
        return sentences(json.loads(self.connection.recv(PATIENCE_SECONDS)))
