from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.models import Block, User


class FriendshipStatus(models.TextChoices):
    SENT = "sent"
    RECEIVED = "received"
    FRIEND = "friend"


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def visible(self) -> "FriendshipQuerySet":
        """After a block by either person, only a request that was sent is left to see.

        A request from a banned person is out of sight for as long as the ban lasts.
        """
        user, other = OuterRef("user"), OuterRef("other")
        blocks = Block.objects.filter(
            Q(blocker=user, blocked=other) | Q(blocker=other, blocked=user)
        )
        unblocked = self.filter(Q(status=FriendshipStatus.SENT) | ~Exists(blocks))
        return unblocked.exclude(
            status=FriendshipStatus.RECEIVED, other__banned_until__gt=timezone.now()
        )

    def agreed(self) -> "FriendshipQuerySet":
        return self.visible().filter(status=FriendshipStatus.FRIEND)


class Friendship(models.Model):
    """A line in one person's list of friends. The other person has a line of their own.

    So a request that a block has stopped is a "sent" line with no "received" line opposite it.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="friendships", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=FriendshipStatus)
    is_news = models.BooleanField(default=False, help_text="Until they have closed its notice.")
    since = models.DateTimeField(default=timezone.now)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="one_friendship_each"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="friendship_with_another"),
        ]

    def __str__(self) -> str:
        return f"{self.user} and {self.other}: {self.status}"
