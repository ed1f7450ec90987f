from collections.abc import Iterable

from accounts.models import User
from games.engine import deal
from games.models import Board, Game, Participant


def deal_in(game: Game, users: Iterable[User], *, dealt_in_before: int = 0) -> None:
    """Give each the board that the game's format has for them, dealing it if it is new."""
    boards = {board.number: board for board in game.boards.all()} if dealt_in_before else {}
    participants = []
    for position, user in enumerate(users, start=dealt_in_before):
        number = game.format_rules.board_of(position)
        if number not in boards:
            board = boards[number] = Board(game=game, number=number)
            board.table = deal(game.rules, game.deck)
            board.save()
        is_entrant = user.is_registered and not dealt_in_before
        participants.append(
            Participant(game=game, user=user, board=boards[number], is_entrant=is_entrant)
        )
    Participant.objects.bulk_create(participants)
