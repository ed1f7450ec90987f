from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from icalendar import Calendar, Event

from games.models import Tournament, TournamentStatus


def calendar_of(tournament: Tournament, site_url: str) -> bytes:
    """One event. Fetched again after a change, it replaces the one that a calendar has."""
    link, event = site_url + tournament.get_absolute_url(), Event()
    rounds = ngettext(
        "%(count)d round of %(mode)s.", "%(count)d rounds of %(mode)s.", tournament.rounds
    ) % {"count": tournament.rounds, "mode": gettext(tournament.rules.name)}
    is_off = tournament.status == TournamentStatus.CANCELLED
    for name, value in {
        "uid": f"{tournament.slug}@setwithfriends",
        "dtstamp": timezone.now(),
        "dtstart": tournament.starts_at,
        "dtend": tournament.starts_at + tournament.longest,
        "sequence": tournament.revision,
        "status": "CANCELLED" if is_off else "CONFIRMED",
        "summary": tournament.name,
        "description": f"{rounds}\n{link}",
        "url": link,
    }.items():
        event.add(name, value)
    calendar = Calendar()
    calendar.add("prodid", f"-//{settings.PROJECT_NAME}//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
