from games.models.games import Game, Move, Outcome, Score
from games.models.rooms import Role, Room, Seat, Status, Visibility

__all__ = ["Game", "Move", "Outcome", "Role", "Room", "Score", "Seat", "Status", "Visibility"]
