"""What a change to an account means for its rooms and records."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.clubs import queries as clubs
from games.clubs.actions.clubs import give_up_clubs
from games.clubs.actions.members import delete_club_data, transfer_memberships
from games.core.actions.changes import changing_rooms, recheck_sockets
from games.core.actions.locks import lock_rooms_and_users, rooms_of
from games.core.actions.merging import merge_warnings, transfer_games, transfer_seats_and_chat
from games.core.actions.presence import announce_new_profile
from games.core.actions.rebuilding import rebuild_statistics
from games.core.actions.seats import leave_every_room
from games.core.actions.statistics import delete_statistics
from games.core.events import LOBBY, PersonChanged, publish
from games.friends.invitations import queries as invitations
from games.friends.invitations.actions import delete_invitations, transfer_invitations
from games.friends.queue.actions import delete_queue_entry, transfer_queue_entry
from games.learn.training import queries as training
from games.learn.training.actions import transfer_training
from games.moderation.actions import reports
from games.records import queries as records
from games.solo import daily_records
from games.solo import queries as solo
from games.solo.actions import delete_solo_records, transfer_first_tries, transfer_skipped_days


@receiver(signals.profile_changing)
def on_profile_changing(user: User, **kwargs: Any) -> None:
    announce_new_profile(user)


@receiver(signals.signed_up)
def on_signed_up(user: User, **kwargs: Any) -> None:
    """The games that they played as a guest now count for the leaderboards."""
    rebuild_statistics([user.pk])


@receiver(signals.merge_warnings_requested)
def on_merge_warnings_requested(guest: User, account: User, **kwargs: Any) -> list[str]:
    return merge_warnings(guest, account)


@receiver(signals.merge_starting)
def on_merge_starting(guest: User, account: User, **kwargs: Any) -> None:
    lock_rooms_and_users(rooms_of(guest.pk), guest.pk, account.pk)


@receiver(signals.guest_merging)
def on_guest_merging(guest: User, account: User, **kwargs: Any) -> None:
    with changing_rooms(rooms_of(guest.pk), guest.pk, account.pk) as changes:
        had_games = transfer_games(guest, account)
        transfer_memberships(guest, account)
        transfer_seats_and_chat(changes, guest, account)
        reports.transfer_reports(guest, account)
        transfer_first_tries(guest, account)
        transfer_skipped_days(guest, account)
        transfer_invitations(guest, account)
        transfer_queue_entry(guest, account)
        transfer_training(guest, account)
        if had_games:
            rebuild_statistics([guest.pk, account.pk])


@receiver(signals.account_deleting)
def on_account_deleting(user: User, **kwargs: Any) -> None:
    with changing_rooms(rooms_of(user.pk), user.pk) as changes:
        leave_every_room(changes, user)
        for change in changes:
            change.emit(PersonChanged(user.pk))
        give_up_clubs(changes, user)


@receiver(signals.account_deleted)
def on_account_deleted(user: User, **kwargs: Any) -> None:
    """Their games stay, because other people played in them."""
    for rows in (user.seats, user.messages, user.standings, user.rating_changes, user.restarts):
        rows.all().delete()
    delete_statistics(user)
    delete_solo_records(user)
    daily_records.delete_daily_records(user)
    delete_club_data(user)
    delete_invitations(user)
    delete_queue_entry(user)
    user.training_rounds.all().delete()
    publish(LOBBY, PersonChanged(user.pk))


@receiver(signals.access_changed)
def on_access_changed(user_id: int, **kwargs: Any) -> None:
    recheck_sockets([user_id])


@receiver(signals.personal_data_requested)
def on_personal_data_requested(user: User, **kwargs: Any) -> dict[str, Any]:
    return (
        records.personal_data(user)
        | solo.personal_data(user)
        | daily_records.personal_data(user)
        | training.personal_data(user)
        | clubs.personal_data(user)
        | invitations.personal_data(user)
        | reports.personal_data(user)
    )
