"""A small site with everything in it, as the release at 9b1456e stored it and answered for it.

That release made the files in format_1/ through its own API and actions, with a clock that was
moved by hand. No later code can make them again, so they are never edited.

site.json                   the moment, the migrations, the keys, and names for rooms and games
rows.json                   every table: its columns, and then its rows
replies.json                what each viewer was told at that moment
endings.json                each running game's record, once the release had played it out
replies_after_voiding.json  what changed when the release voided Mia's result in the game "rated"
openapi.json                the API's schema

Ada, Ben, Cy and Eve are guests. Val moderates. Zed is muted, has a held result, and is blocked by
Mia. Eve and Rex are banned, Rex with his address.

These tests must outlive any change to the models, so they use only HTTP, sockets, management
commands and the engine.
"""

import json
from pathlib import Path


def read(name):
    return json.loads((Path(__file__).parent / "format_1" / f"{name}.json").read_bytes())


SITE = read("site")
ROOMS, GAMES = SITE["rooms"], SITE["games"]
