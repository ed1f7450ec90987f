"""The shapes of request bodies. What the values mean is checked by the actions."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request


class Input(serializers.Serializer[None]):
    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        serializer = cls(data=request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class NewGuest(Input):
    name = serializers.CharField(default="")


class Name(Input):
    name = serializers.CharField()


class NewRoom(Input):
    mode = serializers.CharField(default="normal")
    visibility = serializers.CharField(default="private", help_text="`public` or `private`.")


class RoomSettings(Input):
    mode = serializers.CharField(default=None)
    late_join = serializers.BooleanField(default=None, allow_null=True)
    is_locked = serializers.BooleanField(default=None, allow_null=True)
    has_chat = serializers.BooleanField(default=None, allow_null=True)
    has_lockout = serializers.BooleanField(default=None, allow_null=True)
    hides_scores = serializers.BooleanField(default=None, allow_null=True)
    is_practice = serializers.BooleanField(default=None, allow_null=True)


class HintRequest(Input):
    whole = serializers.BooleanField(default=False)


class Place(Input):
    place = serializers.IntegerField(help_text="Counted from 0.")


class Level(Input):
    level = serializers.IntegerField(help_text="From 1, a child’s pace, to 4, an expert’s.")


class Join(Input):
    watch = serializers.BooleanField(default=False)


class CardCode(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        # CharField would take the number 1001 for the card "1001".
        if not isinstance(data, str):
            raise serializers.ValidationError("Card codes are strings.", code="malformed_claim")
        return data


class Claim(Input):
    cards = serializers.ListField(child=CardCode())
