"""Players, and the games that they have finished."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import forbidden, missing
from games.engine import MODES
from games.models import Game, Move, Score, Statistics

COMPANY = ("solo", "multiplayer")


def find_player(name: str) -> User:
    player = User.objects.named(name).filter(is_active=True, is_computer=False).first()
    if player is None:
        raise missing("no_such_player", "Nobody here has that name.")
    return player


def statistics_of(player: User) -> list[Statistics]:
    """In the order of the modes."""
    rows = {row.mode: row for row in player.statistics.select_related("best_game")}
    return [rows[key] for key in MODES if key in rows]


def history(
    player: User, *, viewer: User | None, mode: str = "", company: str = ""
) -> QuerySet[Score]:
    """Newest first. A private game between several is listed only to those who played it."""
    scores = player.scores.filter(rank__isnull=False)
    if viewer != player:
        visible = Q(game__was_public=True) | Q(game__player_count=1)
        if viewer:
            visible |= Q(Exists(viewer.scores.filter(game=OuterRef("game"))))
        scores = scores.filter(visible)
    if mode:
        scores = scores.filter(game__mode=mode)
    if company:
        solo = Q(game__player_count=1)
        scores = scores.filter(solo if company == "solo" else ~solo)
    return (
        scores.select_related("game")
        .defer("game__deck", "game__board", "game__previous")
        .order_by("-game_id")
    )


def with_opponents(scores: QuerySet[Score]) -> QuerySet[Score]:
    everyone = Score.objects.select_related("user").order_by("rank", "pk")
    return scores.prefetch_related(Prefetch("game__scores", everyone))


@dataclass(frozen=True)
class FinishedGame:
    game: Game
    scores: list[Score]
    moves: list[Move]

    @property
    def is_rated(self) -> bool:
        return any(score.rating_change is not None for score in self.scores)

    def timed_moves(self) -> Iterator[tuple[Move, int]]:
        """Each move, and how long it took since the one before."""
        last = 0
        for move in self.moves:
            yield move, move.ms - last
            last = move.ms


def find_game(slug: str, viewer: User | None) -> FinishedGame:
    """A game's deck is a secret until it is over, so a running game is not found."""
    game = Game.objects.filter(slug=slug.lower()).first() if slug.isalnum() else None
    if game is None:
        raise missing("no_such_game", "There is no game at this address.")
    if game.ended_at is None:
        raise missing("game_not_over", "This game is still being played. Come back when it ends.")
    if game.puzzle_day == timezone.localdate():
        tries = viewer.scores.filter(game__puzzle_day=game.puzzle_day) if viewer else None
        if not (tries and tries.filter(game__ended_at__isnull=False).exists()):
            raise forbidden(
                "spoiler", "This is today’s puzzle. Play it first, or come back tomorrow."
            )
    return FinishedGame(
        game,
        scores=list(game.scores.select_related("user").order_by("rank", "pk")),
        moves=list(game.moves.select_related("score__user")),
    )
