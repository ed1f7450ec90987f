"""What the OpenAPI schema can't work out from the views."""

from typing import Any

from drf_spectacular import authentication
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[object]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence to show to the user.")


class Schema(AutoSchema):
    def get_examples(self) -> list[OpenApiExample]:
        """A serializer has an `example` if its defaults don't make a request that works."""
        serializer = None if self.method == "GET" else self.get_request_serializer()
        body = getattr(serializer, "example", None)
        return [OpenApiExample("Example", body, request_only=True)] if body is not None else []

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        """Every call fails with the same body."""
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response")
            content = {"application/json": {"schema": error.ref}}
            operation["responses"]["default"] = {"description": "A refusal.", "content": content}
        return operation


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.log_in.tokens.BearerAuthentication"
    name = "personalToken"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class SessionScheme(authentication.SessionScheme):
    target_class = "accounts.log_in.tokens.SessionAuthentication"
