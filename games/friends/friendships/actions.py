"""Every write to a friendship. Both people are locked, so two who ask at once become friends."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import changing_user, lock_users, reread
from accounts.models import Block, User
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, invalid, missing
from accounts.requests import rate_limits
from accounts.sanctions import require_not_banned
from games.core.actions.locks import delete_in_batches
from games.friends.notices.tray import tray_changed
from games.models import Friendship, FriendshipStatus
from games.records.circles import require_may_have_friends

MOST_FRIENDS = 200
REQUEST_LASTS = timedelta(days=30)

SENT, RECEIVED, FRIEND = FriendshipStatus.SENT, FriendshipStatus.RECEIVED, FriendshipStatus.FRIEND


def add_friend(*, by: User, person: User) -> FriendshipStatus:
    """Ask them, or accept if they have asked. A block changes nothing that the caller can see."""
    with _changing_pair(by, person):
        _require_can_be_asked(by, person)
        is_blocked = Block.objects.filter(
            Q(blocker=by, blocked=person) | Q(blocker=person, blocked=by)
        ).exists()
        if is_blocked:
            _between(by.pk, person.pk).exclude(status=SENT).delete()
        statuses = dict(_between(by.pk, person.pk).values_list("user", "status"))
        own, theirs = statuses.get(by.pk), statuses.get(person.pk)
        if own == FRIEND:
            return FRIEND
        if own != SENT:
            _require_room_for_one_more(by)
        if theirs == SENT and not is_blocked:
            _write_line(by, person, FRIEND)
            _write_line(person, by, FRIEND, is_news=True)
            return FRIEND
        if own != SENT:
            rate_limits.FRIEND_REQUESTS.spend(by.pk)
            rate_limits.FRIEND_REQUESTS_TO_ONE.spend(f"{by.pk} {person.pk}")
            _write_line(by, person, SENT)
        if theirs is None and not is_blocked:
            _write_line(person, by, RECEIVED, is_news=True)
        return SENT


def remove_friend(*, by: User, person: User) -> FriendshipStatus:
    """Withdraw a request, decline one or end a friendship. Returns which there was."""
    with _changing_pair(by, person):
        own = by.friendships.visible().filter(other=person).first()
        if own is None:
            detail = _("%(name)s isn’t on your list of friends.") % {"name": person}
            raise missing("no_such_friend", detail)
        lines = _between(by.pk, person.pk)
        if own.status == SENT:  # After a block, each may have a request that the other never got.
            lines = lines.exclude(user=person, status=SENT)
        lines.delete()
        tray_changed(by.pk, person.pk)
        return FriendshipStatus(own.status)


def dismiss_notice(*, by: User, person: User) -> None:
    """A request stays on the Friends page."""
    with _changing_pair(by, person):
        if by.friendships.filter(other=person, is_news=True).update(is_news=False):
            tray_changed(by.pk)


def set_privacy(*, by: User, hides_online: bool | None = None, inviters: str | None = None) -> None:
    """What isn't given stays as it is."""
    require_not_pupil(by)
    with changing_user(by):
        if hides_online is not None:
            by.hides_online = hides_online
        by.inviters = inviters or by.inviters
        by.save(update_fields=["hides_online", "inviters"])


def end_for_block(blocker_id: int, blocked_id: int) -> None:
    """The blocked person's request stays in their own list, as an unanswered one would."""
    if _between(blocker_id, blocked_id).exclude(user=blocked_id, status=SENT).delete()[0]:
        tray_changed(blocker_id, blocked_id)


def delete_friendships(user: User) -> None:
    others = Friendship.objects.filter(other=user)
    tray_changed(*others.filter(is_news=True).values_list("user", flat=True))
    Friendship.objects.filter(Q(user=user) | Q(other=user)).delete()


def tidy_friendships() -> None:
    requests = Friendship.objects.exclude(status=FRIEND)
    delete_in_batches(requests.filter(since__lt=timezone.now() - REQUEST_LASTS))


@contextmanager
def _changing_pair(by: User, person: User) -> Iterator[None]:
    rate_limits.ROOM_CHANGES.spend(by.pk)
    with transaction.atomic():
        lock_users([by.pk, person.pk])
        require_not_banned(by)
        require_may_have_friends(by)
        reread(person)
        yield


def _require_can_be_asked(by: User, person: User) -> None:
    if person == by:
        raise invalid("friend_self", _("That’s your own name."))
    if person.is_pupil or person.is_computer or not person.is_active:
        raise missing("no_such_player", _("Nobody here has that name."))
    if person.is_guest:
        detail = _("%(name)s is a guest. You can be friends once they sign up.")
        raise Refused("no_account", detail % {"name": person})


def _require_room_for_one_more(user: User) -> None:
    """A sent request keeps a place, so accepting it can't take its sender over the limit."""
    if user.friendships.visible().exclude(status=RECEIVED).count() >= MOST_FRIENDS:
        detail = _("You can have %(most)d friends, counting the requests that you have sent.")
        raise Refused("too_many_friends", detail % {"most": MOST_FRIENDS})


def _between(first_id: int, second_id: int) -> QuerySet[Friendship]:
    pair = (first_id, second_id)
    return Friendship.objects.filter(user__in=pair, other__in=pair)


def _write_line(user: User, other: User, status: str, *, is_news: bool = False) -> None:
    fields = {"status": status, "is_news": is_news, "since": timezone.now()}
    user.friendships.update_or_create(other=other, defaults=fields)
    tray_changed(user.pk)
