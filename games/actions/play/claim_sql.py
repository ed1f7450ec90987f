"""The statements of a claim: the only literal SQL in the project.

The ORM takes three times as long to build these as the database does to run them, and a claim is
what a busy site does all day. They read and write ordinary model instances, and a test holds that
they leave what the ORM would.
"""

from django.db import connection

from games.models import Board, Game, Move, Participant, Room


def lock_room(code: str) -> Room | None:
    # SQLite's transactions lock the whole database instead.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    sql = "SELECT * FROM games_room WHERE code = %s"
    return next(iter(Room.objects.raw(sql + lock, [code])), None)


def find_participant(game_id: int | None, user_id: int) -> Participant | None:
    """With their board and their game."""
    sql = "SELECT * FROM games_participant WHERE game_id = %s AND user_id = %s"
    participant = next(iter(Participant.objects.raw(sql, [game_id, user_id])), None)
    if participant:
        [game] = Game.objects.raw("SELECT * FROM games_game WHERE id = %s", [game_id])
        [board] = Board.objects.raw(
            "SELECT * FROM games_board WHERE id = %s", [participant.board_id]
        )
        participant.board, participant.game, board.game = board, game, game
    return participant


def save_move(move: Move) -> None:
    """With what it has changed of its board and its participant."""
    board, participant = move.board, move.participant
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO games_move (board_id, number, participant_id, cards, ms, cards_left) "
            "VALUES (%s, %s, %s, %s, %s, %s)",
            [board.pk, move.number, participant.pk, " ".join(move.cards), move.ms, move.cards_left],
        )
        cursor.execute(
            "UPDATE games_board SET cards = %s, previous = %s, found = %s, "
            "cards_left = %s, move_count = %s, last_move_ms = %s WHERE id = %s",
            [
                *map(" ".join, (board.cards, board.previous, board.found)),
                *(board.cards_left, board.move_count, board.last_move_ms, board.pk),
            ],
        )
        cursor.execute(
            "UPDATE games_participant SET points = %s, last_move = %s WHERE id = %s",
            [participant.points, participant.last_move, participant.pk],
        )


def save_version(room: Room) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_room SET version = %s WHERE id = %s", [room.version, room.pk])
