"""Accepting a review, and undoing an acceptance."""

from collections import Counter

import pyarrow as pa
from duckdb import ConstraintException, DuckDBPyConnection

from lexstore.db.changes import hash_of
from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered, table_of
from lexstore.errors import LexstoreError
from lexstore.progress import note, warn
from lexstore.review import history
from lexstore.review.apply import DetachedError, changing_senses, describe_cycle
from lexstore.review.columns import ANSWER_COLUMNS
from lexstore.review.decisions import SYNSET_COLUMNS, decide
from lexstore.review.plan import Plan
from lexstore.tabular.grid import is_filled
from lexstore.tabular.kinds import DETAILS
from lexstore.tabular.layout import choice
from lexstore.tabular.names import name_key
from lexstore.tabular.reader import InputTable

CHANGES = pa.schema(
    dict.fromkeys(
        ["sense_id", "term", "pos", "change", "operation", "target_id", "synset_id"], pa.string()
    )
)
DESCRIBED = """
    select
        ?::integer as acceptance_id, sense_id, term, changes.pos, change,
        operation, target_id, target.name as target, synset_id, own.name as synset
    from changes
    left join synsets as target on target.id = target_id
    left join synsets as own on own.id = synset_id
    order by item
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
            "that `Store.place_batch()` gives."
        )
    _warn_of_unused_columns(review)
    rows = decide(db.read(), review, min_confidence, all_rows)
    if not rows and min_confidence is None and not all_rows:
        raise LexstoreError(
            f"No row of {review.name} is marked or corrected. Write yes in the column accept, or "
            "take the unmarked rows with `min_confidence=X` or `all=True`."
        )
    # Planning on a reader leaves the file untouched if the review is faulty or changes nothing.
    planned_on = _state(db.read())
    plan = Plan(db.read(), review, rows)
    if not plan.new_entries():
        acceptance_id, changes = None, _described(db.read(), plan, None)
    else:
        with db.write() as connection:
            if _state(connection) != planned_on:
                plan = Plan(connection, review, rows)
            acceptance_id = _carry_out(connection, plan, review.name)
            changes = _described(connection, plan, acceptance_id)
    note(_summary(acceptance_id, changes, len(review)))
    return changes


def undo(db: Database, acceptance_id: int | None, all_of_them: bool) -> list[int]:
    """Remove acceptances from the history, as if they had never been made."""
    with db.write() as connection:
        made = Queries(connection).column("select acceptance_id from acceptances order by all")
        if not made:
            raise LexstoreError("Nothing has been accepted, so there is nothing to undo.")
        if acceptance_id not in (None, *made):
            raise LexstoreError(
                f"There is no acceptance {acceptance_id}. `Store.acceptances()` lists them."
            )
        undone = made if all_of_them else [int(acceptance_id or made[-1])]
        chosen = f"where acceptance_id between {undone[0]} and {undone[-1]}"
        try:
            with changing_senses(connection, f"select serial from acceptance_entries {chosen}"):
                connection.execute(f"delete from acceptance_entries {chosen}")
                connection.execute(f"delete from acceptances {chosen}")
        except DetachedError as error:
            fault = f"{error.senses[0].term} would lose the synset that it was accepted at"
            if error.lost_id is None:
                fault = f"there would be {describe_cycle([sense.term for sense in error.senses])}"
            raise _not_alone(undone[0], fault) from None
        except ConstraintException as error:
            if "foreign key" in str(error):
                raise
            raise _not_alone(undone[0], "two synsets would have one id") from None
    return undone


def _not_alone(acceptance_id: int, fault: str) -> LexstoreError:
    return LexstoreError(
        f"Acceptance {acceptance_id} cannot be undone alone: {fault}. Undo the later ones first."
    )


def acceptances(db: Database) -> pa.Table:
    return db.read().sql(ACCEPTANCES).to_arrow_table()


def _warn_of_unused_columns(review: InputTable) -> None:
    """The extras hold a copy of each detail's column, under the user's name for it and ours."""
    columns = {name: review.extras[name].combine_chunks() for name in review.extras.column_names}
    details = {field.name for field in DETAILS}
    copies = [cells for name, cells in columns.items() if name_key(name) in details]
    from_place = (*ANSWER_COLUMNS, "input_relation") if review.given & {*SYNSET_COLUMNS} else ()
    unused = [
        repr(name)
        for name, cells in columns.items()
        if name not in from_place and cells not in copies and is_filled(cells).any()
    ]
    if unused:
        warn(
            f"{review.name}: accept does not use the column{'s' if unused[1:] else ''} "
            f"{', '.join(unused)}. If one holds what it keeps, say so, as in "
            f"{choice('synonyms', 'NAME')}."
        )


def _state(connection: DuckDBPyConnection) -> str:
    """A text that changes if another writer accepts, undoes or ingests."""
    return hash_of(connection, ["acceptances", "wordnet"])


def _carry_out(connection: DuckDBPyConnection, plan: Plan, source: str) -> int | None:
    if not (senses := plan.new_entries()):
        return None
    try:
        with changing_senses(connection, {"serial": [sense.serial for sense in senses]}):
            return history.record(connection, source, senses)
    except DetachedError as error:
        raise plan.explain(error) from None


def _described(connection: DuckDBPyConnection, plan: Plan, acceptance_id: int | None) -> pa.Table:
    rows = [
        (s.sense_id, s.term, s.pos, plan.changes[number], s.operation, s.target_id, s.synset_id)
        for number, s in sorted(plan.senses.items())
    ]
    changes = numbered(table_of(rows, CHANGES))
    return Queries(connection).table(DESCRIBED, acceptance_id, changes=changes)


def _summary(acceptance_id: int | None, rows: pa.Table, row_count: int) -> str:
    counts = Counter(rows["change"].to_pylist())
    counts["left out"] = row_count - len(rows)
    wording = {"known": "already in the wordnet", "unchanged": "accepted before"}
    tally = ", ".join(f"{n:,} {wording.get(kind, kind)}" for kind, n in counts.items() if n)
    if acceptance_id is None:
        return f"Nothing changed: {tally or 'there are no rows'}."
    return f"Acceptance {acceptance_id}: {tally}. `Store.undo({acceptance_id})` takes it back."
