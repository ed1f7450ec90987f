"""The rule and the eight kinds, worked out apart from the code under test, and a way to train."""

from itertools import combinations

from games.learn.training.actions import answer_board, deal_board, start_round


def is_set(cards):
    return all(len(set(digits)) != 2 for digits in zip(*cards, strict=True))


def number_that_differ(cards):
    return sum(a != b for a, b in zip(*cards[:2], strict=True))


def is_of_kind(cards, kind):
    if kind < 4:
        return number_that_differ(cards) == kind + 1
    return cards[0][kind - 4] != cards[1][kind - 4]


def the_set(board):
    (cards,) = filter(is_set, combinations(board, 3))
    return cards


def wrong_picks(board):
    return [cards for cards in combinations(board, 3) if not is_set(cards)]


def finish_a_round(user, find=lambda cards: True):
    """`find` may let time pass, and says whether the player finds that Set."""
    start_round(by=user)
    current = deal_board(by=user).round
    while not current.ended_at:
        cards = the_set(current.board)
        turn = answer_board(by=user, board=current.board, cards=cards if find(cards) else ())
        current = (deal_board(by=user) if turn.shown else turn).round
    return current
