import json

import pytest
from asgiref.sync import async_to_sync
from rest_framework.test import APIClient


@async_to_sync
async def lines_of(response):
    """The objects in a stream of NDJSON."""
    return [json.loads(line) async for part in response for line in part.splitlines()]


class Api:
    def __init__(self, user=None):
        self.client = APIClient()
        if user:
            self.client.force_login(user)

    def call(self, method, path, **body):
        return getattr(self.client, method)(f"/api/v1/{path}", body or None, format="json")

    def ok(self, method, path, **body):
        response = self.call(method, path, **body)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def error(self, method, path, **body):
        """The status and code of a call that must fail, in the one shape that errors have."""
        response = self.call(method, path, **body)
        assert response.json().keys() == {"code", "detail"}
        return response.status_code, response.json()["code"]


@pytest.fixture
def api(db):
    return Api
