"""Challenges, and what a game with one player is measured against."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, When
from django.utils.functional import lazystr
from django.utils.translation import gettext as _

from accounts.lazy_text import StrOrPromise
from accounts.models import User
from accounts.refusals import missing
from accounts.time_zones import site_day
from games.engine.formats import RACE
from games.models import (
    Challenge,
    FirstTry,
    Game,
    LeaderboardKind,
    Move,
    Outcome,
    Participant,
    Period,
    Result,
    Statistics,
    Verdict,
)
from games.models.participants import Score
from games.models.solo import SoloTime, average_of
from games.records.queries import Leaderboard
from games.solo import daily
from games.solo.sprints import SprintEnding, Sprints

RAN_OUT_OF_TIME = Q(
    participant__game__outcome=Outcome.COMPLETED,
    participant__game__format=RACE.key,
    participant__has_cleared=False,
)
# Of `timed_tries`. Sprints that ran out all took the same time, so their Sets decide.
BEST_TRY_FIRST = (
    F("time").asc(nulls_last=True),
    Case(When(RAN_OUT_OF_TIME, then="participant__points")).desc(),
    Case(When(RAN_OUT_OF_TIME, then="participant__last_move_ms")).asc(),
    "pk",
)

TIMES_LISTED = 50


def find_challenge(slug: str, viewer: User | None) -> Challenge:
    challenges = Challenge.objects.select_related(
        "result__participant__user", "result__participant__game", "result__participant__board"
    )
    challenge = challenges.filter(slug=slug.lower()).first() if slug.isalnum() else None
    if challenge is None:
        raise missing("no_such_challenge", _("There is no challenge at this address."))
    if not (challenge.result.is_fit_for_challenge and challenge.result.user.is_active):
        raise missing("no_such_challenge", _("This challenge is no longer available."))
    game = challenge.result.game
    game.policy.require_no_spoiler(game, viewer)
    return challenge


def games_with_deck(user: User, game: Game) -> QuerySet[Participant]:
    return user.participations.filter(game__mode=game.mode, game__deck=game.deck)


def timed_tries() -> QuerySet[FirstTry]:
    """Those that take a place, each with a `time` if it was finished."""
    played = F("participant__game__ended_at") - F("participant__game__started_at")
    return (
        FirstTry.objects.exclude(participant__is_program=True)
        .exclude(participant__result__verdict=Verdict.VOID)
        .annotate(time=Case(When(participant__game__outcome=Outcome.COMPLETED, then=played)))
    )


def challenge_table(challenge: Challenge) -> QuerySet[FirstTry]:
    """As a race is ranked, and then those who didn't finish."""
    return (
        timed_tries()
        .filter(challenge=challenge)
        .select_related("user", "participant__game")
        .defer("participant__game__deck")
        .order_by(*BEST_TRY_FIRST)
    )


def place_in_table(challenge: Challenge, **whose: object) -> int | None:
    """That of one first try, if it was finished."""
    finished = challenge_table(challenge).filter(participant__game__outcome=Outcome.COMPLETED)
    own = finished.filter(**whose).values_list("pk", flat=True).first()
    return own and list(finished.values_list("pk", flat=True)).index(own) + 1


def personal_data(user: User) -> dict[str, Any]:
    tries = user.first_tries.values(
        "knew_deck", link=F("challenge__slug"), game=F("participant__game__slug")
    )
    return {
        "days_skipped_by_travel": list(user.skipped_days.values_list("day", flat=True)),
        "challenges": list(tries),
    }


class Target(NamedTuple):
    """A game to keep pace with."""

    splits: tuple[int, ...]
    """What its clock showed at each move."""
    rival: StrOrPromise = ""
    """Whose it is, if it isn't the player's own best."""
    is_cleared: bool = True

    @property
    def ms(self) -> int:
        return self.splits[-1]

    @property
    def score(self) -> Score:
        return Score(len(self.splits), self.ms, self.is_cleared)


class Run(NamedTuple):
    """A player's latest solo times in one mode, oldest first."""

    times: tuple[SoloTime, ...]
    best_ms: int | None
    """Of all time."""

    @property
    def fastest_ms(self) -> int | None:
        return min((time.ms for time in self.times if time.ms is not None), default=None)

    @property
    def average_of_5_ms(self) -> int | None:
        return average_of(5, [time.ms for time in self.times])

    @property
    def average_of_12_ms(self) -> int | None:
        return average_of(12, [time.ms for time in self.times])

    @property
    def best_order(self) -> int | None:
        return self.best_ms

    def best_order_since(self, moment: datetime) -> int | None:
        since = (time for time in self.times if time.ended >= moment.timestamp())
        return min((time.ms for time in since if time.ms is not None), default=None)


class Places(NamedTuple):
    """On the leaderboards of solo times, or of sprints. A guest's are where they would be."""

    today: int | None
    ever: int | None
    is_guest: bool


class FirstTryLine(NamedTuple):
    is_this_game: bool
    place: int | None
    score: Score | None
    """These two are None unless it was finished."""


class DailyEnding(NamedTuple):
    streak: int
    place: int | None
    why_unranked: StrOrPromise
    share_text: StrOrPromise
    share_path: str


@dataclass(frozen=True)
class Solo:
    run: Run | None
    """None for a game that is no part of the run of solo times."""
    target: Target | None
    can_restart: bool = False
    sprints: Sprints | None = None
    """What a ranked sprint has in place of a run."""
    score: Score | None = None
    """Once the game has been played to its end."""
    sprint: SprintEnding | None = None
    challenge: str = ""
    """The address of the one that this game made, or took up."""
    first_try: FirstTryLine | None = None
    """The player's line in the table of the challenge that this game took up, once it is over."""
    places: Places | None = None
    daily: DailyEnding | None = None


def load_solo(participant: Participant, result: Result | None) -> Solo:
    game, user = participant.game, participant.user
    rows = user.statistics.filter(mode=game.mode).select_related("best_sprint")
    row = rows.first() or Statistics()
    is_timed = not (game.policy.has_own_table or game.format_rules.has_time_limit)
    challenge, target = game.challenge, None
    if challenge:
        rival = challenge.result.participant
        target = _target(rival.game_id, lazystr(rival.user), is_cleared=rival.board.is_over)
    elif game.recording:
        target = Target(tuple(game.recording), game.policy.tag)
    elif game.is_sprint and (best := row.best_sprint) and not game.has_chosen_deck:
        target = _target(best.game_id, is_cleared=best.has_cleared)
    elif is_timed and row.best_game_id and not game.has_chosen_deck:
        target = _target(row.best_game_id)
    times = tuple(row.solo_times[-TIMES_LISTED:])
    run = Run(times, row.best_ms) if is_timed and not game.unranked_reason else None
    is_ranked_sprint = game.is_sprint and not game.unranked_reason
    sprints = Sprints.of(user, game.mode, row) if is_ranked_sprint else None
    if result is None:
        has_had_company = game.participants.exclude(pk=participant.pk).exists()
        can_restart = not (has_had_company or game.policy.is_sealed)
        return Solo(run, target, can_restart, sprints)
    first_try = _first_try(challenge, participant) if challenge else None
    if challenge is None and result.can_be_challenged:
        challenge = Challenge.objects.filter(result=result).first()
    has_places = result.is_ranked and participant.points and not game.is_in_class
    return Solo(
        run,
        target,
        sprints=sprints,
        score=participant.solo_score,
        sprint=SprintEnding.of(result) if game.is_sprint and game.is_completed else None,
        challenge=challenge.get_absolute_url() if challenge else "",
        first_try=first_try,
        places=_places(user, game, own) if has_places and (own := run or sprints) else None,
        daily=_daily(result, day) if (day := game.puzzle_day) and not game.challenge else None,
    )


def _target(game_id: int, rival: StrOrPromise = "", *, is_cleared: bool = True) -> Target | None:
    splits = tuple(Move.objects.filter(board__game=game_id).values_list("ms", flat=True))
    return Target(splits, rival, is_cleared) if splits else None


def _first_try(challenge: Challenge, participant: Participant) -> FirstTryLine | None:
    line = challenge_table(challenge).filter(user=participant.user_id).first()
    if line is None:
        return None
    place = place_in_table(challenge, pk=line.pk)
    score = line.participant.solo_score if line.participant else None
    return FirstTryLine(line.participant_id == participant.pk, place, score)


def _places(user: User, game: Game, own: Run | Sprints) -> Places:
    kind = LeaderboardKind.SPRINT if game.is_sprint else LeaderboardKind.TIME

    def place(period: Period, order: int | None) -> int | None:
        board = Leaderboard(game.rules, kind, period)
        if user.is_registered:
            return line[0] if (line := board.place_of(user)) else None
        return board.lines().filter(order__lte=order).count() + 1 if order is not None else None

    midnight = datetime.combine(site_day(), time.min, UTC)
    today = None if user.is_registered else own.best_order_since(midnight)
    return Places(place(Period.DAY, today), place(Period.ALL, own.best_order), user.is_guest)


def _daily(result: Result, day: date) -> DailyEnding:
    attempt = result.participant
    why_unranked = daily.why_unranked(attempt)
    return DailyEnding(
        streak=daily.current_streak(attempt.user).days,
        place=daily.place_of(attempt, day),
        why_unranked=why_unranked,
        share_text=daily.share_text(result, why_unranked),
        share_path=daily.share_path(attempt.game),
    )
