"""The small boards on which a newcomer learns the rule.

An exercise comes with the engine's verdict on every pick, so its page needs no rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from games.core.rendering.cards import buttons
from games.core.words import TITLES, Colours, explain
from games.engine import FEATURES, MODES, Cards, compare

# Positions in a card's code, in the order in which they are taught.
COLOUR, SHAPE, NUMBER, SHADING = ALL_FEATURES = (1, 2, 0, 3)
SAME, DIFFERENT, UNEVEN = EXAMPLES = ("111", "012", "112")


@dataclass(frozen=True)
class Exercise:
    heading: StrOrPromise
    codes: str
    """A card may come more than once, since one feature makes only three different cards."""
    features: tuple[int, ...] = ALL_FEATURES
    """Those in which the cards differ. The last is the one that the examples show."""
    examples: tuple[str, ...] = ()
    """Each is that feature's digit on three cards."""
    sets_to_find: int = 1

    @property
    def cards(self) -> Cards:
        return tuple(self.codes.split())

    def is_solved_by(self, places: Sequence[int]) -> bool:
        """Whether the cards at these places, three by three, are the Sets that it asks for."""
        on_board = set(places).intersection(range(len(self.cards)))
        if not len(places) == len(on_board) == 3 * self.sets_to_find:
            return False
        cards = tuple(self.cards[place] for place in places)
        trios = (cards[start : start + 3] for start in range(0, len(cards), 3))
        return all(row.fits for trio in trios for row in compare(trio))


FIRST_TRY = Exercise(_("Can you find a Set?"), "0111 1000 2202 0020 1111 2111")

STEPS = (
    Exercise(
        _("Pick three of one colour."),
        "0000 0100 0000 0100 0000 0100",
        (COLOUR,),
        (SAME, UNEVEN),
    ),
    Exercise(
        _("Pick three different colours."),
        "0000 0000 0100 0200 0100 0200",
        (COLOUR,),
        (DIFFERENT, UNEVEN),
    ),
    Exercise(
        _("Now check the shape too."), "0020 0100 0220 0010 0120 0000", (COLOUR, SHAPE), EXAMPLES
    ),
    Exercise(
        _("Now check the number too."),
        "0110 2220 1020 0000 1110 2110",
        (COLOUR, SHAPE, NUMBER),
        EXAMPLES,
    ),
    Exercise(_("Now check the shading too."), "1220 0001 1222 2111 1221 0102", examples=EXAMPLES),
    # Its Sets share no card, so it can be cleared in any order.
    Exercise(_("Find three Sets."), "0010 1200 2201 1210 0021 2010 1111 1010 1220", sets_to_find=3),
)


def exercise_context(exercise: Exercise, colours: Colours) -> dict[str, object]:
    """What the templates in templates/learn/tutorial/ need."""
    cards = exercise.cards
    return {
        "exercise": exercise,
        "buttons": [buttons((card,), place) for place, card in enumerate(cards)],
        "features": [(each, FEATURES[each].name, TITLES[each]) for each in exercise.features],
        "new_feature": FEATURES[exercise.features[-1]].name,
        "examples": list(map(_example, exercise.examples)),
        "verdicts": _verdicts(cards, tuple(colours), get_language()),
    }


@lru_cache(maxsize=256)
def _verdicts(cards: Cards, colours: Colours, language: str) -> dict[str, object]:
    """For each pick of three places. The language is an argument so that it is in the key."""
    return {
        ",".join(map(str, places)): _verdict(tuple(cards[p] for p in places), colours)
        for places in combinations(range(len(cards)), 3)
    }


def _verdict(cards: Cards, colours: Colours) -> dict[str, object]:
    flaw = MODES["normal"].pattern.diagnose(cards)
    return {"flaw": flaw and explain(flaw, colours), "fits": [row.fits for row in compare(cards)]}


def _example(digits: str) -> dict[str, object]:
    (row,) = compare(tuple(digits))
    return {"digits": digits, "fits": row.fits, "kinds": len(set(digits))}
