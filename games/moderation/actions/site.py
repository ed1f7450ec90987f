from datetime import timedelta

from django.utils import timezone

from accounts import names
from accounts.models import FOR_GOOD, AddressBan, FilteredWord, User
from accounts.preferences import require_known_language
from games.core.actions.locks import delete_in_batches
from games.core.actions.texts import TextKind, clean_text
from games.core.events import SITE, AnnouncementChanged, publish
from games.models import Announcement, Report
from games.moderation.actions.audit import moderating

SETTLED_REPORT_KEPT = timedelta(days=90)


def announce(*, by: User, text: str, length: timedelta | None) -> None:
    text = clean_text(text, what=_in_english("notice"), max_length=250)
    with moderating(by, "Posted a notice", text):
        Announcement.objects.all().delete()
        Announcement.objects.create(
            text=text, until=timezone.now() + length if length else FOR_GOOD
        )
        publish(SITE, AnnouncementChanged())


def end_announcement(*, by: User) -> None:
    with moderating(by, "Took the notice down", Announcement.objects.last() or ""):
        Announcement.objects.all().delete()
        publish(SITE, AnnouncementChanged())


def add_word(*, by: User, word: str, language: str = "") -> None:
    require_known_language(language)
    folded = clean_text(names.fold(word), what=_in_english("word"), max_length=50)
    with moderating(by, "Filtered a word", folded):
        FilteredWord.objects.get_or_create(word=folded, language=language)


def remove_word(word: FilteredWord, *, by: User) -> None:
    with moderating(by, "Stopped filtering a word", word):
        word.delete()


def _in_english(noun: str) -> TextKind:
    return TextKind(
        f"bad_{noun}",
        f"A {noun} can’t contain control characters or broken text.",
        f"A {noun} can’t be empty.",
        f"A {noun} has at most %(most)d characters, not %(length)d.",
    )


def tidy_moderation() -> None:
    now = timezone.now()
    delete_in_batches(Report.objects.filter(settled_at__lt=now - SETTLED_REPORT_KEPT))
    delete_in_batches(AddressBan.objects.filter(until__lt=now))
    delete_in_batches(Announcement.objects.filter(until__lt=now))
