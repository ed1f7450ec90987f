"""The unguessable strings that name rooms and games, and let people into clubs and classes.

The three that people type have different lengths, so one box takes them all.
"""

import re
import unicodedata

from django.utils.crypto import get_random_string, salted_hmac

# No vowels, so no words; no 0, 1 or L, which are misread.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
ROOM_CODE_LENGTH = 8
PUPIL_CODE_LENGTH = 9
INVITE_CODE_LENGTH = 10
CODE_ENDING_LENGTH = 3
CARD_ID_LENGTH = 16
SCAN_KEY_LENGTH = 24
GAME_SLUG_LENGTH = 16
WATCH_KEY_LENGTH = 20


def new_room_code() -> str:
    return get_random_string(ROOM_CODE_LENGTH, ALPHABET)


def new_pupil_code() -> str:
    return get_random_string(PUPIL_CODE_LENGTH, ALPHABET)


def hash_pupil_code(code: str) -> str:
    """Keyed, since a code is short enough to be found from a plain hash."""
    return salted_hmac("pupil-code", code, algorithm="sha256").hexdigest()


def scan_key(code: str) -> str:
    """What a card's QR code holds. A browser remembers it, so it gives away none of the code.

    It says which card this is, and lets the server check the code's ending, which the pupil types.
    """
    return scan_key_of(hash_pupil_code(code)[:CARD_ID_LENGTH], code[-CODE_ENDING_LENGTH:])


def scan_key_of(card_id: str, ending: str) -> str:
    check = salted_hmac("pupil-code-ending", card_id + ending, algorithm="sha256").hexdigest()
    return (card_id + check)[:SCAN_KEY_LENGTH]


def new_invite_code() -> str:
    return get_random_string(INVITE_CODE_LENGTH, ALPHABET)


def new_game_slug() -> str:
    return get_random_string(GAME_SLUG_LENGTH, ALPHABET).lower()


def new_watch_key() -> str:
    return get_random_string(WATCH_KEY_LENGTH, ALPHABET).lower()


def parse_room_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, spaces, dashes or a whole link."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if link := re.search(r"/(?:ROOMS/|CLUBS/JOIN/|CLASS/#)([^/?#\s]+)", text):
        text = link[1]
    return re.sub(r"[^A-Z0-9]", "", text)
