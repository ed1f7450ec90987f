from collections.abc import Iterable
from datetime import datetime

from games.engine import deal
from games.engine.hands import HANDS
from games.models import Board, Game, Participant, Room, Seat


def deal_in(game: Game, seats: Iterable[Seat], now: datetime, *, dealt_in_before: int = 0) -> None:
    """Give each the board that the game's format has for them, dealing it if it is new."""
    boards = {board.number: board for board in game.boards.all()} if dealt_in_before else {}
    opening, participants = deal(game.rules, game.deck), []
    for position, seat in enumerate(seats, start=dealt_in_before):
        number = game.format_rules.board_of(position)
        if number not in boards:
            board = boards[number] = Board(game=game, number=number)
            board.table = opening
            board.save()
        participant = Participant(game=game, user=seat.user, board=boards[number])
        participant.joined_ms = game.ms_at(game.paused_at or now)
        participant.is_starter = not dealt_in_before
        participant.is_entrant = participant.is_starter and seat.can_be_rated
        # A latecomer's hints wait for the next game, if this one counts for anything.
        gives_hints = seat.hand in HANDS and HANDS[seat.hand].hint_every_ms
        participant.hand = "" if gives_hints and not game.unranked_reason else seat.hand
        participants.append(participant)
    Participant.objects.bulk_create(participants)


def drop_passers_by(room: Room, participants: list[Participant]) -> list[Participant]:
    """Someone who came late or withdrew, never scored and has gone, was never in the game."""
    idle = [each for each in participants if not (each.is_starter or each.points)]
    online = room.seats.filter(is_online=True).values_list("user", flat=True)
    gone = [each for each in idle if each.has_left or each.user_id not in online]
    stayed = [each for each in participants if each not in gone]
    if not (gone and stayed):
        return participants
    Participant.objects.filter(pk__in=[each.pk for each in gone]).delete()
    return stayed
