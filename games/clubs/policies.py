"""A club's own room: its members come in, and its organisers own it."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import invalid
from games.core.actions.refusals import room_locked
from games.core.policies import RoomPolicy, find_stand_in, is_too_absent_to_host
from games.core.queries.admission import has_way_back
from games.models import Membership, Seat


class ClubRoomPolicy(RoomPolicy):
    has_member_list = True

    def require_admission(self, user: User | None, seat: Seat | None, *, watch: bool) -> None:
        """Every member has a seat, so its lock keeps out all who aren't in it but organisers."""
        room = self.room
        is_outside = room.is_locked and seat and not seat.is_present
        if is_outside and user and not (has_way_back(room, user) or self._is_organiser(user)):
            raise room_locked()

    def require_eligible_owner(self, user: User) -> None:
        if not self._is_organiser(user):
            raise invalid(
                "not_eligible", _("You can only give a club’s room to one of its organisers.")
            )

    def owner_and_host(self, seats: list[Seat]) -> tuple[int | None, int | None]:
        """An organiser who is there has the room. With none, any member but a pupil stands in."""
        room, ids = self.room, list(self._organisers().values_list("user", flat=True))
        there = [s.user_id for s in seats if s.user_id in ids and not is_too_absent_to_host(s)]
        candidates = there or ids
        owner_id = room.owner_id if room.owner_id in candidates else next(iter(candidates), None)
        stand_in = find_stand_in(room, [seat for seat in seats if not seat.user.is_pupil])
        if stand_in and room.has_stand_in and not there:
            return owner_id, stand_in.user_id
        return owner_id, owner_id

    def may_close_when_idle(self, since: datetime) -> bool:
        return False

    def way_in(self, viewer: User | None) -> tuple[str, str]:
        """Only an organiser's screen invites people to the club."""
        if viewer and self._is_organiser(viewer) and (club := self.room.club):
            return club.invite_path, f"{club.invite_code[:5]}-{club.invite_code[5:]}"
        return super().way_in(viewer)

    def _organisers(self) -> QuerySet[Membership]:
        return Membership.objects.filter(club=self.room.club_id, is_organiser=True).order_by("pk")

    def _is_organiser(self, user: User) -> bool:
        return self._organisers().filter(user=user).exists()
