from typing import Any

from django.dispatch import receiver

from accounts.models import User
from games.core.signals import game_finished
from games.friends.notices import news
from games.friends.notices.tray import Notice, notices_requested, second_passed
from games.models import Game


@receiver(notices_requested)
def on_notices_requested(user: User, **kwargs: Any) -> list[Notice]:
    return news.news_notices(user)


@receiver(second_passed)
def on_second_passed(**kwargs: Any) -> None:
    news.update_reminders()


@receiver(game_finished)
def on_game_finished(game: Game, **kwargs: Any) -> None:
    news.note_beaten_challenge(game)
