"""A class's pupils: adding, renaming and erasing them, their log-in codes and their handicaps."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import regex
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import names
from accounts.actions import anonymise, set_language
from accounts.models import Colour, User
from accounts.names.alphabet import alphabetical
from accounts.preferences import require_known_language
from accounts.pupils import create_pupil, end_sessions, name_pupil
from accounts.refusals import Refused, invalid, missing
from accounts.requests import rate_limits
from accounts.requests.lengths import require_short
from games.clubs import queries
from games.clubs.actions.changes import ClubChange, changing_club, organising
from games.core.actions.changes import changing_rooms
from games.core.actions.locks import pause_after, rooms_of
from games.core.actions.practice import require_known_hand
from games.core.actions.rooms import close
from games.core.actions.seats import leave_every_room
from games.core.events import MessagesDeleted, PersonChanged, RoomChanged
from games.models import Club, Exit, Membership, Message, Role, Room, RoomKind
from games.models.codes import PUPIL_CODE_LENGTH, hash_pupil_code, new_pupil_code, scan_key

# A letter of a script that puts spaces between words. In the others a name can stand anywhere.
LETTER = r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"


class LogInCard(NamedTuple):
    pupil_id: int
    name: str
    code: str
    """It is stored only as a hash, so this is the one chance to read it."""

    @property
    def groups(self) -> list[str]:
        return [self.code[start : start + 3] for start in range(0, PUPIL_CODE_LENGTH, 3)]

    @property
    def scan_key(self) -> str:
        return scan_key(self.code)


def add_pupils(
    club: Club, *, by: User, typed_names: Sequence[str], only_missing: bool = False
) -> list[LogInCard]:
    """All of them or none. A second Jack becomes "Jack 2".

    With `only_missing`, a name that a pupil has already is taken to mean that pupil.
    """
    with organising(club, by) as change:
        queries.require_class(club)
        if not typed_names:
            raise invalid("bad_names", _("There are no names in that list."))
        if only_missing:
            typed_names = queries.match_list(club, typed_names).new
        queries.require_space(club, len(typed_names))
        cleaned, taken = list(map(_clean_name, typed_names)), queries.names_in_class(club)
        rate_limits.PUPIL_LISTS.spend(by.pk)
        cards, colours = [], list(club.memberships.values_list("user__colour", flat=True))
        for name in cleaned:
            rarest = min(Colour.values, key=colours.count)
            pupil = create_pupil(names.numbered(name, taken), club.language, rarest)
            colours.append(rarest)
            code = new_pupil_code()
            taken.add(pupil.name_key)
            club.memberships.create(user=pupil, code_hash=hash_pupil_code(code))
            change.own.room.seats.create(user=pupil, role=Role.LEFT, is_online=False)
            cards.append(LogInCard(pupil.pk, pupil.username, code))
        return cards


def replace_codes(
    club: Club, *, by: User, pupil_ids: Collection[int] | None = None
) -> list[LogInCard]:
    """Those pupils', or everyone's. Whoever logged in with an old one is logged out."""
    everyone = queries.pupils_of(club)
    chosen = everyone if pupil_ids is None else everyone.filter(pk__in=pupil_ids)
    with organising(club, by, *(locked := list(chosen))):
        cards = []
        for each in chosen.filter(pk__in=[each.pk for each in locked]):
            cards.append(card := LogInCard(each.pk, each.username, new_pupil_code()))
            each.memberships.update(code_hash=hash_pupil_code(card.code), tries_after_scan=0)
            end_sessions(each)
        if not cards:
            raise _no_such_pupil()
        return sorted(cards, key=lambda card: alphabetical(card.name))


def rename_pupil(club: Club, *, by: User, pupil: User, name: str) -> None:
    name = _clean_name(name)
    with organising(club, by, pupil=pupil) as change:
        _rename(change, club, _current(club, pupil), name)


def make_way_for(user: User) -> None:
    """Names are unique in a room and a game, so a pupil who shares a teacher's gets a number."""
    rooms = user.seats.filter(room__kind=RoomKind.CLUB, room__is_in_class=True).values("room")
    namesakes = Membership.objects.filter(
        club__room__in=rooms, user__is_pupil=True, user__name_key=user.name_key
    )
    for membership in namesakes.select_related("club", "user"):
        club, pupil = membership.club, membership.user
        with suppress(Refused), changing_club(club, pupil=pupil) as change:
            _rename(change, club, _current(club, pupil), pupil.username)


def save_hand(club: Club, *, by: User, pupil: User, hand: str) -> None:
    """It is theirs in the class's room from the next game, whether or not they are there now."""
    require_known_hand(hand)
    with organising(club, by) as change:
        change.own.room.seats.filter(user=_current(club, pupil)).update(hand=hand)
        change.own.emit(RoomChanged())


def set_class_language(club: Club, *, by: User, language: str) -> None:
    """For its pupils now, and those to come. Each can still choose another."""
    require_known_language(language)
    with organising(club, by, *(pupils := list(queries.pupils_of(club)))):
        queries.require_class(club)
        club.language = language
        club.save(update_fields=["language"])
        for pupil in queries.pupils_of(club).filter(pk__in=[pupil.pk for pupil in pupils]):
            set_language(by=pupil, language=language)


def remove_pupil(club: Club, *, by: User, pupil: User) -> None:
    if not remove_pupils(club, by=by, pupil_ids=[pupil.pk]):
        raise _no_such_pupil()


def remove_pupils(club: Club, *, by: User, pupil_ids: Collection[int]) -> list[str]:
    """Returns the names of those who were still in the class, so it is safe to repeat.

    Each is erased in a transaction of their own, so other rooms can play in between.
    """
    rate_limits.ROOM_CHANGES.spend(by.pk)
    queries.require_organiser(club, by)
    removed = []
    for pupil in queries.pupils_by_name(club):
        if pupil.pk in pupil_ids:
            removed.append(pupil.username)
            with pause_after():
                erase_pupil(club, pupil)
    return removed


def remove_named_pupils(club: Club, *, by: User, typed_names: Sequence[str]) -> list[str]:
    queries.require_organiser(club, by)
    queries.require_class(club)
    if len(typed_names) > Club.MAX_PUPILS:
        raise invalid("list_too_long", _("You can remove up to 100 pupils at once."))
    for name in typed_names:
        require_short(name, "bad_names")
    keys = set(map(names.fold, typed_names))
    named = [pupil.pk for pupil in queries.pupils_of(club) if pupil.name_key in keys]
    return remove_pupils(club, by=by, pupil_ids=named)


def _rename(change: ClubChange, club: Club, pupil: User, name: str) -> None:
    name_pupil(pupil, names.numbered(name, queries.names_in_class(club, but=pupil)))
    for each in change.every:
        each.emit(PersonChanged(pupil.pk))


def _current(club: Club, pupil: User) -> User:
    if current := queries.pupils_of(club).filter(pk=pupil.pk).first():
        return current
    raise _no_such_pupil()


def _clean_name(typed: str) -> str:
    """The word filter is left out: these are real names, which only the class sees."""
    try:
        return names.clean(typed)
    except Refused as refusal:
        shown = "".join(filter(str.isprintable, typed[:40]))
        raise invalid(refusal.code, f"“{shown}”: {refusal.detail}") from None


def _no_such_pupil() -> Refused:
    return missing("no_such_player", _("There is no such pupil in this class."))


def erase_pupil(club: Club, pupil: User) -> None:
    """Their games stay for their classmates, under a name that means nothing."""
    rooms = Q(pk__in=rooms_of(pupil.pk).values("pk")) | Q(club=club, closed_at=None)
    with changing_rooms(Room.objects.filter(rooms), pupil.pk) as changes:
        pupil.refresh_from_db()
        if not pupil.is_active:  # Another teacher was quicker.
            return
        leave_every_room(changes, pupil, Exit.REMOVED)
        for change in changes:
            change.emit(PersonChanged(pupil.pk))
            change.emit(MessagesDeleted())
            if change.room.kind == RoomKind.PUPIL:
                close(change)
        rooms_of(pupil.pk).filter(kind=RoomKind.PUPIL).update(name="")
        pupil.reports.all().delete()
        _erase_from_others_words(club, pupil)
        pupil.memberships.all().delete()
        anonymise(pupil)


def _erase_from_others_words(club: Club, pupil: User) -> None:
    """A report about someone else stays, so that removing a pupil can't bury their complaint."""
    words = [pupil.username, *regex.findall(r"\p{L}[\p{L}\p{M}]+", pupil.username)]
    name = regex.compile(rf"(?V1i)(?<!{LETTER})\L<words>(?!{LETTER})", words=words)
    unnamed = partial(name.sub, "…")
    chat = Message.objects.filter(room__club=club)
    for pk, text in list(chat.values_list("pk", "text")):
        if name.search(text):
            chat.filter(pk=pk).update(text=unnamed(text))
    for report in club.reports_from_inside.all():
        # None stands for a pupil, when the copy doesn't say which.
        kept = (line for line in report.chat if line.get("pupil", 0) not in (pupil.pk, None))
        report.chat = [line | {"text": unnamed(line["text"])} for line in kept]
        report.subject, report.reason = unnamed(report.subject), unnamed(report.reason)
        report.save(update_fields=["chat", "subject", "reason"])
