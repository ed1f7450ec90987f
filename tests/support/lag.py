import json

from selectolax.lexbor import LexborHTMLParser


def pings(socket):
    """The round trips that a page's socket was last shown, lowest first."""
    for message in reversed(socket.messages):
        if "by_person" in message:
            [event] = json.loads(LexborHTMLParser(message).css_first("#events").attributes["value"])
            return sorted(event["by_person"].values())
    return []
