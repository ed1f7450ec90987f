from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer


def read_body(request: Request, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
