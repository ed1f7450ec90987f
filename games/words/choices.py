"""What is said of a key that is not one of those on offer."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from accounts.lazy_text import StrOrPromise, fill_lazily

NO_SUCH = {
    # Translators: A filter on past games, by whom they were played with.
    "company": _("There is no such company. Try %(keys)s."),
    "format": _("There is no such format. Try %(keys)s."),
    "hand": _("There is no such helping hand. Try %(keys)s."),
    # Translators: A kind of leaderboard.
    "kind": _("There is no such kind. Try %(keys)s."),
    "level": _("There is no such level. Try %(keys)s."),
    "mode": _("There is no such mode. Try %(keys)s."),
    "period": _("There is no such period. Try %(keys)s."),
}


def no_such(what: str, keys: Iterable[str]) -> StrOrPromise:
    return fill_lazily(NO_SUCH[what], keys=", ".join(keys))
