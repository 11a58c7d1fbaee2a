"""Carrying out decisions in one transaction, and saying what became of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.changes import hash_of
from lexstore.db.database import Database
from lexstore.db.queries import is_among, table_of
from lexstore.errors import LexstoreError
from lexstore.garbage_collection import rare_collections
from lexstore.history.sql_edits import log_edits, log_edits_if_any
from lexstore.progress import note, warn
from lexstore.review.acceptances import record
from lexstore.review.decision import Decision
from lexstore.review.plan import Plan, plan
from lexstore.review.sheets import Unmarked, read_decisions
from lexstore.review.steps import has_unsaved_rejections, save_rejections
from lexstore.tabular.reader import InputTable

# Every accept, undo, ingest or edit in SQL changes these, so a stale plan shows in their hash.
PLANNED_ON = ("acceptances", "(select ingested_hash, accepted_hash from store_state)")
WARNINGS_SHOWN = 10
TEXT_COLUMNS = "sense_id term pos change operation target_id target synset_id synset"
RESULT = pa.schema({"acceptance_id": pa.int32()} | dict.fromkeys(TEXT_COLUMNS.split(), pa.string()))
WORDING = {"known": "there already", "unchanged": "accepted before"}


@dataclass(frozen=True)
class Applied:
    """`acceptance_id` is None if nothing changed. `rows` says what became of each decision."""

    acceptance_id: int | None
    rows: pa.Table


@rare_collections()
def accept(db: Database, sheet: InputTable, unmarked: Unmarked) -> pa.Table:
    decisions = read_decisions(db.read(), sheet, unmarked)
    if not decisions and unmarked == Unmarked():
        raise LexstoreError(
            f"No row of {sheet.name} is marked or corrected. Write yes in the column accept, or "
            "take the unmarked rows with `min_confidence=X` or `all=True`."
        )
    applied = apply_decisions(db, decisions, sheet.name)
    note(_summary(applied, len(sheet)))
    return applied.rows


def preview(db: Database, decisions: Sequence[Decision]) -> Plan:
    """What `apply_decisions` would do."""
    log_edits_if_any(db)
    return plan(db.read(), decisions)


def apply_decisions(db: Database, decisions: Sequence[Decision], source: str) -> Applied:
    # Plan on a read-only connection, so that faulty or idle decisions leave the file untouched.
    state = hash_of(db.read(), PLANNED_ON)
    planned = preview(db, decisions)
    if planned.is_empty and not has_unsaved_rejections(db.read(), decisions):
        applied = Applied(None, _described(db.read(), planned, None))
    else:
        with db.write() as connection:
            log_edits(connection)
            if hash_of(connection, PLANNED_ON) != state:
                planned = plan(connection, decisions)
            save_rejections(connection, decisions)
            acceptance_id = None if planned.is_empty else record(connection, source, planned)
            applied = Applied(acceptance_id, _described(connection, planned, acceptance_id))
    for warning in planned.warnings[:WARNINGS_SHOWN]:
        warn(warning)
    if more := len(planned.warnings[WARNINGS_SHOWN:]):
        warn(f"… and {more:,} more such rows.")
    return applied


def _described(connection: DuckDBPyConnection, planned: Plan, acceptance: int | None) -> pa.Table:
    ids = {id for each in planned.outcomes for id in (each.synset_id, *each.targets[:1])}
    query = f"select id, name from synsets where {is_among('id', ids)}"
    names = dict(connection.execute(query).fetchall())
    rows = []
    for decision, change, term, pos, operation, targets, synset_id in planned.outcomes:
        target_id = targets[0] if targets else None
        row = acceptance, decision.keys.sense_id, term, pos, change, operation
        rows.append((*row, target_id, names.get(target_id), synset_id, names.get(synset_id)))
    return table_of(rows, RESULT)


def _summary(applied: Applied, row_count: int) -> str:
    counts = Counter(applied.rows["change"].to_pylist())
    counts["left out"] = row_count - len(applied.rows)
    tally = ", ".join(f"{n:,} {WORDING.get(kind, kind)}" for kind, n in counts.items() if n)
    if (number := applied.acceptance_id) is None:
        return f"Nothing changed: {tally or 'there are no rows'}."
    return f"Acceptance {number}: {tally}. `Store.undo({number})` takes it back."
