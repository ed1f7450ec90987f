"""Reads each reason as a player would, and checks what it says against the cards."""

import random
import re
from collections import Counter
from itertools import permutations

import pytest

from games.engine import FEATURES, MODES, Miss, Table
from tests.engine.test_properties import FITS, third

NAMES = [feature.name for feature in FEATURES]
COUNTS = {"one": 1, "two": 2, "three": 3}


def only(cards, *names):
    """The cards, with every other feature left out."""
    return ["".join(card[NAMES.index(name)] for name in names) for card in cards]


def counts_are_true(cards, name, words):
    values = FEATURES[NAMES.index(name)].values
    said = {}
    for phrase in re.split(", | and ", words):
        count, verb, value = phrase.split(" ", 2)
        assert verb in (("is", "has") if count == "one" else ("are", "have"))
        said[value] = COUNTS[count]
    return said == Counter(values[int(digit)] for digit in only(cards, name))


def is_true(reason, cards, fits):
    if match := re.fullmatch(r"No way of pairing these cards works for (.+) at once\.", reason):
        names = re.split(", | and ", match[1])
        is_each_needed = all(fits(only(cards, *set(names) - {name})) for name in names)
        return is_each_needed and not fits(only(cards, *names))
    name, words = reason.lower().removesuffix(".").split(": ")
    if words == "however you pair these, two third cards match and the other doesn’t":
        return all(
            len({*third(a, b), *third(c, d), *third(e, f)}) == 2
            for a, b, c, d, e, f in set(permutations(only(cards, name)))
        )
    words = words.removesuffix(", so no pairing works")
    return counts_are_true(cards, name, words) and not fits(only(cards, name))


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_the_reason_for_a_miss_is_true_as_worded(mode):
    chance, fits = random.Random(mode.key), FITS[mode.pattern.name]
    groups = (tuple(chance.sample(mode.deck, mode.pattern.size)) for _ in range(300))
    misses = [cards for cards in groups if not fits(cards)]
    assert len(misses) > 250
    for cards in misses:
        with pytest.raises(Miss) as caught:
            Table(mode, deck=(), board=cards).claim(cards)
        assert is_true(str(caught.value), cards, fits), (cards, str(caught.value))
