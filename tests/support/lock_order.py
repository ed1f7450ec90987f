"""Watches the rows that each transaction locks on PostgreSQL, and notes any taken out of order.

The order is: rooms by id, then users by id, then the rest. What belongs to a locked room may be
written at any time, since nobody else can be holding it. UPDATE and DELETE lock rows too.
"""

import re
from contextlib import contextmanager

from django.db import connection

ROOMS, USERS, THE_REST = range(3)
RANKS = {"games_room": ROOMS, "accounts_user": USERS}
STATEMENT = re.compile(
    r'\s*(?:(INSERT) INTO|(UPDATE|DELETE)(?: FROM)?|SELECT .*? FROM) "?(\w+)', re.DOTALL
)
LOCKING = re.compile(r" FOR (NO KEY UPDATE|UPDATE|SHARE|KEY SHARE)\b")
ROOM_OF = {
    "game_id": "SELECT room_id FROM games_game WHERE id = %s",
    "participant_id": """
        SELECT room_id FROM games_game g JOIN games_participant p ON p.game_id = g.id
        WHERE p.id = %s
    """,
}


class LockWatcher:
    """One of Django's execute wrappers. Its own queries go past Django, and so aren't counted."""

    def __init__(self):
        self.faults = []
        self.held = set()
        self.latest = None
        self.depth_of_test = len(connection.atomic_blocks)

    def __call__(self, execute, sql, params, many, context):
        if len(connection.atomic_blocks) == self.depth_of_test:  # Between transactions.
            self.held, self.latest = set(), None
            return execute(sql, params, many, context)
        match = STATEMENT.match(sql)
        # Those that skip locked rows never wait. A claim's batch writes only to its own room.
        if match is None or "SKIP LOCKED" in sql or "; " in sql or many:
            return execute(sql, params, many, context)
        is_insert, is_write, table = match.groups()
        result = execute(f"{sql} RETURNING *" if is_write else sql, params, many, context)
        cursor = context["cursor"].cursor
        if is_insert and table in RANKS:  # Nobody else can see it yet.
            self.held |= {(table, row["id"]) for row in _rows(cursor)}
        elif is_write or LOCKING.search(sql):
            for row in _rows(cursor):
                self._note(table, row, sql)
        return result

    def _note(self, table, row, sql):
        if table not in RANKS:
            if ("games_room", _room_of(row)) not in self.held:
                self.latest = THE_REST, 0, f"a row of {table}"
            return
        pk = row["id"] if "id" in row else row["pk"]
        if (table, pk) not in self.held:
            self.held.add((table, pk))
            lock = RANKS[table], pk, f"{table} {pk}"
            if self.latest and lock < self.latest:
                self.faults.append(f"Locked {lock[2]} after {self.latest[2]}, in: {sql}")
            self.latest = max(lock, self.latest or lock)


def _rows(cursor):
    """Leaves them there for Django to read."""
    if not (cursor.description and cursor.rowcount):
        return []
    names = [column.name for column in cursor.description]
    rows = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    cursor.scroll(0, mode="absolute")
    return rows


def _room_of(row):
    for column, sql in ROOM_OF.items():
        if row.get(column):
            found = connection.connection.execute(sql, [row[column]]).fetchone()
            return found and found[0]
    return row.get("room_id")


@contextmanager
def watching_locks():
    """Gives the list of faults."""
    watcher = LockWatcher()
    with connection.execute_wrapper(watcher):
        yield watcher.faults
