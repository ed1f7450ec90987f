"""Reads and writes rows with SQL that is built once, for the paths that every game takes.

The ORM builds each query afresh, which costs three times as much as the rest of a claim. These
take and return ordinary model instances, but know no lookups, and send no signals.
"""

from games.models.rows.reads import select
from games.models.rows.statements import atomic
from games.models.rows.writes import append, insert, update

__all__ = ["append", "atomic", "insert", "select", "update"]
