"""What a moderator can do to a room, its chat and its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from accounts.refusals import Refused, forbidden, missing
from games.core.actions.changes import Change, changing_room, changing_rooms
from games.core.actions.lineup import make_casual, settle_lineup
from games.core.actions.locks import room_with_id
from games.core.actions.matches import review_match
from games.core.actions.ratings import update_ledger
from games.core.actions.rebuilding import rebuild_statistics
from games.core.actions.refusals import require_not_rated, require_unsealed
from games.core.actions.rooms import close
from games.core.actions.seats import arrive, move_seat
from games.core.actions.statistics import StatisticsUpdater
from games.core.actions.texts import clean_reason
from games.core.events import LOBBY, MessagesDeleted, RoomChanged, publish
from games.models import CasualReason, Exit, Message, Result, Role, Room, Seat, Verdict, Visibility
from games.moderation.actions.audit import moderating

RECENT = timedelta(days=1)


def watch_room(room: Room, *, by: User) -> None:
    """Come in as a spectator, past any lock or limit. The players can see who is watching."""
    with _moderating_room(room, by, "Watched a room") as change:
        require_unsealed(change.room)
        if change.room.is_in_class:
            raise forbidden("in_class", "Moderators can’t enter a class’s rooms.")
        seat = arrive(change, by)
        move_seat(change, seat, Role(seat.role) if seat.is_present else Role.SPECTATOR)


def close_room(room: Room, *, by: User, reason: str) -> None:
    reason = clean_reason(reason)
    with _moderating_room(room, by, "Closed a room", reason) as change:
        if not change.room.stands_alone:
            raise forbidden("club_room", "Close its club or its tournament instead.")
        require_not_rated(change.room, by)
        # The players didn't choose to stop, so the game isn't rated.
        if change.room.is_playing and change.room.game:
            make_casual(change, change.room.game, CasualReason.MODERATOR)
        close(change, reason)


def make_private(room: Room, *, by: User, reason: str = "") -> None:
    with _moderating_room(room, by, "Made a room private", reason) as change:
        change.room.visibility = Visibility.PRIVATE
        change.room.games.filter(ended_at=None).update(was_public=False)
        for seat in change.room.seats.present().filter(is_kicked=True, leaves_after_game=False):
            move_seat(change, seat, Role.LEFT)
        change.emit(RoomChanged())


def remove_player(seat: Seat, *, by: User, reason: str = "") -> None:
    rooms, person = room_with_id(seat.room_id), seat.user
    with (
        moderating(by, "Removed a player", seat, person=person, reason=reason, rooms=rooms),
        changing_room(seat.room.code) as change,
    ):
        require_not_rated(change.room, by)
        current = change.room.seats.filter(user=person).first()
        if current is None:
            raise missing("no_such_player", "That person is no longer here.")
        current.is_kicked, current.leaves_after_game = True, False
        move_seat(change, current, Role.LEFT, Exit.EXPELLED)


@contextmanager
def _moderating_room(room: Room, by: User, action: str, reason: str = "") -> Iterator[Change]:
    with (
        moderating(by, action, room, reason=reason, rooms=room_with_id(room.pk)),
        changing_room(room.code) as change,
    ):
        yield change


def delete_message(message: Message, *, by: User, reason: str = "") -> None:
    messages = Message.objects.filter(pk=message.pk)
    _delete(messages, by, "Deleted a message", message, message.author, reason)


def delete_recent_messages(person: User, *, by: User, reason: str = "") -> None:
    messages = person.messages.filter(created_at__gt=timezone.now() - RECENT)
    _delete(messages, by, "Deleted a day's messages", person, person, reason)


def _delete(
    messages: QuerySet[Message], by: User, action: str, subject: object, author: User, reason: str
) -> None:
    rooms = Room.objects.filter(pk__in=messages.values("room"))
    with moderating(by, action, subject, person=author, reason=reason, rooms=rooms) as changes:
        for change in changes:
            change.emit(MessagesDeleted())
        messages.delete()
        publish(LOBBY, MessagesDeleted())


def rule_on_result(result: Result, *, by: User, verdict: Verdict, reason: str = "") -> None:
    """Clear or void a result. Its game is rated again, and the ledger gets the difference."""
    game = result.game
    if game.ended_at is None:
        raise Refused("game_not_over", "This game is still being played.")
    action = "Marked a result as fair" if verdict == Verdict.FAIR else "Voided a result"
    with changing_rooms(room_with_id(game.room_id), by.pk, game=game) as changes:
        # A guest's result may just have passed to their account.
        result = Result.objects.select_related("participant__user").get(pk=result.pk)
        if not by.is_superuser and game.participants.filter(user=by).exists():
            raise forbidden(
                "own_case", "You played in this game, so another moderator has to decide."
            )
        with moderating(by, action, f"{result.user} in {game}", person=result.user, reason=reason):
            _apply(changes, result, verdict)


def _apply(changes: list[Change], result: Result, verdict: Verdict) -> None:
    game = result.game
    updater = StatisticsUpdater.lock(game.participants.all(), game.mode)
    results = Result.objects.filter(participant__game=game).select_related("participant")
    results.filter(pk=result.pk).update(verdict=verdict, is_personal_best=False)
    update_ledger(game, results, updater, timezone.now(), is_correction=True)
    Result.objects.bulk_update(results, ["rating_change"])
    updater.save()
    rebuild_statistics([result.participant.user_id])
    wins_gained = results.get(pk=result.pk).is_win - result.is_win
    for change in changes:
        room = change.room
        if wins_gained and game.started_at >= (room.wins_since or game.started_at):
            seats = room.seats.filter(user=result.participant.user_id)
            seats.update(wins=Greatest(F("wins") + wins_gained, 0))
            if room.first_to and room.is_between_games:
                review_match(change)
                settle_lineup(change)
        change.emit(RoomChanged())
