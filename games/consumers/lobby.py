from django.utils.translation import gettext as _

from accounts.pupils import require_not_pupil
from accounts.sanctions import require_not_banned
from games import actions
from games.consumers import database
from games.consumers.base import LiveConsumer
from games.consumers.commands import LOBBY_COMMANDS
from games.consumers.hub import hub
from games.consumers.lobby_feed import LobbyFeed
from games.events import LOBBY


class LobbyConsumer(LiveConsumer):
    """Visitors may listen too."""

    commands = LOBBY_COMMANDS

    async def admit(self) -> str:
        if self.user:
            require_not_pupil(self.user, _("Pupils can’t chat outside their class."))
            await database.write(require_not_banned, self.user)
            await database.write(actions.stamp_seen, [], [self.user.pk])
        return LOBBY

    async def follow(self, topic: str) -> None:
        await hub.join(topic, self, LobbyFeed)
