"""Every write to an account. Other apps hear of them through accounts.signals."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, cast

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.locks import changing_user, lock_name, lock_users, reread_caller, session_ended
from accounts.log_in import email_addresses
from accounts.log_in.providers import Provider, provider_name, working_identities
from accounts.models import Identity, Inviters, User
from accounts.names.generated import new_former_name
from accounts.names.giving import set_generated_name, set_name
from accounts.preferences import Preferences, require_known_language
from accounts.pupils import require_not_pupil
from accounts.refusals import Refused, forbidden
from accounts.requests import rate_limits
from accounts.sanctions import mute_notice, require_address_not_banned, require_not_banned
from accounts.time_zones import require_known_zone


def create_guest(*, address: str, name: str = "", browser_zone: str = "") -> User:
    """A new guest, with the name they chose or else a friendly one."""
    rate_limits.NEW_GUESTS.spend(address)
    require_address_not_banned(address)
    guest = User(is_guest=True, last_address=address, browser_zone=browser_zone)
    guest.set_unusable_password()
    if name:
        set_name(guest, name)
    else:
        set_generated_name(guest)
    return guest


def sign_up(*, guest: User | None, name: str, password: str, email: str, address: str) -> User:
    """Make an account, out of the guest's own row if there is one."""
    rate_limits.SIGN_UPS.spend(address)
    require_address_not_banned(address)
    password_hash = make_password(password)  # Slow, so done before any lock is taken.
    return _register(guest, name, password_hash, email)


def _register(guest: User | None, name: str, password_hash: str, email: str) -> User:
    with transaction.atomic():
        if guest:
            _lock_profile(guest, name)
            if not guest.is_guest:  # They pressed again while their password waited for its hash.
                raise Refused(
                    "signed_up",
                    _("Your account is ready. Log in as %(name)s to use it.") % {"name": guest},
                )
        user = guest or User()
        set_name(user, name)
        user.is_guest, user.password, user.email = False, password_hash, email
        user.email_is_unconfirmed = bool(email)
        user.save(update_fields=["is_guest", "password", "email", "email_is_unconfirmed"])
        signals.signed_up.send(User, user=user)
    return user


def sign_up_with_provider(
    *, guest: User | None, name: str, provider: Provider, subject: str, address: str
) -> User:
    rate_limits.SIGN_UPS.spend(address)
    require_address_not_banned(address)
    if provider.account_of(subject):
        raise _identity_taken(provider)
    with transaction.atomic():
        # A new unusable password ends the guest's session, as a real one would.
        user = _register(guest, name, make_password(None), email="")
        _add_identity(user, provider, subject)
    return user


def require_can_link(user: User) -> None:
    if not user.is_registered:
        raise forbidden("account_needed", _("Sign up to link another way to log in."))


def link_provider(*, by: User, provider: Provider, subject: str) -> None:
    with changing_user(by):
        require_not_banned(by)
        require_can_link(by)
        linked = by.identities.filter(issuer=provider.issuer).first()
        if linked is None:
            _add_identity(by, provider, subject)
        elif linked.subject != subject:
            detail = _("You have linked another %(provider)s account. Unlink that one first.")
            raise Refused("already_linked", detail % {"provider": provider.name})


def unlink_provider(*, by: User, issuer: str) -> None:
    """The provider may be one that is switched off."""
    with changing_user(by):
        require_can_link(by)
        by.identities.filter(issuer=issuer).delete()
        if by.is_passwordless and not working_identities().filter(user=by).exists():
            detail = _(
                "%(provider)s is your only way to log in. To unlink it, set a password first."
            )
            raise Refused("last_way_in", detail % {"provider": provider_name(issuer)})


def note_provider_client(provider: Provider, subject: str) -> None:
    """The provider has just given this subject to the client that the site has today."""
    identity = Identity.objects.filter(issuer=provider.issuer, subject=subject)
    identity.exclude(client_id=provider.client_id).update(client_id=provider.client_id)


def _add_identity(user: User, provider: Provider, subject: str) -> None:
    try:
        user.identities.create(
            issuer=provider.issuer, subject=subject, client_id=provider.client_id
        )
    except IntegrityError:
        raise _identity_taken(provider) from None


def _identity_taken(provider: Provider) -> Refused:
    detail = _("That %(provider)s account is already linked to another account here.")
    return Refused("identity_taken", detail % {"provider": provider.name})


def rename(*, by: User, name: str) -> None:
    edit_profile(by=by, name=name)


def edit_profile(*, by: User, name: str | None = None, colour: str | None = None) -> None:
    """What isn't given stays as it is."""
    rate_limits.RENAMES.spend(by.pk)
    if name not in (None, by.username):
        require_not_pupil(by, _("Your teacher can change your name."))
    with transaction.atomic():
        _lock_profile(by, name)
        if name is not None:
            set_name(by, name)
        if colour is not None:
            by.colour = colour
            by.save(update_fields=["colour"])


def _lock_profile(user: User, new_name: str | None) -> None:
    signals.profile_changing.send(User, user=user)
    lock_users([user.pk])
    require_not_banned(user)
    # A muted person could talk through their name.
    if user.is_muted and new_name not in (None, user.username):
        detail = _("While you are muted, your name has to stay %(name)s.") % {"name": user}
        raise forbidden("muted", f"{detail} {mute_notice(user)}")


def note_visit(user: User, address: str, language: str) -> None:
    visitor = User.objects.filter(pk=user.pk, is_active=True)
    visitor.update(last_seen=timezone.now(), last_address=address, browser_language=language)


def set_preferences(*, by: User, **changes: Any) -> None:
    """The others stay as they are, which another tab may just have changed."""
    with changing_user(by):
        by.preferences = asdict(replace(Preferences.of(by), **changes))
        by.save(update_fields=["preferences"])


def set_language(*, by: User, language: str) -> None:
    require_known_language(language)
    set_preferences(by=by, language=language)


def choose_time_zone(*, by: User, name: str) -> None:
    """Empty goes back to following their browser."""
    if name:
        require_known_zone(name)
    _set_zones(by, chosen_zone=name)


def note_browser_zone(user: User, name: str) -> None:
    if name and name != user.browser_zone:
        _set_zones(user, browser_zone=name)


def _set_zones(user: User, **zones: str) -> None:
    with changing_user(user):
        before = user.zone
        for field, name in zones.items():
            setattr(user, field, name)
        user.save(update_fields=zones)
        signals.time_zone_changed.send(User, user=user, before=before)


def require_may_have_email(user: User) -> None:
    if not user.is_registered:
        raise forbidden("account_needed", _("Sign up to add an e-mail address."))


def set_email(*, by: User, email: str) -> None:
    with changing_user(by):
        require_may_have_email(by)
        if email != by.email:
            by.email, by.email_is_unconfirmed = email, bool(email)
            by.save(update_fields=["email", "email_is_unconfirmed"])


def confirm_email(*, by: User, token: str) -> None:
    with changing_user(by):
        email_addresses.require_own_link(by, token)
        by.email_is_unconfirmed = False
        by.save(update_fields=["email_is_unconfirmed"])


def set_password(*, by: User, password: str) -> None:
    password_hash = make_password(password)  # Slow, so done before any lock is taken.
    with changing_user(by):
        _replace_password(by, password_hash)


def reset_password(user: User, *, password: str, keeps_email: bool) -> None:
    """Ends every other way in, since any of them may be an intruder's.

    That includes the e-mail address, unless the reset has come through it.
    """
    password_hash = make_password(password)
    with changing_user(user):
        _replace_password(user, password_hash)
        user.identities.all().delete()
        if user.email and not keeps_email:
            user.email_is_unconfirmed = True
            user.save(update_fields=["email_is_unconfirmed"])


def _replace_password(user: User, password_hash: str) -> None:
    """Sessions and reset links end with the old one. Whoever knew it could have made a token."""
    user.password = password_hash
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    signals.access_changed.send(User, user_id=user.pk)


def signed_out(user_id: int) -> None:
    """A log-out has ended one of this person's sessions."""
    signals.access_changed.send(User, user_id=user_id)


def require_harmless_merge(*, guest: User, account: User) -> None:
    """Refuses with what it would cost, for the guest to decide."""
    replies = signals.merge_warnings_requested.send(User, guest=guest, account=account)
    if warnings := [sentence for _, reply in replies for sentence in cast("list[str]", reply)]:
        raise Refused("game_at_stake", " ".join(warnings))


@transaction.atomic
def merge_guest(*, guest: User, account: User) -> None:
    """A guest has logged in to an older account, which takes over what is theirs.

    A banned guest stays apart. Merging would erase the ban, or hand it to whoever next uses a
    shared computer. Nothing happens either if they have just signed up, merged or been deleted.
    """
    signals.merge_starting.send(User, guest=guest, account=account)
    lock_users([guest.pk, account.pk])
    require_not_banned(account)
    mergeable = User.objects.filter(pk=guest.pk, is_guest=True, is_active=True)
    if not mergeable.exclude(banned_until__gt=timezone.now()).exists():
        return
    guest.refresh_from_db()
    signals.guest_merging.send(User, guest=guest, account=account)
    _transfer_blocks(guest, account)
    guest.retired_names.update(user=account)
    guest.address_bans.update(user=account)
    if guest.muted_until and guest.muted_until > (account.muted_until or account.date_joined):
        account.muted_until, account.mute_reason = guest.muted_until, guest.mute_reason
        account.save(update_fields=["muted_until", "mute_reason"])
    if not account.preferences:
        set_preferences(by=account, **guest.preferences)
    elif (language := Preferences.of(guest).language) and not Preferences.of(account).language:
        set_preferences(by=account, language=language)
    if guest.chosen_zone and not account.chosen_zone:
        choose_time_zone(by=account, name=guest.chosen_zone)
    signals.access_changed.send(User, user_id=guest.pk)
    with suppress(ProtectedError):  # A game in which both played still needs the guest's row.
        guest.delete()


def _transfer_blocks(guest: User, account: User) -> None:
    known = [account.pk, *account.blocks.values_list("blocked", flat=True)]
    guest.blocks.exclude(blocked__in=known).update(blocker=account)
    known = [account.pk, *account.blocked_by.values_list("blocker", flat=True)]
    guest.blocked_by.exclude(blocker__in=known).update(blocked=account)


@transaction.atomic
def delete_account(*, by: User) -> None:
    require_not_pupil(by, _("Your teacher can delete your name and your games."))
    signals.account_deleting.send(User, user=by)
    lock_users([by.pk])
    was_guest = by.is_guest
    reread_caller(by)
    if was_guest and not by.is_guest:  # Deleting an account takes its password.
        raise session_ended()
    if by.is_superuser:
        lock_name("the administrators")  # Or two could leave at once, each counting on the other.
        if refusal := only_administrator(by):
            raise refusal
    anonymise(by)


def only_administrator(user: User) -> Refused | None:
    """Why this person can't leave, if no other administrator could log in."""
    if not user.is_superuser:
        return None
    for other in User.objects.registered().filter(is_superuser=True).exclude(pk=user.pk):
        can_log_in = other.has_usable_password() or working_identities().filter(user=other).exists()
        if other.is_moderator and can_log_in:
            return None
    detail = _(
        "You are this site’s only administrator, so your account can’t be deleted. "
        "Make another administrator first, with the command “%(command)s”."
    )
    return Refused("only_administrator", detail % {"command": "createsuperuser"})


def anonymise(user: User) -> None:
    """Leave only what other people's games need: a row with a name that means nothing.

    The user is locked, and has been taken out of their rooms.
    """
    user.tokens.all().delete()
    user.identities.all().delete()
    user.blocks.all().delete()
    user.blocked_by.all().delete()
    user.address_bans.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    user.username = new_former_name()
    user.ban_reason = user.mute_reason = ""
    user.banned_until = user.muted_until = None
    user.email, user.last_address, user.last_login = "", "", None
    user.preferences, user.chosen_zone, user.browser_zone = {}, "", ""
    user.email_is_unconfirmed = False
    user.browser_language = ""
    user.hides_online, user.inviters = False, Inviters.PLAYED
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    signals.account_deleted.send(User, user=user)
    signals.access_changed.send(User, user_id=user.pk)
