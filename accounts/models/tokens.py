import hashlib

from django.db import models
from django.utils import timezone

from accounts.models.users import User


class ApiToken(models.Model):
    """Lets a program act as its owner. Only a hash of the secret is kept."""

    MAX_PER_USER = 10

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @staticmethod
    def hash(secret: str) -> str:
        # The secret is 256 random bits, so a slow hash would add nothing.
        return hashlib.sha256(secret.encode()).hexdigest()
