from typing import Any

from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.refusals import require_valid
from games.forms.records import LAST_PAGE, PageForm
from games.queries.paging import page_of

PAGE_SIZE = 50


class Pagination(BasePagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.url = request.build_absolute_uri()
        number = require_valid(PageForm(request.query_params))["page"]
        self.page = page_of(queryset, number, PAGE_SIZE)
        return self.page.rows

    def get_paginated_response(self, data: Any) -> Response:
        following = replace_query_param(self.url, "page", self.page.number + 1)
        return Response({"results": data, "next": following if self.page.has_next else None})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        schema = {"type": "integer", "minimum": 1, "maximum": LAST_PAGE}
        return [{"name": "page", "in": "query", "required": False, "schema": schema}]
