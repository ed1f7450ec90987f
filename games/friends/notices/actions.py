from datetime import timedelta

from django.utils import timezone

from games.core.actions.locks import delete_in_batches
from games.models import TrayChange


def tidy_notices() -> None:
    delete_in_batches(TrayChange.objects.filter(at__lt=timezone.now() - timedelta(hours=1)))
