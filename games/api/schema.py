"""What the OpenAPI schema can't work out from the views."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[object]):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence for a person.")


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        """Every call fails with the same body."""
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response")
            content = {"application/json": {"schema": error.ref}}
            operation["responses"]["default"] = {"description": "A refusal.", "content": content}
        return operation


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.tokens.BearerAuthentication"
    name = "personalToken"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
