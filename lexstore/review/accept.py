"""Accepting a review: writing what it changes, and saying what became of each row."""

from collections import Counter
from graphlib import CycleError

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import hash_of
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.review.fields import check_columns
from lexstore.review.history import LostTargetError, current_entries, record
from lexstore.review.plan import blame_cycle, plan, refusal
from lexstore.review.rows import HistoryEntry, Row
from lexstore.tabular.reader import InputTable

# These tables change with every accept, undo or ingest, so their hash shows if a plan is stale.
PLANNED_ON = ("acceptances", "wordnet")
SHOWN = ("sense_id", "term", "pos", "change", "operation", "target_id", "synset_id")
DESCRIBED = """
    select
        ?::integer as acceptance_id, sense_id, term, changes.pos, change,
        operation, target_id, target.name as target, synset_id, own.name as synset
    from changes
    left join synsets as target on target.id = target_id
    left join synsets as own on own.id = synset_id
    order by changes.rowid
"""


def accept(
    db: Database, review: InputTable, min_confidence: float | None, all_rows: bool
) -> pa.Table:
    """Apply a review to the wordnet in one transaction, and return what happened to each row."""
    check_columns(review)
    # Plan on a read-only connection, so that a faulty or no-op review leaves the file untouched.
    state = hash_of(db.read(), PLANNED_ON)
    rows = plan(db.read(), review, min_confidence, all_rows)
    if not rows and min_confidence is None and not all_rows:
        raise LexstoreError(
            f"No row of {review.name} is marked or corrected. Write yes in the column accept, or "
            "take the unmarked rows with `min_confidence=X` or `all=True`."
        )
    if not _changed(rows):
        acceptance_id, changes = None, _described(db.read(), rows, None)
    else:
        with db.write() as connection:
            if hash_of(connection, PLANNED_ON) != state:
                rows = plan(connection, review, min_confidence, all_rows)
            acceptance_id = _write(connection, review, rows) if _changed(rows) else None
            changes = _described(connection, rows, acceptance_id)
    note(_summary(acceptance_id, changes, len(review)))
    return changes


def _changed(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.change not in (None, "unchanged")]


def _write(connection: DuckDBPyConnection, review: InputTable, rows: list[Row]) -> int:
    """Record the changes. If they would make a cycle or remove a synset in use, name the row."""
    changed = _changed(rows)
    entries = {entry.serial: entry for entry in [*_follow_new_ids(connection, rows), *changed]}
    try:
        return record(connection, review.name, list(entries.values()))
    except CycleError as error:
        blame_cycle(changed, error)
    except LostTargetError as error:
        for row in changed:
            if row.before and row.own_synset_id == error.synset_id:
                row.fault = (
                    f"{row.before.term} would no longer be a synset, but {error.term} is "
                    f"accepted there. Move or withdraw {error.term} too."
                )
    raise refusal(review, changed)


def _follow_new_ids(connection: DuckDBPyConnection, rows: list[Row]) -> list[HistoryEntry]:
    """When a synset's id is edited, point the senses that are placed at it to the new id.

    Return the previously accepted senses that this changes.
    """
    new_ids = {
        row.before.synset_id: row.synset_id
        for row in _changed(rows)
        if row.before
        and (row.operation, row.pos) == ("attach", row.before.pos)
        and row.own_synset_id not in (None, row.synset_id)
    }
    if not new_ids:
        return []
    followers = [entry for entry in current_entries(connection) if new_ids.keys() & entry.targets]
    for entry in [*followers, *rows]:
        entry.targets = [new_ids.get(id, id) for id in entry.targets]
        if entry.operation == "merge":
            entry.synset_id = new_ids.get(entry.synset_id, entry.synset_id)
    return followers


def _described(
    connection: DuckDBPyConnection, rows: list[Row], acceptance_id: int | None
) -> pa.Table:
    changes = {name: [getattr(row, name) for row in rows if row.change] for name in SHOWN}
    return Queries(connection).table(DESCRIBED, acceptance_id, changes=changes)


def _summary(acceptance_id: int | None, changes: pa.Table, row_count: int) -> str:
    counts = Counter(changes["change"].to_pylist())
    counts["left out"] = row_count - len(changes)
    wording = {"known": "already in the wordnet", "unchanged": "accepted before"}
    tally = ", ".join(f"{n:,} {wording.get(kind, kind)}" for kind, n in counts.items() if n)
    if acceptance_id is None:
        return f"Nothing changed: {tally or 'there are no rows'}."
    return f"Acceptance {acceptance_id}: {tally}. `Store.undo({acceptance_id})` takes it back."
