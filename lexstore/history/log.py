"""Reading and writing the log of changes."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from datetime import UTC, datetime
from operator import attrgetter

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, insert, is_among, table_of
from lexstore.history.change import Change, Status

FIELDS = [field.name for field in fields(Change)]
TYPES = {
    "old_parents": pa.list_(pa.string()),
    "new_parents": pa.list_(pa.string()),
    "change_id": pa.int32(),
    "acceptance_id": pa.int32(),
    "changed_at": pa.timestamp("us"),
}
SCHEMA = pa.schema({name: TYPES.get(name, pa.string()) for name in FIELDS})


def read_log(connection: DuckDBPyConnection, condition: str = "true") -> list[Change]:
    """The changes for which an SQL condition holds, oldest first."""
    query = f"select {', '.join(FIELDS)} from change_log where {condition} order by change_id"
    return [Change(*row) for row in connection.execute(query).fetchall()]


def applied_changes(
    connection: DuckDBPyConnection, ids: Collection[str] | None = None
) -> list[Change]:
    """The changes that now lie on top of the release: all, or those of these concepts."""
    return read_log(connection, f"status = 'applied' and {is_among('synset_id', ids)}")


def append(
    connection: DuckDBPyConnection, changes: Sequence[Change], acceptance_id: int | None
) -> None:
    (last_id,) = Queries(connection).column("select ifnull(max(change_id), 0) from change_log")
    now = datetime.now(UTC).replace(tzinfo=None)
    numbered = [
        replace(change, change_id=number, acceptance_id=acceptance_id, changed_at=now)
        for number, change in enumerate(changes, start=last_id + 1)
    ]
    _supersede_waiting(connection, changes)
    _insert(connection, numbered)


def replace_log(connection: DuckDBPyConnection, changes: Sequence[Change]) -> None:
    connection.execute("delete from change_log")
    _insert(connection, changes)


def _insert(connection: DuckDBPyConnection, changes: Sequence[Change]) -> None:
    insert(connection, "change_log", table_of(map(attrgetter(*FIELDS), changes), SCHEMA))


def resume_waiting(connection: DuckDBPyConnection, ids: Collection[str]) -> None:
    """Let these concepts' changes wait again, if what superseded them has left the log."""
    changes = read_log(connection, is_among("synset_id", ids))
    # One without a reason never waited: it records that the user gave another up.
    resumed = [
        change
        for number, change in enumerate(changes)
        if change.status == "superseded" and change.reason
        if not _superseded([change], changes[number + 1 :])
    ]
    _set_status(connection, resumed, "waiting")


def _supersede_waiting(connection: DuckDBPyConnection, changes: Sequence[Change]) -> None:
    if waiting := read_log(connection, "status = 'waiting'"):
        _set_status(connection, _superseded(waiting, changes), "superseded")


def _superseded(waiting: Sequence[Change], later: Sequence[Change]) -> list[Change]:
    """A waiting change stops waiting once the user has decided the same matter again."""
    decided = {(change.synset_id, change.subject) for change in later}
    begun_anew = {change.synset_id for change in later if change.kind in ("add", "withdraw")}
    retired = {change.synset_id for change in later if change.is_retirement}
    return [
        change
        for change in waiting
        if (change.synset_id, change.subject) in decided
        or change.synset_id in begun_anew
        or (change.kind == "withdraw" and change.synset_id in retired)
    ]


def _set_status(connection: DuckDBPyConnection, changes: Sequence[Change], status: Status) -> None:
    if changes:
        connection.execute(
            "update change_log set status = ? where list_contains(?::integer[], change_id)",
            [status, [change.change_id for change in changes]],
        )
