"""What someone would lose by a step, so that a page can ask them first."""

from enum import StrEnum, auto

from accounts.models import User
from games.core.policies import policy_of
from games.core.queries.stakes import Stakes, goes_on_without
from games.models import Move, Participant, Room, Seat


class Cost(StrEnum):
    """templates/core/room/question.html has the words for each."""

    ONLY_TRY = auto()
    FIRST_TRY = auto()
    CHALLENGE_TRY = auto()
    ABANDONS = auto()
    WITHDRAWS = auto()
    OTHERS_GO_ON = auto()
    LEAVES_TEAM = auto()
    RANKS_LAST = auto()
    RATED_LOSS = auto()
    COULD_END = auto()
    STOPS = auto()
    CALLS_OFF = auto()
    RATED_AS_IT_STANDS = auto()
    REMOVES = auto()
    REMOVES_LATER = auto()
    UNSEATS = auto()
    CLOSES = auto()
    GIVES_UP_ROOM = auto()
    HANDS_OVER = auto()


def costs_of_watching(room: Room, user: User) -> list[Cost]:
    """Or of stepping out of its game in any other way."""
    participant = _playing(room, user)
    if participant is None:
        return []
    stakes = Stakes.of(room)
    if not (policy_of(room).is_scheduled or goes_on_without(room, user.pk)):
        if stakes.rated:
            return [Cost.RATED_AS_IT_STANDS]
        return _only_try(room, user) or [Cost.ABANDONS]
    if participant.has_cleared:
        return []
    if room.has_teammates:
        return [Cost.LEAVES_TEAM if room.teams else Cost.OTHERS_GO_ON]
    if user.pk in stakes.rated:
        return [Cost.RATED_LOSS, *([Cost.COULD_END] if stakes.lets_player_end(user.pk) else [])]
    has_begun = Move.objects.filter(board__game=room.game_id).exists()
    has_a_result = participant.points or (participant.is_starter and has_begun)
    return [Cost.RANKS_LAST if has_a_result else Cost.WITHDRAWS]


def costs_of_leaving(room: Room, user: User) -> list[Cost]:
    has_heirs = room.seats.present().people().exclude(user=user).exists()
    gives_up = room.owner_id == user.pk and room.stands_alone and (has_heirs or room.name)
    return costs_of_watching(room, user) + ([Cost.GIVES_UP_ROOM] if gives_up else [])


def costs_of_ending(room: Room, user: User) -> list[Cost]:
    """Nothing, if it would be refused."""
    stakes = Stakes.of(room)
    may_ask = room.host_id == user.pk or stakes.lets_player_end(user.pk)
    if room.is_between_games or not may_ask or stakes.bars_ending(user.pk):
        return []
    if stakes.rated:
        return [Cost.RATED_AS_IT_STANDS]
    is_unplayed = not room.is_playing or (room.game and room.game.is_rated)
    if is_unplayed:
        return [Cost.CALLS_OFF]
    return _only_try(room, user) or [Cost.ABANDONS if room.is_solo else Cost.STOPS]


def costs_of_restarting(room: Room, user: User) -> list[Cost]:
    """Only a challenge's first try is worth a question. Other solo games restart at once."""
    return _only_try(room, user) if room.is_playing and not room.is_sealed else []


def costs_of_closing(room: Room, user: User) -> list[Cost]:
    """Nothing, if it would be refused."""
    ending = costs_of_ending(room, user)
    is_theirs = user.pk == (room.host_id if room.is_public else room.owner_id)
    is_theirs &= room.stands_alone
    return [Cost.CLOSES, *ending] if is_theirs and (ending or room.is_between_games) else []


def costs_of_removing(room: Room, user: User, person: User) -> list[Cost]:
    """Nothing, if it would be refused."""
    if user.pk not in (room.host_id, room.owner_id) or person.pk == room.owner_id:
        return []
    seat = room.seats.filter(user=person).first()
    if seat and Stakes.of(room).delays_removal(seat, user.pk):
        return [Cost.REMOVES_LATER]
    return [] if person.is_computer and room.is_between_games else [Cost.REMOVES]


def costs_of_unseating(room: Room, user: User, person: User) -> list[Cost]:
    """Nothing between games, or if it would be refused."""
    if user == person:
        return costs_of_watching(room, user)
    is_free = user.pk == room.host_id and _playing(room, person)
    seat = room.seats.filter(user=person).first() if is_free else None
    return [Cost.UNSEATS] if seat and not Stakes.of(room).delays_removal(seat, user.pk) else []


def costs_of_blocking(user: User, person: User) -> list[Cost]:
    """A block removes someone from all the blocker's rooms, wherever it is made."""
    if person.is_moderator:
        return []
    shared = Seat.objects.present().filter(user=person, room__in=user.seats.values("room"))
    rooms = (seat.room for seat in shared.select_related("room"))
    costs = {cost for room in rooms for cost in costs_of_removing(room, user, person)}
    return [cost for cost in Cost if cost in costs]


def _playing(room: Room, user: User) -> Participant | None:
    playing = user.participations.filter(game=room.game_id, has_left=False)
    return playing.first() if room.is_playing else None


def _only_try(room: Room, user: User) -> list[Cost]:
    cost = room.game.policy.cost_of_giving_up(room.game, user) if room.game else ""
    return [Cost(cost)] if cost else []
