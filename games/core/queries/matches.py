"""How a room's match stands. Its score is the room's own count of each seat's wins."""

from django.db.models import Q

from games.models import Origin, Participant, Role, Room, Seat
from games.models.rooms import SeatQuerySet


def match_seats(room: Room) -> SeatQuerySet:
    """Whoever has played in the match, even if they have gone, and whoever is about to."""
    if not (room.first_to and room.wins_since):
        return room.seats.none()
    played = Participant.objects.filter(game__room=room, game__started_at__gte=room.wins_since)
    has_played = Q(user__in=played.exclude(game__origin=Origin.CHOSEN).values("user"))
    return room.seats.filter(has_played | Q(role=Role.PLAYER) if room.is_match_on else has_played)


def match_score(room: Room) -> list[Seat]:
    """Best first."""
    return list(match_seats(room).select_related("user").order_by("-wins", "pk"))


def match_winner(room: Room, score: list[Seat]) -> Seat | None:
    """Players who get there together, in a tied game, play on until one of them leads."""
    leaders = [seat for seat in score if seat.wins == score[0].wins >= room.first_to]
    return leaders[0] if len(leaders) == 1 else None
