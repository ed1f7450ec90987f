"""More people wait to log in than PostgreSQL's pool has connections."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psycopg
import pytest

from tests.support.clients import PASSWORD
from tests.support.pages import text
from tests.support.services import new_database

pytestmark = pytest.mark.once

WAITERS = 20
# Checking a password against this takes minutes.
ENDLESS_HASH = "pbkdf2_sha256$2000000000$salt$hash"


def test_those_who_wait_to_log_in_are_told_so_and_play_goes_on(make_site, postgres, person):
    database, crowd = new_database(postgres.url), WAITERS + os.cpu_count()
    # Longer than a request waits for a connection.
    timings = {"PASSWORD_WAIT": 4}
    with (
        ThreadPoolExecutor(crowd) as threads,
        make_site(DATABASE_URL=database, TEST_REAL_HASHES="yes", timings=timings) as site,
    ):
        name = person(site).sign_up().name
        with psycopg.connect(database) as connection:
            connection.execute("UPDATE accounts_user SET password = %s", [ENDLESS_HASH])
        pupils = [person(site, guest=False) for _ in range(crowd)]
        tries = [
            threads.submit(pupil.submit, "/accounts/login/", username=name, password=PASSWORD)
            for pupil in pupils
        ]
        for refused in islice(as_completed(tries), WAITERS):
            assert "A lot of people are logging in just now." in text(refused.result())

        player = person(site)
        player.start(code := player.open_room())
        player.connect(code).claim_any()
