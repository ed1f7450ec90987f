from contextlib import ExitStack

import psycopg
import pytest

from tests.support.live_fixtures import running_or_skip
from tests.support.proxies import PgBouncer
from tests.support.services import new_database
from tests.system.test_serve import assert_fails_in_one_line, manage

pytestmark = pytest.mark.once


def pooler(postgres, **options):
    database = new_database(postgres.url).rpartition("/")[2]
    return running_or_skip(PgBouncer(postgres, database, **options))


@pytest.mark.parametrize("round_robin", [False, True])
def test_pgbouncer_in_transaction_mode_is_refused_at_the_start(tmp_path, postgres, round_robin):
    with pooler(postgres, round_robin=round_robin) as bouncer:
        url = bouncer.url("transaction")
        # A pooler that has been in use has several servers to choose from.
        with ExitStack() as clients:
            for _ in range(3):
                clients.enter_context(psycopg.connect(url)).execute("SELECT 1")
        result = manage(tmp_path, "serve", "--port", "0", DATABASE_URL=url)
    assert_fails_in_one_line(result, "Use session mode")


def test_pgbouncer_in_session_mode_serves_a_game(make_site, postgres, person):
    with pooler(postgres) as bouncer, make_site(DATABASE_URL=bouncer.url("session")) as site:
        host = person(site)
        code = host.open_room()
        host.start(code)
        host.connect(code).claim_any()
