"""Reads a player's blind spot from what games.core.actions.insights has noted."""

import math
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from games.models import Statistics

MIN_FINDS = 50
# How many standard deviations short of chance a kind must be, so that luck is seldom blamed.
MIN_SHORTFALL = 2.5
# Sets with more differences take everyone longer. A kind may take this many times as long as the
# other Sets before it counts as slow.
ALLOWANCES = (0.9, 1, 1.1, 1.4, 1.2, 1.2, 1.2, 1.2)
# The standard deviation of a find's time, as a share of the mean.
SPREAD = 0.8
COUNTS = (_("One feature differs"), _("Two differ"), _("Three differ"), _("All four differ"))
FEATURES = (_("Number differs"), _("Colour differs"), _("Shape differs"), _("Shading differs"))
LABELS = (*COUNTS, *FEATURES)

BLIND_SPOTS = (
    _(
        "Your blind spot is Sets in which only one feature differs. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets in which two features differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets in which three features differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets in which all four features differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets whose numbers differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets whose colours differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets whose shapes differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
    _(
        "Your blind spot is Sets whose shadings differ. "
        "They were %(offered)d%% of the Sets on your boards, but only %(found)d%% of your finds."
    ),
)


@dataclass(frozen=True)
class Kind:
    label: StrOrPromise
    as_blind_spot: StrOrPromise
    share: float
    """Of the player's finds."""
    on_offer: float
    """Of the Sets on the boards where they found one."""
    mean_ms: int | None


@dataclass(frozen=True)
class Insights:
    finds: int
    kinds: list[Kind]

    @classmethod
    def of(cls, statistics: list[Statistics]) -> "Insights | None":
        noted = next((row.insight for row in statistics if row.insight), None)
        if noted is None:
            return None
        finds = sum(noted["found"][: len(COUNTS)])
        columns = LABELS, BLIND_SPOTS, noted["found"], noted["offered"], noted["ms"]
        kinds = [
            Kind(label, text, found / finds, offered / 1000 / finds, ms // found if found else None)
            for label, text, found, offered, ms in zip(*columns, strict=True)
        ]
        return cls(finds, kinds)

    @property
    def verdict(self) -> str:
        if (to_go := MIN_FINDS - self.finds) > 0:
            return ngettext(
                "Find %(count)d more Set in Normal games to learn your blind spot.",
                "Find %(count)d more Sets in Normal games to learn your blind spot.",
                to_go,
            ) % {"count": to_go}
        if (worst := self.blind_spot) is None:
            return gettext(
                "No blind spot so far: you find each kind of Set about as often as it comes up."
            )
        shares = {"offered": round(100 * worst.on_offer), "found": round(100 * worst.share)}
        return worst.as_blind_spot % shares

    @property
    def overlooked(self) -> Kind | None:
        """The blind spot, once there are finds enough to tell."""
        return self.blind_spot if self.has_enough else None

    @property
    def has_enough(self) -> bool:
        return self.finds >= MIN_FINDS

    @property
    def blind_spot(self) -> Kind | None:
        """The kind whose shortfall luck explains least.

        Kinds overlap: whoever misses mixed colours also misses every Set in which all four
        features differ. The rarer kind can fall further for its share, but on less evidence.
        """
        worst = max(self.kinds, key=self._shortfall)
        return worst if self._shortfall(worst) > MIN_SHORTFALL else None

    @property
    def weakest(self) -> int | None:
        """The place in `kinds` of the blind spot, or else of a kind that they find slowly."""
        if not self.has_enough:
            return None
        if self.blind_spot:
            return self.kinds.index(self.blind_spot)
        slowest = max(range(len(self.kinds)), key=self._slowness)
        return slowest if self._slowness(slowest) > MIN_SHORTFALL else None

    def _slowness(self, place: int) -> float:
        """Against all their other finds, in standard deviations."""
        kind = self.kinds[place]
        overall = sum(each.share * (each.mean_ms or 0) for each in self.kinds[: len(COUNTS)])
        if not kind.mean_ms or kind.share == 1:
            return 0
        others = max((overall - kind.share * kind.mean_ms) / (1 - kind.share), 1)
        error = SPREAD / math.sqrt(self.finds * kind.share * (1 - kind.share))
        return math.log(kind.mean_ms / others / ALLOWANCES[place]) / error

    def _shortfall(self, kind: Kind) -> float:
        """In standard deviations."""
        variance = kind.on_offer * (1 - kind.on_offer) / self.finds
        return (kind.on_offer - kind.share) / math.sqrt(variance) if variance > 0 else 0
