"""`rows.atomic` holds writes back, and must still behave as `transaction.atomic` does."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import Error, IntegrityError, connection, transaction

from accounts.models import User
from games.models import rows

pytestmark = pytest.mark.django_db(transaction=True)


def rename(user, name):
    user.username = name
    rows.update(user, "username")


def committed_names():
    """As another connection sees them."""

    def read():
        try:
            return sorted(User.objects.values_list("username", flat=True))
        finally:
            connection.close()

    with ThreadPoolExecutor() as other:
        return other.submit(read).result()


def test_writes_are_seen_inside_at_once_and_outside_by_the_time_of_the_hooks(ada):
    seen_by_hook = []
    with rows.atomic():
        transaction.on_commit(lambda: seen_by_hook.extend(committed_names()))
        rename(ada, "First")
        assert User.objects.get().username == "First"
        rename(ada, "Second")
        assert rows.select(User, id=ada.pk)[0].username == "Second"
        rename(ada, "Third")
        assert committed_names() == ["Ada"]
    assert seen_by_hook == ["Third"]


@pytest.mark.parametrize("read_back", [False, True])
def test_an_error_undoes_writes_whether_or_not_they_were_sent(ada, read_back):
    with suppress(ZeroDivisionError), rows.atomic():
        rename(ada, "Lost")
        if read_back:
            rows.select(User, id=ada.pk)
        raise ZeroDivisionError
    assert User.objects.get().username == "Ada"


def test_a_write_that_the_database_refuses_undoes_the_rest_and_runs_no_hook(ada, ben):
    hooks = []

    def clash():
        with rows.atomic():
            transaction.on_commit(lambda: hooks.append("ran"))
            rename(ada, "Taken")
            rename(ben, "Taken")

    with pytest.raises(IntegrityError):
        clash()
    assert (committed_names(), hooks) == (["Ada", "Ben"], [])

    with rows.atomic():
        rename(ada, "Fine")
    assert committed_names() == ["Ben", "Fine"]


@pytest.mark.parametrize("outer", [rows.atomic, transaction.atomic])
@pytest.mark.parametrize("inner", [rows.atomic, transaction.atomic])
def test_an_inner_block_is_undone_alone(ada, ben, outer, inner):
    with outer():
        rename(ada, "Kept")
        with suppress(ZeroDivisionError), inner():
            rename(ben, "Lost")
            raise ZeroDivisionError
    assert committed_names() == ["Ben", "Kept"]


def test_text_that_looks_like_sql_stays_text(ada):
    with rows.atomic():
        rename(ada, "'); COMMIT; -- %s $1 \\")
    assert committed_names() == ["'); COMMIT; -- %s $1 \\"]


def test_a_swallowed_error_loses_no_held_write(ada, ben):
    with rows.atomic():
        rename(ada, "First")
        with suppress(Error):
            rows.select(User, username="\0")  # psycopg refuses this before it sends anything.
        rename(ben, "Second")
    assert committed_names() == ["First", "Second"]


def test_a_transaction_that_is_marked_for_rollback_is_not_committed(ada):
    with suppress(Error), rows.atomic():
        rename(ada, "Lost")
        transaction.set_rollback(True)
    assert committed_names() == ["Ada"]
