"""The challenges that someone has set, and who has beaten them."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import F, Q

from accounts.models import User
from games.engine import MODES, Mode
from games.engine.formats import FORMATS
from games.models import FirstTry, Verdict
from games.models.participants import Score
from games.solo.queries import BEST_TRY_FIRST, timed_tries

# The home page reads these, so the cost must grow with neither a long history nor a popular link.
CHALLENGES_SEARCHED = 200
TRIES_READ = 200
MILLISECOND = timedelta(milliseconds=1)
# What `_score` needs of a participant.
SCORE_FIELDS = ("game__format", "points", "last_move_ms", "has_cleared")


@dataclass
class OwnChallenge:
    slug: str
    mode: Mode
    score: Score
    is_tried: bool = False
    """By someone else."""
    beaten_by: list[tuple[str, str]] = field(default_factory=list)
    """Each one's name and colour, best first."""


def has_rivals(user: User) -> bool:
    """Whether anyone shares one of their latest challenges. It is far cheaper than the list."""
    latest = user.first_tries.order_by("-pk").values("challenge")[:CHALLENGES_SEARCHED]
    return FirstTry.objects.filter(challenge__in=latest).exclude(user=user).exists()


def challenges_of(user: User) -> list[OwnChallenge]:
    """Newest first, in one query.

    Every solo game makes a challenge, and few are sent. So this leaves out those that nobody else
    has tried, except for the latest.
    """
    # The game that set a challenge is also its first try.
    made = user.first_tries.filter(participant=F("challenge__result"))
    latest = made.order_by("-pk").values("challenge")
    setter = "challenge__result__participant"
    tries = (
        timed_tries()
        .filter(challenge__in=latest[:CHALLENGES_SEARCHED])
        .filter(challenge__result__verdict=Verdict.FAIR)
        .filter(~Q(user=user) | Q(challenge__in=latest[:1]))
        .annotate(to_beat=F(f"{setter}__game__ended_at") - F(f"{setter}__game__started_at"))
        .order_by("-challenge_id", *BEST_TRY_FIRST)
        .values_list(
            *("challenge__slug", f"{setter}__game__mode", "user", "user__username", "user__colour"),
            *("to_beat", *(f"{setter}__{name}" for name in SCORE_FIELDS)),
            *("time", *(f"participant__{name}" for name in SCORE_FIELDS)),
        )
    )
    challenges: dict[str, OwnChallenge] = {}
    for slug, mode, user_id, name, colour, *scores in tries[:TRIES_READ]:
        to_beat, tried = scores[: len(scores) // 2], scores[len(scores) // 2 :]
        own = challenges.setdefault(slug, OwnChallenge(slug, MODES[mode], _score(*to_beat)))
        own.is_tried |= user_id != user.pk
        if tried[0] is not None and _score(*tried).order < own.score.order:
            own.beaten_by.append((name, colour))
    return list(challenges.values())


def _score(time: timedelta, format_key: str, sets: int, last_ms: int, has_cleared: bool) -> Score:
    """`Participant.solo_score` from bare columns, which are far quicker to read than models."""
    if FORMATS[format_key].has_time_limit:
        return Score(sets, last_ms, has_cleared)
    return Score(sets, time // MILLISECOND, is_cleared=True)
