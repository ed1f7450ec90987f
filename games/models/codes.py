"""The unguessable strings that name rooms and games."""

import re
import unicodedata

from django.utils.crypto import get_random_string

# No vowels, so no words; no 0, 1 or L, which are misread.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
ROOM_CODE_LENGTH = 8
GAME_SLUG_LENGTH = 16


def new_room_code() -> str:
    return get_random_string(ROOM_CODE_LENGTH, ALPHABET)


def new_game_slug() -> str:
    return get_random_string(GAME_SLUG_LENGTH, ALPHABET).lower()


def parse_room_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, spaces, dashes or a whole link."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/ROOMS/([^/?#\s]+)", text):
        text = link[1]
    return re.sub(r"[^A-Z0-9]", "", text)
