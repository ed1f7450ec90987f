"""Who plays and who hosts. Actions call these inside a change, after moving people about."""

from django.conf import settings

from games.actions.changes import Change
from games.models import Role, Room, Score
from games.push.rooms import Part


def fill_places(change: Change) -> None:
    """Seat those who are waiting to play, and deal every online player into a running game."""
    room = change.room
    waiting = room.seats.filter(role=Role.NEXT)
    if room.is_playing and not room.late_join:
        # Someone who stepped out of this game may still step back in.
        waiting = waiting.filter(user__scores__game=room.game)
    free = Room.MAX_PLAYERS - room.seats.players().count()
    if seated := list(waiting.values_list("pk", flat=True)[:free]):
        room.seats.filter(pk__in=seated).update(role=Role.PLAYER)
        change.redraw(Part.PLAYERS)

    if room.is_playing and room.game:
        players = room.seats.players()
        room.game.scores.filter(has_left=True, user__in=players.values("user")).update(
            has_left=False
        )
        late = players.filter(is_online=True).exclude(user__in=room.game.scores.values("user"))
        Score.objects.bulk_create(Score(game=room.game, user_id=seat.user_id) for seat in late)


def review_host(change: Change) -> None:
    """Pass the room on if its host has left, or has been offline for too long."""
    room = change.room
    host = room.seats.present().filter(user=room.host_id).first()
    if host and change.now < host.last_seen + settings.HOST_REPLACED_AFTER:
        return
    # "player" sorts after "next". Someone who waits can host, so as to end a deserted game.
    wanting_to_play = room.seats.filter(role__in=(Role.PLAYER, Role.NEXT))
    candidates = wanting_to_play.order_by("-is_online", "-role", "joined_at", "pk")
    # An absent host is no worse than an absent player.
    successor = (candidates.filter(is_online=True) if host else candidates).first()
    if successor or not host:
        host_id = successor.user_id if successor else None
        if host_id != room.host_id:
            room.host_id = host_id
            # Nobody would be left to unlock it.
            room.is_locked &= host_id is not None
            change.redraw(Part.STATE, Part.PLAYERS, Part.SETUP, Part.SWITCHES)


def schedule_review(change: Change) -> None:
    """Note when the host's absence, or every player's, will have gone on too long."""
    room = change.room
    deadlines = []
    if host := room.seats.present().filter(user=room.host_id, is_online=False).first():
        deadlines.append(host.last_seen + settings.HOST_REPLACED_AFTER)
    players = list(room.seats.players())
    if room.is_playing and players and not any(seat.is_online for seat in players):
        deadlines.append(max(seat.last_seen for seat in players) + settings.ABANDONED_AFTER)
    review_at = min((deadline for deadline in deadlines if deadline > change.now), default=None)
    if review_at != room.review_at:
        room.review_at = review_at
        change.redraw(Part.STATE)


def settle_lineup(change: Change) -> None:
    fill_places(change)
    review_host(change)
    schedule_review(change)
