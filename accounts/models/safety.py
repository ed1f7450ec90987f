"""What keeps people, names and words out."""

from django.db import models

from accounts import names
from accounts.models.users import User


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_each")
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class AddressBan(models.Model):
    """Stops new guests and sign-ups from a banned person's address. Always for a limited time."""

    user = models.ForeignKey(User, models.CASCADE, related_name="address_bans")
    address = models.CharField(max_length=50, db_index=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"The address of {self.user}"


class RetiredName(models.Model):
    """A name that a moderator reset. Nobody can take it, and its owner can still log in with it."""

    name = models.CharField(max_length=names.MAX_LENGTH)
    name_key = models.TextField(db_index=True)
    look_key = models.TextField(db_index=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="retired_names")

    def __str__(self) -> str:
        return self.name


class FilteredWord(models.Model):
    word = models.CharField(max_length=50)
    language = models.CharField(
        max_length=10, blank=True, help_text="Of the people whom it stops. Blank for everyone."
    )

    class Meta:
        ordering = ["word"]
        constraints = [models.UniqueConstraint(fields=["word", "language"], name="one_word_a_list")]

    def __str__(self) -> str:
        return self.word
