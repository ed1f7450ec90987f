"""Why a claim doesn't score."""

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine import AlreadyFound, BrokenChain, Flaw, IllegalClaim, Miss, Mode, NotOnBoard
from games.words.colours import STANDARD, Colours
from games.words.features import NOUNS, TITLES, listed, spread


def why_illegal(error: IllegalClaim, mode: Mode, colours: Colours = STANDARD) -> str:
    """A malformed claim comes from a program. Only the engine's English says just what is wrong."""
    pattern = {"pattern": mode.pattern.name}
    match error:
        case Miss(flaw=Flaw() as flaw):
            return explain(flaw, colours)
        case NotOnBoard():
            return _("One of those cards isn’t on the board.")
        case BrokenChain() if mode.twist.chain == 1:
            return _("Take exactly one of your cards from the previous %(pattern)s.") % pattern
        case BrokenChain():
            return _("Take exactly two of your cards from the previous %(pattern)s.") % pattern
        case AlreadyFound():
            return _("That %(pattern)s has been found already.") % pattern
    if get_language() == settings.LANGUAGE_CODE:
        return str(error)
    return _("A claim is a list of %(count)d different cards of this mode.") % {
        "count": mode.pattern.size
    }


def explain(flaw: Flaw, colours: Colours) -> str:
    if flaw.together_with:
        nouns = listed([NOUNS[each] for each in (flaw.feature, *flaw.together_with)])
        sentence = _("No way of pairing these cards works for %(features)s at once.")
        return sentence % {"features": nouns}
    sentence = {
        "uneven": _("%(feature)s: %(spread)s."),
        "unpairable": _("%(feature)s: %(spread)s, so no pairing works."),
        "thirds_uneven": _(
            "%(feature)s: however you pair these, two third cards match and the other doesn’t."
        ),
    }[flaw.kind]
    return sentence % {
        "feature": TITLES[flaw.feature],
        "spread": spread(flaw.feature, flaw.digits, colours),
    }
