"""One serializer a command, which the API and the sockets share.

They check a command's shape. What its values mean is checked by the action.
"""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

from games.engine.handicaps import HANDICAPS
from games.models import Room
from games.models.options import OPTIONS


class TextField(serializers.CharField):
    """A string as it was sent, for an action that says exactly what is wrong with it."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **kwargs)
        self.validators = []


class ListField(serializers.ListField):
    """For an action that refuses a long list. DRF would first spend a second on its items."""

    MOST_CHECKED = 200

    def run_child_validation(self, data: Any) -> list[Any]:
        return super().run_child_validation(data) if len(data) <= self.MOST_CHECKED else list(data)


class CardField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        # CharField would take the number 1001 for the card "1001".
        if not isinstance(data, str):
            raise serializers.ValidationError(_("Card codes are strings."), code="malformed_claim")
        return data


class DeckField(serializers.ListField):
    """As it was sent, for an action that says exactly what is wrong with it."""

    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> Any:
        return data


class NameSerializer(serializers.Serializer[None]):
    name = serializers.CharField()

    example: dict[str, object] = {"name": "Ada"}


class RoomSettingsSerializer(serializers.ModelSerializer[Room]):
    """Any of a room's options. One that is left out, or null, stays as it is."""

    mode = TextField(default=None)
    format = TextField(default=None)
    time_limit = serializers.IntegerField(
        default=None, allow_null=True, help_text=OPTIONS["time_limit"].help_text
    )
    first_to = serializers.IntegerField(
        default=None, allow_null=True, help_text=OPTIONS["first_to"].help_text
    )
    teams = serializers.IntegerField(
        default=None, allow_null=True, help_text=OPTIONS["teams"].help_text
    )
    name = TextField(default=None, allow_null=True, help_text="Empty for none.")

    example: dict[str, object] = {"mode": "junior", "has_lockout": True}

    class Meta:
        model = Room
        fields = tuple(OPTIONS)
        extra_kwargs = {name: {"default": None, "allow_null": True} for name in OPTIONS}


class NewRoomSerializer(RoomSettingsSerializer):
    """Any of a room's options, and who can find it."""

    mode = serializers.CharField(default="normal")  # type: ignore[assignment]
    visibility = serializers.CharField(default="private", help_text="`public` or `private`.")

    example: dict[str, object] = {"mode": "normal", "visibility": "private", "name": "Friday night"}

    class Meta(RoomSettingsSerializer.Meta):
        fields = (*OPTIONS, "visibility")


class JoinSerializer(serializers.Serializer[None]):
    watch = serializers.BooleanField(default=False)


class StartSerializer(serializers.Serializer[None]):
    deck = DeckField(
        required=False,
        allow_null=True,
        help_text="Card codes to deal, in this order: any part of the mode’s deck, with no "
        "repeats. The game then counts for nothing. Leave it out for a fresh shuffle.",
    )

    example: dict[str, object] = {}


class ClaimSerializer(serializers.Serializer[None]):
    cards = ListField(child=CardField())
    sent_at = serializers.IntegerField(
        required=False, help_text="The sender’s estimate of the server’s time, in milliseconds."
    )

    example: dict[str, object] = {"cards": ["0000", "1000", "2000"]}


class PlaceSerializer(serializers.Serializer[None]):
    place = serializers.IntegerField(help_text="Counted from 0.")


class HintRequestSerializer(serializers.Serializer[None]):
    whole = serializers.BooleanField(default=False)
    due = serializers.BooleanField(
        default=False, help_text="Ask for the hints that your handicap allows by now."
    )


class HandSerializer(NameSerializer):
    hand = TextField(default="", help_text=f"One of {', '.join(HANDICAPS)}, or empty for none.")

    example: dict[str, object] = {"name": "Ada", "hand": "hints"}


class SeatSerializer(NameSerializer):
    role = TextField(default=None, allow_null=True, help_text="`player` or `spectator`.")
    team = serializers.IntegerField(
        default=None, allow_null=True, help_text="From 1. They become a player in that team."
    )

    example: dict[str, object] = {"name": "Ada", "role": "spectator"}


class DealingSerializer(serializers.Serializer[None]):
    how = TextField(default="pace", help_text="`pace` or `random`.")

    example: dict[str, object] = {"how": "random"}


class LevelSerializer(serializers.Serializer[None]):
    level = serializers.IntegerField(help_text="From 1, the slowest, to 4.")

    example: dict[str, object] = {"level": 2}


class ChatSerializer(serializers.Serializer[None]):
    text = TextField()


def first_error(errors: Any) -> tuple[str, str]:
    """The code and sentence of the first error in DRF's nest of lists and dicts."""
    if isinstance(errors, ErrorDetail):
        return str(errors.code), str(errors)
    key = next(iter(errors)) if isinstance(errors, dict) else 0
    code, detail = first_error(errors[key])
    is_field = isinstance(key, str) and key not in ("detail", "non_field_errors")
    return code, f"{key}: {detail}" if is_field else detail
