"""Players, the games that they have finished, and the leaderboards."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import missing
from accounts.time_zones import end_of_day, site_day
from games.core.queries.privacy import visible_games, visible_people
from games.engine import MODES, Mode
from games.engine.formats import TOGETHER
from games.models import (
    LeaderboardKind,
    Move,
    Origin,
    Outcome,
    Participant,
    Period,
    Result,
    Room,
    Standing,
    Statistics,
    Verdict,
)
from games.models.solo import AVERAGE_SIZES

COMPANY = ("solo", "multiplayer")


def find_player(name: str) -> User:
    player = (User.objects.people() & User.objects.named(name)).filter(is_active=True).first()
    if player is None:
        raise missing("no_such_player", _("Nobody here has that name."))
    return player


def find_pupil(pupil_id: int, viewer: User | None) -> User:
    pupil = visible_people(viewer).filter(pk=pupil_id, is_pupil=True).first()
    if pupil is None:
        raise missing("no_such_player", _("There is nobody at this address."))
    return pupil


def statistics_of(player: User) -> list[Statistics]:
    """In the order of the modes."""
    played = player.statistics.exclude(games=0, rated_games=0, restarts=0)
    rows = {row.mode: row for row in played.select_related("best_game", "best_sprint__game")}
    return [rows[key] for key in MODES if key in rows]


def history(
    player: User, *, viewer: User | None, mode: str = "", company: str = ""
) -> QuerySet[Participant]:
    """Newest first. Outside a class, only its players see a private game between several."""
    is_visible = Exists(visible_games(viewer).filter(pk=OuterRef("game")))
    played = player.participations.filter(is_visible, game__ended_at__isnull=False)
    if viewer != player and not player.is_pupil:
        visible = Q(game__was_public=True) | Q(game__player_count=1)
        if viewer:
            visible |= Q(Exists(viewer.participations.filter(game=OuterRef("game"))))
        played = played.filter(visible)
    if mode:
        played = played.filter(game__mode=mode)
    if company:
        solo = Q(game__player_count=1)
        played = played.filter(solo if company == "solo" else ~solo)
    return played.select_related("game", "result").defer("game__deck").order_by("-game_id")


def with_opponents(played: QuerySet[Participant]) -> QuerySet[Participant]:
    everyone = Participant.objects.select_related("user").order_by("result__rank", "pk")
    return played.prefetch_related(Prefetch("game__participants", everyone))


def with_leaders(played: QuerySet[Participant], player: User, count: int) -> QuerySet[Participant]:
    """Each game gets `leaders`: its best few participants, or a few of this player's team."""
    same_team = player.participations.filter(game=OuterRef("game"), team=OuterRef("team"))
    everyone = Participant.objects.filter(Exists(same_team)).select_related("user")
    everyone = everyone.order_by("result__rank", "pk")
    return played.prefetch_related(Prefetch("game__participants", everyone[:count], "leaders"))


class HeadToHead(NamedTuple):
    mine: int
    theirs: int
    """The games in which each finished above the other."""


def head_to_head(me: User, rival: User) -> HeadToHead:
    """Completed games in which both played for themselves, and neither result was voided."""
    own = Result.objects.filter(participant__is_program=False).exclude(verdict=Verdict.VOID)
    their_rank = own.filter(
        participant__game=OuterRef("participant__game"), participant__user=rival
    )
    met = own.filter(
        participant__user=me,
        participant__game__in=rival.participations.values("game"),
        participant__game__outcome=Outcome.COMPLETED,
        participant__team=0,
    ).exclude(
        Q(participant__game__format=TOGETHER.key) | Q(participant__game__origin=Origin.CHOSEN)
    )
    ranks = list(met.values_list("rank", Subquery(their_rank.values("rank"))))
    gaps = [theirs - mine for mine, theirs in ranks if mine and theirs]
    return HeadToHead(sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps))


@dataclass(frozen=True)
class Leaderboard:
    mode: Mode
    kind: LeaderboardKind
    period: Period
    circle: tuple[int, ...] = ()
    """The ids of the only people to list. Empty for everyone."""

    @classmethod
    def named(
        cls, *, mode: str, kind: str, period: str, circle: tuple[int, ...] = ()
    ) -> "Leaderboard":
        # A rating is a running figure, which belongs to no period.
        period = Period.ALL if kind == LeaderboardKind.RATING else period
        return cls(MODES[mode], LeaderboardKind(kind), Period(period), circle)

    @property
    def resets_at(self) -> datetime | None:
        """Everyone shares a leaderboard, so its periods are the site's."""
        if self.period == Period.ALL:
            return None
        last = today = site_day()
        while self.period.start(last + timedelta(days=1)) <= today:
            last += timedelta(days=1)
        return end_of_day(last, UTC)

    def lines(self) -> QuerySet[Standing]:
        """Best first."""
        since = self.period.start(site_day())
        board = Standing.objects.filter(mode=self.mode.key, kind=self.kind, period=self.period)
        if self.circle:
            board = board.filter(user__in=self.circle)
        related = ("user__username", "user__colour", "user__is_pupil", "game__slug")
        lines = board.filter(since=since).select_related("user", "game")
        return lines.only("kind", "value", "order", "reached_at", *related)

    def place_of(self, user: User) -> tuple[int, Standing] | None:
        line = self.lines().filter(user=user).first()
        if line is None:
            return None
        earlier = Q(reached_at__lt=line.reached_at) | Q(
            reached_at=line.reached_at, user__lt=user.pk
        )
        # Two counts, since each is then one range of the index.
        ahead = self.lines().filter(order__lt=line.order).count()
        return ahead + self.lines().filter(earlier, order=line.order).count() + 1, line


def personal_data(user: User) -> dict[str, Any]:
    """What the core stores about someone, for their data download."""
    moves: dict[int, list[dict[str, Any]]] = {}
    for move in Move.objects.filter(participant__user=user):
        made = {"number": move.number, "cards": move.cards, "ms": move.ms}
        moves.setdefault(move.participant_id, []).append(made)
    averages = (f"best_average_of_{size}_ms" for size in AVERAGE_SIZES)
    return {
        "messages": list(user.messages.values("text", "created_at")),
        "rooms_owned": list(Room.objects.filter(owner=user).values("code", "name", "created_at")),
        "rooms": list(user.seats.values("role", "team", "wins", "joined_at", code=F("room__code"))),
        "statistics": list(
            user.statistics.values("mode", "games", "wins", "sets", "best_ms", *averages, "mu")
        ),
        "leaderboards": list(user.standings.values("mode", "kind", "period", "since", "value")),
        "rating_changes": list(user.rating_changes.values("mode", "mu", "sigma", "created_at")),
        "restarts": list(user.restarts.values("mode", "is_worst_time", "created_at")),
        "games": [
            _game_data(participant, moves.get(participant.pk, []))
            for participant in user.participations.select_related("game", "result").order_by("game")
        ],
    }


def _game_data(participant: Participant, moves: list[dict[str, Any]]) -> dict[str, Any]:
    game, result = participant.game, getattr(participant, "result", None) or Result()
    return {
        "id": game.slug,
        "mode": game.mode,
        "round_of_tournament": game.round,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "outcome": game.outcome,
        "rank": result.rank if game.ended_at else None,
        "team": participant.team or None,
        "score": participant.points,
        "misses": participant.misses,
        "verdict": result.verdict,
        "moves": moves,
    }
