"""Turns what someone typed into one of a fixed set of choices."""

from collections.abc import Collection

from accounts.refusals import invalid
from games.engine import MODES, Mode


def find_choice(name: str, typed: str, choices: Collection[str]) -> str:
    choice = typed.strip().lower()
    if choice not in choices:
        raise invalid(f"bad_{name}", f"There is no such {name}. Try {', '.join(choices)}.")
    return choice


def find_mode(typed: str) -> Mode:
    return MODES[find_choice("mode", typed, MODES)]
