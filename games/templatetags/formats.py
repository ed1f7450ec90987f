"""Moments and dates in the viewer's time zone."""

from collections.abc import Hashable, Mapping
from datetime import date, datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import segno
from django import template
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, ngettext

from accounts import time_zones
from accounts.requests import sessions
from games.core.rendering.clock import clock
from games.engine import Mode
from games.engine.computers import LEVELS
from games.models.participants import Score

LETTERS_ON_A_STEP = 9

register = template.Library()
register.filter(clock)


@register.filter
def translated(english: str) -> str:
    """A name or a rule from the engine, such as a mode's."""
    return gettext(english) if english else ""


@register.filter
def get(mapping: Mapping[Hashable, object], key: Hashable) -> object:
    return mapping[key]


@register.filter
def epoch_ms(moment: datetime | None) -> int | str:
    return round(moment.timestamp() * 1000) if moment else ""


@register.simple_tag
def now_ms() -> int | str:
    return epoch_ms(timezone.now())


@register.simple_tag
def qr_code(link: str) -> SafeString:
    svg = segno.make_qr(link).svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", title=gettext("QR code of the link")
    )
    return mark_safe(svg)  # noqa: S308  The link is drawn as squares, never written out.


@register.filter
def without_scheme(address: str) -> str:
    """As someone would type it."""
    return address.partition("://")[2]


@register.filter
def is_loopback(address: str) -> bool:
    """Whether it leads each device back to itself, so that it is no use to anyone else."""
    return urlsplit(str(address)).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
def seconds(ms: int | None) -> str:
    return "–" if ms is None else _in_seconds(ms // 100 / 10, places=1)


@register.filter
def pace(ms: int | None) -> str:
    """A typical time for a find, to three figures: 23.4 s, 2.35 s or 2.0 s."""
    if ms is None:
        return "–"
    value = round(ms / 1000, 1 if ms >= 10_000 else 2 if ms >= 1000 else 3)
    return gettext("%(seconds)s s") % {"seconds": number_format(value)}


@register.filter
def margin(ms: int, other_ms: int) -> str:
    """How far apart two times are, as their clocks show them, or closer if those read the same."""
    tenths = abs(ms // 100 - other_ms // 100)
    return seconds(tenths * 100) if tenths else _in_seconds(abs(ms - other_ms) / 1000, places=3)


@register.filter
def score_in(score: Score | None, mode: Mode) -> str:
    """A cleared deck's time, or else how many were found: 1:05.3, or 12 Sets."""
    if score is None or score.is_cleared:
        return clock(score.ms if score else None)
    # Translators: The pattern is Set, UltraSet, 4Set or GhostSet, which is not translated.
    words = ngettext("%(count)s %(pattern)s", "%(count)s %(pattern)ss", score.sets)
    return words % {"count": score.sets, "pattern": mode.pattern.name}


def _in_seconds(value: float, places: int) -> str:
    return gettext("%(seconds)s s") % {"seconds": number_format(f"{value:.{places}f}")}


@register.filter
def computer_label(level: int) -> str:
    if level not in LEVELS:
        return gettext("Computer")
    return gettext("%(level)s computer") % {"level": gettext(LEVELS[level].name)}


@register.filter
def has_long_word(name: object) -> bool:
    """Too long for a step of the podium on a phone."""
    return any(len(word) > LETTERS_ON_A_STEP for word in str(name).split())


@register.filter
def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def percent(share: float | None) -> str:
    """Rounding never makes some into none, or most into all."""
    if share is None:
        return "–"
    whole = min(max(round(100 * share), 1), 99) if 0 < share < 1 else round(100 * share)
    return gettext("%(percent)d%%") % {"percent": whole}


@register.filter
def signed(change: float) -> str:
    return f"{round(change):+}".replace("-", "\N{MINUS SIGN}")


register.filter(time_zones.time_in)
register.filter(time_zones.zone_label)


@register.simple_tag(takes_context=True)
def viewer_zone(context: template.Context) -> ZoneInfo:
    """HTML that many people share is rendered without a request, and so in UTC."""
    request = context.get("request")
    return sessions.viewer_zone(request) if request else ZoneInfo("UTC")


@register.filter
def day_in(moment: datetime, zone: ZoneInfo) -> date:
    return time_zones.day_in(zone, moment)


@register.inclusion_tag("site/zone_options.html")
def zone_options(chosen: str) -> dict[str, object]:
    """The options of a <select>."""
    return {"regions": time_zones.zone_choices(chosen), "chosen": time_zones.current_name(chosen)}
