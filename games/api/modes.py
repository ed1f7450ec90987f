from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import MODES


class ModeSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    rule = serializers.CharField()


class Modes(GenericAPIView[Any]):
    @extend_schema(responses=ModeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The modes that a room can play."""
        page = self.paginate_queryset(list(MODES.values()))
        return self.get_paginated_response(ModeSerializer(page, many=True).data)
