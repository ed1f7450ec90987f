"""What each moderator's button asks for, and runs. The admin and the live pages share them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Model
from django.forms import Form

from accounts.models import FilteredWord, RetiredName, User
from games.models import Message, Report, Result, Room, Seat, Verdict
from games.moderation.actions import people, rooms
from games.moderation.actions.rulings import RULINGS, settle_report
from games.moderation.actions.site import add_word, announce, end_announcement, remove_word

LENGTHS = {"1": "An hour", "24": "A day", "168": "A week", "720": "30 days", "0": "For good"}


def length_field() -> forms.TypedChoiceField:
    def hours(value: str) -> timedelta | None:
        return timedelta(hours=int(value)) or None

    return forms.TypedChoiceField(
        label="How long", choices=list(LENGTHS.items()), coerce=hours, initial="24"
    )


def text_field(max_length: int, **options: Any) -> forms.CharField:
    widget = forms.TextInput(attrs={"class": "vLargeTextField", "autofocus": True})
    return forms.CharField(max_length=max_length, widget=widget, **options)


class NoteForm(forms.Form):
    reason = text_field(300, required=False, help_text="Optional, for the audit log.")


class ReasonForm(forms.Form):
    reason = text_field(
        300,
        help_text="The people concerned will see this.",
        error_messages={"required": "A reason is required."},
    )


class RenameForm(NoteForm):
    name = text_field(40, label="New name")

    field_order = ["name"]


class MuteForm(ReasonForm):
    length = length_field()


class BanForm(MuteForm):
    address_too = forms.BooleanField(
        label="Also keep out new players from their network address",
        required=False,
        help_text="For at most a week. A whole school or home may share the address.",
    )


class NoticeForm(forms.Form):
    text = text_field(250, help_text="Shown at the top of every page.")
    length = length_field()


class WordForm(forms.Form):
    word = text_field(
        50, label="Word or phrase", help_text="Only whole words match. Capitals don’t matter."
    )
    language = forms.ChoiceField(
        choices=[("", "Every language"), *settings.LANGUAGES],
        required=False,
        help_text="Choose a language if the word is harmless in other languages.",
    )


@dataclass(frozen=True)
class ModerationAction:
    title: str
    run: Callable[..., None]
    target: type[Model] | None
    form: type[Form] = NoteForm


MODERATION_ACTIONS = {
    "mute": ModerationAction("Mute", people.mute, User, MuteForm),
    "lift-mute": ModerationAction("Lift the mute", people.lift_mute, User),
    "ban": ModerationAction("Ban", people.ban, User, BanForm),
    "lift-ban": ModerationAction("Lift the ban", people.lift_ban, User),
    "reset-name": ModerationAction("Reset the name", people.reset_name, User),
    "release-name": ModerationAction("Release", people.release_name, RetiredName, Form),
    "delete-recent": ModerationAction(
        "Delete a day’s messages", rooms.delete_recent_messages, User
    ),
    "appoint": ModerationAction(
        "Make a moderator", partial(people.set_moderator, is_moderator=True), User
    ),
    "dismiss": ModerationAction(
        "Dismiss as moderator", partial(people.set_moderator, is_moderator=False), User
    ),
    "delete-message": ModerationAction("Delete the message", rooms.delete_message, Message),
    "watch": ModerationAction("Watch", rooms.watch_room, Room, Form),
    "close-room": ModerationAction("Close the room", rooms.close_room, Room, ReasonForm),
    "make-private": ModerationAction("Make it private", rooms.make_private, Room),
    "remove-player": ModerationAction("Remove from the room", rooms.remove_player, Seat),
    "clear": ModerationAction(
        "Mark as fair", partial(rooms.rule_on_result, verdict=Verdict.FAIR), Result
    ),
    "void": ModerationAction("Void", partial(rooms.rule_on_result, verdict=Verdict.VOID), Result),
    "announce": ModerationAction("Post a notice", announce, None, NoticeForm),
    "end-announcement": ModerationAction("Take the notice down", end_announcement, None, Form),
    "add-word": ModerationAction("Filter a word", add_word, None, WordForm),
    "remove-word": ModerationAction("Stop filtering", remove_word, FilteredWord, Form),
} | {
    f"settle-{ruling}": ModerationAction(title, partial(settle_report, ruling=ruling), Report, Form)
    for ruling, title in RULINGS.items()
}
