"""Gives each feature its place in the core. Its pages are in urls.py, and its admin in admin.py."""

from importlib import import_module

from games.clubs.admin import ReportedClubs
from games.clubs.policies import ClubRoomPolicy
from games.core.policies import ROOM_POLICIES
from games.friends.queue.rooms import PairingRoomPolicy
from games.friends.recordings.policies import RECORDING
from games.homework.policies import CHOSEN, HOMEWORK
from games.models import Club, RoomKind, Tournament
from games.models.origins import ORIGIN_POLICIES, Origin
from games.moderation.places import PLACE_KINDS
from games.solo.policies import CHALLENGE, DAILY
from games.tournaments.admin import ReportedTournaments
from games.tournaments.rounds import TournamentRoomPolicy


def wire_features() -> None:
    for feature in ("solo", "clubs", "homework", "tournaments", "site"):
        import_module(f"games.{feature}.receivers")
    for subject in ("friendships", "invitations", "notices", "queue"):
        import_module(f"games.friends.{subject}.receivers")
    ORIGIN_POLICIES[Origin.DAILY] = DAILY
    ORIGIN_POLICIES[Origin.CHALLENGE] = CHALLENGE
    ORIGIN_POLICIES[Origin.RECORDING] = RECORDING
    ORIGIN_POLICIES[Origin.HOMEWORK] = HOMEWORK
    ORIGIN_POLICIES[Origin.CHOSEN] = CHOSEN
    ROOM_POLICIES[RoomKind.CLUB] = ClubRoomPolicy
    ROOM_POLICIES[RoomKind.TOURNAMENT] = TournamentRoomPolicy
    ROOM_POLICIES[RoomKind.PAIRING] = PairingRoomPolicy
    PLACE_KINDS[Club] = ReportedClubs()
    PLACE_KINDS[Tournament] = ReportedTournaments()
