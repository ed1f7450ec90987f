from collections.abc import Iterable, Mapping
from datetime import datetime

import segno
from django import template
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from games.engine.computers import LEVELS
from games.rendering.clock import clock

register = template.Library()
register.filter(clock)


@register.filter
def get(mapping: Mapping[str, object], key: str) -> object:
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
        omitsize=True, border=3, light="#fff", svgclass="qr", title="QR code of the invite link"
    )
    return mark_safe(svg)  # noqa: S308  The link is drawn as squares, never written out.


@register.filter
def without_scheme(address: str) -> str:
    """As someone would type it."""
    return address.partition("://")[2]


@register.filter
def seconds(ms: int | None) -> str:
    return "–" if ms is None else f"{ms // 100 / 10:.1f} s"


@register.filter
def margin(ms: int, other_ms: int) -> str:
    """How far apart two times are, as their clocks show them, or closer if those read the same."""
    tenths = abs(ms // 100 - other_ms // 100)
    return seconds(tenths * 100) if tenths else f"{abs(ms - other_ms) / 1000:.3f} s"


@register.filter
def computer_label(level: int) -> str:
    return f"{LEVELS[level].name} computer" if level in LEVELS else "Computer"


@register.filter
def longest(times: Iterable[int]) -> int:
    return max(times)


@register.filter
def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def signed(change: float) -> str:
    return f"{round(change):+}".replace("-", "\N{MINUS SIGN}")
