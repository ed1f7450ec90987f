"""An exercise comes with the engine's verdict on every pick, so its page needs no rules."""

from itertools import combinations

from games.engine import FEATURES, MODES, Cards, compare
from games.queries.tutorial import Exercise
from games.rendering.cards import buttons
from games.words.claims import explain
from games.words.colours import Colours
from games.words.features import TITLES


def exercise_context(exercise: Exercise, colours: Colours) -> dict[str, object]:
    """What the templates in templates/tutorial/ need."""
    cards = exercise.cards
    picks = combinations(range(len(cards)), 3)
    return {
        "exercise": exercise,
        "buttons": [buttons((card,), place) for place, card in enumerate(cards)],
        "features": [(each, FEATURES[each].name, TITLES[each]) for each in exercise.features],
        "new_feature": FEATURES[exercise.features[-1]].name,
        "examples": list(map(_example, exercise.examples)),
        "verdicts": {
            ",".join(map(str, places)): _verdict(tuple(cards[p] for p in places), colours)
            for places in picks
        },
    }


def _verdict(cards: Cards, colours: Colours) -> dict[str, object]:
    flaw = MODES["normal"].pattern.diagnose(cards)
    return {"flaw": flaw and explain(flaw, colours), "fits": [row.fits for row in compare(cards)]}


def _example(digits: str) -> dict[str, object]:
    (row,) = compare(tuple(digits))
    return {"digits": digits, "fits": row.fits, "kinds": len(set(digits))}
