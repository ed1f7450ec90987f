"""Lines two requests up on PostgreSQL, each with a thread and a connection of its own."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import connection, transaction

from accounts.refusals import Refused
from tests.support.waiting import PATIENCE_SECONDS, wait_until

DONE = "done"


def at_its_commit(sql):
    return False


def before_it_locks_users(sql):
    return re.match(r'UPDATE "accounts_user"|SELECT .* FROM "accounts_user" .* UPDATE$', sql)


def meet(first, second, stop=at_its_commit):
    """Stop `first` before the statement that `stop` picks, or else before its commit.

    It goes on once `second` has finished or is waiting for it. Returns what became of each: DONE,
    or a refusal's code.
    """
    stopped, go_on = Event(), Event()

    def pause():
        stopped.set()
        assert go_on.wait(PATIENCE_SECONDS)

    def watch(execute, sql, *rest):
        if not stopped.is_set() and stop(sql):
            pause()
        return execute(sql, *rest)

    def interrupted():
        with connection.execute_wrapper(watch), transaction.atomic():
            first()
            pause()

    with ThreadPoolExecutor(2) as threads:
        try:
            one = threads.submit(_outcome, interrupted)
            wait_until(lambda: stopped.is_set() or one.done(), "the first request to stop")
            other = threads.submit(_outcome, second)
            wait_until(lambda: other.done() or _is_anyone_waiting(), "the second to end or wait")
        finally:
            go_on.set()
    return one.result(), other.result()


def _outcome(request):
    try:
        request()
    except Refused as refusal:
        return refusal.code
    finally:
        connection.close()
    return DONE


def _is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()
