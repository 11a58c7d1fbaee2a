"""Accepting a review, and undoing an acceptance."""

from collections import Counter
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered, table_of
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.review import ledger
from lexstore.review.apply import apply_accepted
from lexstore.review.decisions import SYNSET_COLUMNS, decide
from lexstore.review.plan import Change, plan
from lexstore.tabular.reader import InputTable

CHANGES = pa.schema(
    dict.fromkeys(
        ["sense_id", "term", "form", "pos", "change", "operation", "target_id", "synset_id"],
        pa.string(),
    )
)
DESCRIBED = """
    with known as (
        select distinct form, synset_id, true as is_known
        from senses semi join changes using (form, synset_id)
        where origin <> 'accepted'
    )
    select
        ?::integer as acceptance_id, sense_id, term, changes.pos,
        if(change = 'added' and is_known, 'known', change) as change,
        operation, target_id, target.name as target, synset_id, own.name as synset
    from changes
    left join known using (form, synset_id)
    left join synsets as target on target.id = target_id
    left join synsets as own on own.id = synset_id
    order by place
"""
ACCEPTANCES = """
    select
        acceptance_id, source, accepted_at,
        count(*) filter (operation = 'attach') as attached,
        count(*) filter (operation = 'merge') as merged,
        count(*) filter (operation = 'withdraw') as withdrawn
    from acceptances
    join acceptance_entries using (acceptance_id)
    group by all
    order by acceptance_id
"""


def accept(
    db: Database, review: InputTable, min_confidence: float | None, all_rows: bool
) -> pa.Table:
    """Change the wordnet as a review asks, or not at all, and say what became of each row."""
    if len(review) and not review.given & {"accept", "parent", "same_as", *SYNSET_COLUMNS}:
        raise LexstoreError(
            f"{review.name} gives its terms no place. Add a column parent, or accept the sheet "
            "that `lexstore place --file` writes."
        )
    decisions = decide(db.read(), review, min_confidence, all_rows)
    if not decisions and min_confidence is None and not all_rows:
        raise LexstoreError(
            f"No row of {review.name} is marked or corrected. Write yes in the column accept, or "
            "take the unmarked rows with --min-confidence X or --all."
        )
    before = ledger.standing(db.read())
    changes = plan(db.read(), review, decisions, before)
    acceptance_id = None
    if _entries(changes):
        with db.write() as connection:
            if (now := ledger.standing(connection)) != before:
                changes = plan(connection, review, decisions, now)
            if entries := _entries(changes):
                acceptance_id = ledger.record(connection, review.name, entries)
                apply_accepted(connection, ledger.after(now, entries))
    rows = _described(db.read(), acceptance_id, changes)
    note(_summary(acceptance_id, rows, len(review)))
    return rows


def undo(db: Database, acceptance_id: int | None, all_of_them: bool) -> list[int]:
    """Strike acceptances from the record, as if they had never been made."""
    with db.write() as connection:
        made = [row[0] for row in connection.execute(ACCEPTANCES).fetchall()]
        if not made:
            raise LexstoreError("Nothing has been accepted, so there is nothing to undo.")
        if acceptance_id not in (None, *made):
            raise LexstoreError(
                f"There is no acceptance {acceptance_id}. `lexstore acceptances` lists them."
            )
        undone = made if all_of_them else [acceptance_id or made[-1]]
        for table in ("acceptances", "acceptance_entries"):
            connection.execute(
                f"delete from {table} where list_contains(?, acceptance_id)", [undone]
            )
        remaining = ledger.standing(connection)
        _check_remainder(connection, remaining, undone[0])
        apply_accepted(connection, remaining)
    return undone


def acceptances(db: Database) -> pa.Table:
    return db.read().sql(ACCEPTANCES).to_arrow_table()


def _entries(changes: Sequence[Change]) -> list[ledger.Entry]:
    return [change.entry for change in changes if change.kind != "unchanged"]


def _check_remainder(
    connection: DuckDBPyConnection, remaining: ledger.Standing, undone: int
) -> None:
    faults = [
        f"{orphan.term} would lose the synset that it was accepted at"
        for orphan in ledger.orphans(remaining, ledger.original_ids(connection))
    ]
    faults += [
        f"there would be a cycle, {ledger.describe_cycle([entry.term for entry in ring])}"
        for ring in ledger.cycles(remaining)
    ]
    if faults:
        raise LexstoreError(
            f"Acceptance {undone} cannot be undone alone: {faults[0]}. Undo the later ones first."
        )


def _described(
    connection: DuckDBPyConnection, acceptance_id: int | None, changes: Sequence[Change]
) -> pa.Table:
    rows = [
        (e.sense_id, e.term, e.form, e.pos, kind, e.operation, e.target_id, e.synset_id)
        for e, kind in changes
    ]
    table = numbered(table_of(rows, CHANGES), "place")
    return Queries(connection).table(DESCRIBED, acceptance_id, changes=table)


def _summary(acceptance_id: int | None, rows: pa.Table, row_count: int) -> str:
    counts = Counter(rows["change"].to_pylist())
    counts["left out"] = row_count - len(rows)
    wording = {"known": "already in the wordnet", "unchanged": "accepted before"}
    tally = ", ".join(f"{n:,} {wording.get(kind, kind)}" for kind, n in counts.items() if n)
    if acceptance_id is None:
        return f"Nothing changed: {tally or 'there are no rows'}."
    return f"Acceptance {acceptance_id}: {tally}. `lexstore undo {acceptance_id}` takes it back."
