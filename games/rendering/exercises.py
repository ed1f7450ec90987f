"""An exercise comes with the engine's verdict on every pick, so its page needs no rules."""

from itertools import combinations

from games.engine import MODES, Cards, Feature, compare
from games.queries.tutorial import Exercise
from games.rendering.cards import buttons


def exercise_context(exercise: Exercise, features: tuple[Feature, ...]) -> dict[str, object]:
    """What the templates in templates/tutorial/ need."""
    cards, new_feature = exercise.cards, features[exercise.features[-1]]
    picks = combinations(range(len(cards)), 3)
    return {
        "exercise": exercise,
        "buttons": [buttons((card,), place) for place, card in enumerate(cards)],
        "features": {position: features[position].name for position in exercise.features},
        "new_feature": new_feature.name,
        "examples": [_example(digits, new_feature) for digits in exercise.examples],
        "verdicts": {
            ",".join(map(str, places)): _verdict(tuple(cards[p] for p in places), features)
            for places in picks
        },
    }


def _verdict(cards: Cards, features: tuple[Feature, ...]) -> dict[str, object]:
    return {
        "flaw": MODES["normal"].pattern.flaw(cards, features),
        "fits": [row.fits for row in compare(cards, features)],
    }


def _example(digits: str, feature: Feature) -> dict[str, object]:
    (row,) = compare(tuple(digits), (feature,))
    return {"digits": digits, "fits": row.fits, "kinds": len(set(digits))}
