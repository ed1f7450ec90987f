"""More people log in at once than PostgreSQL's pool has connections."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Person
from tests.support.services import new_database

pytestmark = pytest.mark.once

CROWD = 24


def test_a_class_logs_in_together_and_nobody_is_refused(make_site, postgres, person):
    database = new_database(postgres.url)
    with make_site(DATABASE_URL=database, TEST_REAL_HASHES="yes") as site:
        name = person(site).sign_up().name
        pupils = [person(site, guest=False) for _ in range(CROWD)]
        with ThreadPoolExecutor(CROWD) as threads:
            list(threads.map(Person.log_in, pupils, [name] * CROWD))
        assert {pupil.get("me/")["name"] for pupil in pupils} == {name}
        assert "ERROR" not in site.workers[0].log
