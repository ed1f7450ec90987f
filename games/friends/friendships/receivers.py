from typing import Any

from django.db.models import F
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts import signals
from accounts.models import Block, User
from games.friends.friendships.actions import delete_friendships, end_for_block
from games.friends.notices.tray import MOST_NOTICES, Notice, notices_requested, tray_changed
from games.models import Friendship


@receiver(notices_requested)
def show_requests_and_acceptances(user: User, **kwargs: Any) -> list[Notice]:
    if not user.is_registered:
        return []
    news = user.friendships.visible().filter(is_news=True).select_related("other")
    return [
        Notice("friends/friendships/notice.html", {"person": line.other, "status": line.status})
        for line in news.order_by("-since")[:MOST_NOTICES]
    ]


@receiver(post_save, sender=Block)
def end_on_block(instance: Block, **kwargs: Any) -> None:
    """So that unblocking brings nothing back. Until then, `visible` checks the block itself."""
    end_for_block(instance.blocker_id, instance.blocked_id)


@receiver(signals.guest_merging)
def end_for_guests_blocks(guest: User, account: User, **kwargs: Any) -> None:
    """The account is about to take over the guest's blocks, in both directions."""
    for blocked_id in guest.blocks.values_list("blocked", flat=True):
        end_for_block(account.pk, blocked_id)
    for blocker_id in guest.blocked_by.values_list("blocker", flat=True):
        end_for_block(blocker_id, account.pk)


@receiver(signals.renamed)
def rename_in_notices(user: User, **kwargs: Any) -> None:
    news = Friendship.objects.filter(other=user, is_news=True)
    tray_changed(*news.values_list("user", flat=True))


@receiver(signals.account_deleted)
def delete_with_account(user: User, **kwargs: Any) -> None:
    delete_friendships(user)


@receiver(signals.personal_data_requested)
def list_friends(user: User, **kwargs: Any) -> dict[str, Any]:
    lines = user.friendships.visible().order_by("pk")
    return {"friends": list(lines.values("status", "since", name=F("other__username")))}
