"""A task's deck is a secret from everyone who hasn't finished it, but for the class's teachers."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import forbidden
from games.core.queries.privacy import memberships_of
from games.homework.progress import finished_games
from games.homework.queries import tries_at_deck
from games.models import Game, Origin, Task, TaskKind
from games.models.origins import ORIGIN_POLICIES, OriginPolicy


class HomeworkPolicy(OriginPolicy):
    def require_no_spoiler(self, game: Game, viewer: User | None) -> None:
        """A teacher's own try is a public game, so this holds for outsiders too."""
        task = Task.objects.filter(kind=TaskKind.DECK, mode=game.mode, deck=game.deck).first()
        if task and not (viewer and _may_know_deck(task, viewer)):
            raise forbidden("spoiler", _("No spoilers! This deck is homework. Finish it first."))


def _may_know_deck(task: Task, viewer: User) -> bool:
    teaches = memberships_of(viewer).filter(club=task.club_id, is_organiser=True)
    return teaches.exists() or finished_games().filter(pk__in=tries_at_deck(task, viewer)).exists()


HOMEWORK = HomeworkPolicy(can_be_shared=False, tag=_("Homework"))
# Whoever has finished a task's deck can deal it again, as cards of their own choosing.
CHOSEN = HomeworkPolicy(**vars(ORIGIN_POLICIES[Origin.CHOSEN]))
