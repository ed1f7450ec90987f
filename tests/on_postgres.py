"""A pytest plugin that runs the tests on throwaway PostgreSQL and Redis servers.

Each pytest process starts its own. Redis's topics are common to all of a server's databases, so on
a shared one the sites of different processes would hear each other.
"""

import os
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.services import MissingProgram, Postgres, Redis  # noqa: E402


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    """pytest-django reads the settings in this hook, so the servers must be there before it."""
    servers = ExitStack()
    early_config.add_cleanup(servers.close)
    try:
        os.environ["TEST_DATABASE_URL"] = servers.enter_context(Postgres()).url
        os.environ["TEST_REDIS_URL"] = servers.enter_context(Redis()).url
    except MissingProgram as error:
        raise pytest.UsageError(str(error)) from None
    return (yield)
