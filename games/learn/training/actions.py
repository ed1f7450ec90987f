"""Every write of training. The server deals, judges and keeps the clock.

Only a board that was played in one go is counted. Any other is replaced by a new one.
"""

import random
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.refusals import invalid
from accounts.requests import rate_limits
from games.engine import Cards, Flaw
from games.learn.training import coach, queries
from games.learn.training.boards import NORMAL, make_board, only_set
from games.models import TrainingBoard, TrainingRound

ROUNDS_KEPT = 10
WRONG_PICKS_A_BOARD = 3
# Whoever takes longer than this has probably been away.
LONGEST_FIND = timedelta(minutes=2)

chance = random.SystemRandom()


@dataclass(frozen=True)
class Turn:
    """What happened, and the round afterwards."""

    round: TrainingRound
    flaw: Flaw | None = None
    found: TrainingBoard | None = None
    shown: TrainingBoard | None = None
    was_replaced: bool = False


def start_round(*, by: User) -> None:
    """A round that is under way carries on."""
    with changing_user(by):
        if not queries.open_round(by):
            by.training_rounds.create(level=queries.history_of(by).level)


def deal_board(*, by: User) -> Turn | None:
    """None if no round is under way."""
    rate_limits.CLAIMS.spend(by.pk)
    with changing_user(by):
        if not (current := queries.open_round(by)):
            return None
        _move_on(current, by)
        return Turn(current)


def answer_board(*, by: User, board: Cards, cards: Cards) -> Turn | None:
    """Judges three cards, or with none shows the Set. None if no round is under way.

    `board` is what the player is looking at. Another tab may have dealt since.
    """
    arrived = timezone.now()
    if len(set(cards)) not in (0, 3) or not set(cards) <= set(board):
        raise invalid("bad_cards", _("Pick three cards that make a Set."))
    rate_limits.CLAIMS.spend(by.pk)
    with changing_user(by):
        if not (current := queries.open_round(by)):
            return None
        took = arrived - current.dealt_at
        flaw = NORMAL.pattern.diagnose(cards) if cards else None
        is_found = bool(cards) and not flaw
        if not board or board != current.board or (is_found and took > LONGEST_FIND):
            _move_on(current, by)
            return Turn(current, was_replaced=True)
        if is_found:
            found = _record(current, max(took // timedelta(milliseconds=1), 0))
            _move_on(current, by)
            return Turn(current, found=found)
        if flaw and sorted(cards) not in current.wrong_picks:
            current.wrong_picks.append(sorted(cards))
        is_stuck = not cards or len(current.wrong_picks) >= WRONG_PICKS_A_BOARD
        shown = _record(current, None) if is_stuck else None
        current.save()
        return Turn(current, flaw=flaw, shown=shown)


def transfer_training(guest: User, account: User) -> None:
    """If both have a round under way, the guest's carries on, since it is on the screen."""
    if queries.open_round(guest):
        account.training_rounds.filter(ended_at=None).delete()
    guest.training_rounds.update(user=account)
    _forget_old_rounds(account)


def _record(current: TrainingRound, ms: int | None) -> TrainingBoard:
    board = TrainingBoard(current.target, only_set(current.board), ms)
    current.played.append(board)
    current.board = ()
    return board


def _move_on(current: TrainingRound, user: User) -> None:
    """Deals the next board, or ends the round."""
    if len(current.played) >= coach.BOARDS_A_ROUND:
        current.ended_at = timezone.now()
        current.save()
        _forget_old_rounds(user)
        return
    plan = queries.history_of(user).plan(current.boards)
    current.target = coach.choose_target(plan, current.boards, chance)
    current.board = make_board(current.target, coach.CARDS_AT_LEVEL[current.level], chance)
    current.wrong_picks = []
    current.dealt_at = timezone.now()
    current.save()


def _forget_old_rounds(user: User) -> None:
    ended = list(user.training_rounds.exclude(ended_at=None).values_list("pk", flat=True))
    user.training_rounds.filter(pk__in=ended[:-ROUNDS_KEPT]).delete()
