"""What the rules in static/js/local/rules are told: the modes, the words and the cards' faces."""

from django.utils.translation import gettext

from games.core import words
from games.core.rendering.cards import blank_face, card_names
from games.engine import MODES, AlreadyFound, BrokenChain, Mode, NotOnBoard, computers
from games.engine.cards import FEATURES

# A wrong pick's explanation lists at most three things, and counts at most three cards alike.
UP_TO_THREE = (1, 2, 3)


def rules_data() -> dict[str, object]:
    """One value for `json_script`, in the active language. look.py has each palette's own words."""
    return {
        "modes": {key: _mode(mode) for key, mode in MODES.items()},
        "computers": _computers(),
        "words": _words(),
        "faces": {
            "plain": [blank_face(number, is_framed=False) for number in range(4)],
            "framed": [blank_face(number, is_framed=True) for number in range(3)],
        },
    }


def _mode(mode: Mode) -> dict[str, object]:
    return {
        "key": mode.key,
        "name": gettext(mode.name),
        "rule": gettext(mode.rule),
        "pattern": mode.pattern.name,
        "size": mode.pattern.size,
        "values": [len(set(digits)) for digits in zip(*mode.deck, strict=True)],
        "boardSize": mode.board_size,
        "chain": mode.twist.chain,
        "findAll": mode.twist.find_all,
        "shuffle": mode.twist.shuffle,
        "faceDown": mode.twist.face_down,
    }


def _computers() -> dict[str, object]:
    return {
        "levels": {
            number: {"name": gettext(level.name), "seconds": level.seconds}
            for number, level in computers.LEVELS.items()
        },
        "fixedShare": computers.FIXED_SHARE,
        "calibration": computers.CALIBRATION,
        "mostSearches": computers.MOST_SEARCHES,
    }


def _words() -> dict[str, object]:
    """The phrases of games.core.words, with {blanks} for the browser to fill."""
    blanks = {"feature": "{feature}", "spread": "{spread}"}
    return {
        **card_names(words.STANDARD),
        "titles": [str(title) for title in words.TITLES],
        "nouns": [str(noun) for noun in words.NOUNS],
        "clauses": [clauses(feature, words.STANDARD) for feature in range(len(FEATURES))],
        "lists": [words.listed(["{0}", "{1}", "{2}"][:length]) for length in UP_TO_THREE],
        "flaws": {kind: sentence % blanks for kind, sentence in words.FLAWS.items()},
        "noPairing": words.NO_PAIRING % {"features": "{features}"},
        "errors": {key: _errors(mode) for key, mode in MODES.items()},
    }


def clauses(feature: int, colours: tuple[str, ...]) -> list[list[str]]:
    return [
        [words.clause(feature, digit, count, colours) for count in UP_TO_THREE]
        for digit in range(len(FEATURES[feature].values))
    ]


def _errors(mode: Mode) -> dict[str, str]:
    """The reasons, other than the pattern, for which someone's pick can fail in this mode."""
    can_happen = {
        NotOnBoard: True,
        BrokenChain: mode.twist.chain > 0,
        AlreadyFound: mode.twist.find_all,
    }
    return {kind.code: words.why_illegal(kind(), mode) for kind, can in can_happen.items() if can}
