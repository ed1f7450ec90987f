"""The moderators' interface. Every list is read-only, and every button runs an action."""

from accounts.models import FilteredWord, RetiredName, User
from games.admin.clubs import ClubAdmin, TournamentAdmin
from games.admin.people import PersonAdmin
from games.admin.queues import ReportAdmin, ResultAdmin
from games.admin.records import AuditAdmin, RetiredNameAdmin, WordAdmin
from games.admin.rooms import MessageAdmin, RoomAdmin
from games.admin.sites import ModerationSite
from games.models import AuditEntry, Club, Message, Report, Result, Room, Tournament

site = ModerationSite()
site.register(Report, ReportAdmin)
site.register(Result, ResultAdmin)
site.register(Room, RoomAdmin)
site.register(Club, ClubAdmin)
site.register(Tournament, TournamentAdmin)
site.register(User, PersonAdmin)
site.register(Message, MessageAdmin)
site.register(FilteredWord, WordAdmin)
site.register(RetiredName, RetiredNameAdmin)
site.register(AuditEntry, AuditAdmin)
