"""Questions about a room's games: who plays, who may watch, and the best time together."""

from datetime import timedelta

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise
from games.models import Game, Outcome, Participant, Room, Status, UnrankedReason, Verdict


def participants_of(game: Game) -> list[Participant]:
    """In the order in which they were dealt in, with their users and boards."""
    participants = list(game.participants.select_related("user", "board").order_by("pk"))
    for participant in participants:
        participant.board.game = game
    return participants


def is_racing(participant: Participant | None) -> bool:
    return participant is not None and not (participant.has_left or participant.has_cleared)


def why_not_watch(game: Game, own: Participant | None) -> StrOrPromise:
    """Why someone with this part in a race, or none, can't see another's board, if they can't."""
    if is_racing(own):
        return _("Clear your own deck first.")
    if game.is_hiding_scores:
        return _("Boards can’t be watched while scores are hidden.")
    has_finished = own and own.has_cleared and not own.is_program
    if game.is_rated and not has_finished:
        return _("In a rated race, only people who have finished can watch a board.")
    if game.policy.hides_boards and not has_finished:
        return _("In a tournament, only people who have finished can watch a board.")
    return ""


def best_time_together(room: Room) -> int | None:
    """In the room's mode and in milliseconds, leaving out the game on show."""
    if not room.format_rules.is_cooperative:
        return None
    games = _cleared_together(room).filter(mode=room.mode)
    if room.status == Status.FINISHED:
        games = games.exclude(pk__in=[room.game_id])
    best = games.aggregate(time=Min(F("ended_at") - F("started_at")))["time"]
    return None if best is None else int(best // timedelta(milliseconds=1))


def can_be_best_together(room: Room, game: Game) -> bool:
    is_together = game.unranked_reason == UnrankedReason.TOGETHER
    return is_together and _cleared_together(room).filter(pk=game.pk).exists()


def _cleared_together(room: Room) -> QuerySet[Game]:
    """Those that two or more people cleared, with a find each and no help."""
    players = Participant.objects.filter(game=OuterRef("pk"))
    finders = players.filter(points__gt=0).values("game").annotate(count=Count("pk"))
    return room.games.filter(
        Exists(finders.filter(count__gte=2)),
        ~Exists(players.filter(~Q(hand="") | Q(result__verdict=Verdict.VOID))),
        outcome=Outcome.COMPLETED,
        unranked_reason=UnrankedReason.TOGETHER,
    )
