"""Checks on what people type: messages, names, reasons and choices."""

from collections.abc import Iterable
from typing import NamedTuple

import regex
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.lazy_text import StrOrPromise, fill_lazily
from accounts.models import User
from accounts.names import word_filter
from accounts.refusals import invalid
from accounts.sanctions import require_not_muted
from games.models import Room

MAX_REASON = 300
NO_SUCH = {
    # Translators: A filter on a leaderboard, by whom it lists.
    "among": _("“among” must be one of these: %(keys)s."),
    # Translators: A filter on past games, by whom they were played with.
    "company": _("“company” must be one of these: %(keys)s."),
    "format": _("There is no such format. Try %(keys)s."),
    "hand": _("There is no such handicap. Try %(keys)s."),
    # Translators: A kind of leaderboard.
    "kind": _("There is no such kind. Try %(keys)s."),
    "level": _("There is no such level. Try %(keys)s."),
    "mode": _("There is no such mode. Try %(keys)s."),
    "period": _("There is no such period. Try %(keys)s."),
}


class TextKind(NamedTuple):
    """How one kind of text is refused."""

    code: str
    if_broken: StrOrPromise
    if_empty: StrOrPromise
    if_too_long: StrOrPromise


MESSAGE = TextKind(
    "bad_message",
    _("A message can’t contain control characters or broken text."),
    _("A message can’t be empty."),
    _("A message has at most %(most)d characters, not %(length)d."),
)
NAME = TextKind(
    "bad_name",
    _("A name can’t contain control characters or broken text."),
    _("A name can’t be empty."),
    _("A name has at most %(most)d characters, not %(length)d."),
)
REASON = TextKind(
    "bad_reason",
    _("A reason can’t contain control characters or broken text."),
    _("A reason can’t be empty."),
    _("A reason has at most %(most)d characters, not %(length)d."),
)


def clean_text(typed: str, *, what: TextKind, max_length: int) -> str:
    """One line of someone's own words, fit to store."""
    text = " ".join(typed.split())
    if len(text) > max_length:
        raise invalid(what.code, what.if_too_long % {"most": max_length, "length": len(text)})
    if regex.search(r"[\p{Cs}]|[^\P{Cc}\t\r\n]", typed):
        raise invalid(what.code, what.if_broken)
    if not names.fold(text):
        raise invalid(what.code, what.if_empty)
    return text


def clean_reason(typed: str) -> str:
    return clean_text(typed, what=REASON, max_length=MAX_REASON)


def no_such(what: str, keys: Iterable[str]) -> StrOrPromise:
    return fill_lazily(NO_SUCH[what], keys=", ".join(keys))


def clean_title(by: User, typed: str) -> str:
    """The name of a room, a club or a tournament."""
    require_not_muted(by)  # Or a muted person could talk through it.
    name = clean_text(typed, what=NAME, max_length=Room.MAX_NAME_LENGTH)
    if names.DIRECTION.search(name):
        raise invalid("bad_name", gettext("A name can’t change the direction of text."))
    word_filter.require_clean(name)
    return name
