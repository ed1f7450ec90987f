"""Cards and their features. A card is its code: a string with one digit for each feature."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Feature:
    """One way in which cards differ, with the words for its values in digit order."""

    name: str
    values: tuple[str, ...]
    verbs: tuple[str, str] = ("is", "are")

    def say(self, digit: str, count: int = 1) -> str:
        """What `count` cards with this digit are like: "are striped", "has ovals"."""
        return f"{self.verbs[count > 1]} {self.values[int(digit)]}"


Features: TypeAlias = tuple[Feature, ...]

FEATURES: Features = (
    Feature(
        "number", ("one symbol", "two symbols", "three symbols", "four symbols"), ("has", "have")
    ),
    Feature("colour", ("red", "green", "purple", "orange")),
    Feature("shape", ("ovals", "squiggles", "diamonds", "bow ties"), ("has", "have")),
    Feature("shading", ("solid", "striped", "open", "half-filled")),
    Feature("frame", ("a thick frame", "a dotted frame", "a corner frame"), ("has", "have")),
)


def make_deck(*value_counts: int) -> Cards:
    """Every card, given how many values each feature takes."""
    digits = (map(str, range(count)) for count in value_counts)
    return tuple(map("".join, product(*digits)))


def describe(card: Card, features: Features = FEATURES) -> str:
    """A card's spoken name, such as "two striped red ovals"."""
    count = int(card[0]) + 1
    _, colour, shapes, shading, *frame = (
        feature.values[int(digit)] for feature, digit in zip(features, card, strict=False)
    )
    shape = shapes if count > 1 else shapes.removesuffix("s")
    return " in ".join([f"{NUMBER_WORDS[count]} {shading} {colour} {shape}", *frame])


def differing_features(cards: Cards) -> list[int]:
    """The positions of the features that these cards don't all share."""
    return [n for n, digits in enumerate(zip(*cards, strict=True)) if len(set(digits)) > 1]


@lru_cache(maxsize=2**16)
def third_card(first: Card, second: Card) -> Card:
    """The one card that makes a Set with these two."""
    # Three digits are all the same or all different exactly when they sum to a multiple of 3.
    return "".join(str(-(int(a) + int(b)) % 3) for a, b in zip(first, second, strict=True))
