"""What spoils a claim, as data, and its sentence in English."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.engine.cards import FEATURES, NUMBER_WORDS, Feature, Features


@dataclass(frozen=True)
class Flaw:
    """The first feature in which some cards don't fit a pattern."""

    kind: Literal["uneven", "thirds_differ", "thirds_uneven"]
    """The cards' own values are uneven; or their pairs' third cards differ, or are uneven."""
    feature: int
    """Its position in a card's code."""
    digits: tuple[str, ...]
    """That feature of each card, or of each pair's third card."""

    def sentence(self, features: Features = FEATURES) -> str:
        feature = features[self.feature]
        name = feature.name.capitalize()
        if self.kind == "thirds_differ":
            first, second = map(feature.say, self.digits)
            return (
                f"{name}: at best, one pair needs a card that {first} "
                f"and the other a card that {second}."
            )
        reason = f"{name}: {describe_counts(feature, self.digits)}."
        return reason if self.kind == "uneven" else f"The pairs’ third cards aren’t a Set. {reason}"


def describe_counts(feature: Feature, digits: Sequence[str]) -> str:
    """How a feature is spread: "two are striped and one is solid"."""
    *others, last = (
        f"{NUMBER_WORDS[count]} {feature.say(digit, count)}"
        for digit, count in Counter(digits).most_common()
    )
    return f"{', '.join(others)} and {last}"
