"""What spoils a claim, as data, and its sentence in English."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.engine.cards import FEATURES, NUMBER_WORDS, Feature, Features


@dataclass(frozen=True)
class Flaw:
    """Where some cards don't fit a pattern. It holds in whatever order they were picked."""

    kind: Literal["uneven", "unpairable", "thirds_uneven"]
    """Their values are uneven; or no two pairs share a third card; or third cards are uneven."""
    feature: int
    """Its position in a card's code."""
    digits: tuple[str, ...]
    """That feature of each card."""
    together_with: tuple[int, ...] = ()
    """If it would fit by itself, the features that need the cards paired in another way."""

    def sentence(self, features: Features = FEATURES) -> str:
        feature = features[self.feature]
        if self.together_with:
            names = [features[each].name for each in (self.feature, *self.together_with)]
            return f"No way of pairing these cards works for {_listed(names)} at once."
        name = feature.name.capitalize()
        if self.kind == "thirds_uneven":
            return f"{name}: however you pair these, two third cards match and the other doesn’t."
        counts = describe_counts(feature, self.digits)
        if self.kind == "unpairable":
            return f"{name}: {counts}, so no pairing works."
        return f"{name}: {counts}."


def describe_counts(feature: Feature, digits: Sequence[str]) -> str:
    """How a feature is spread: "two are striped and one is solid"."""
    counts = Counter(digits).most_common()
    return _listed([f"{NUMBER_WORDS[n]} {feature.say(digit, n)}" for digit, n in counts])


def _listed(phrases: Sequence[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}"
