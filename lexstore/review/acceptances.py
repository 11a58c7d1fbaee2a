"""Acceptances: each use of `accept` or `edit` that changed something, and undoing them."""

from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.history import log
from lexstore.history.change import Change, apply, starts_from
from lexstore.history.records import released_concepts
from lexstore.history.sql_edits import log_edits
from lexstore.history.structure import describe_cycle, find_faults, labels_of
from lexstore.history.tables import update_tables
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.review.entries import save_entries
from lexstore.review.plan import Plan

NEW_ACCEPTANCE = """
    insert into acceptances
    select coalesce(max(acceptance_id), 0) + 1, {source}, now() at time zone 'UTC' from acceptances
    returning acceptance_id
"""
ACCEPTANCES = """
    with senses as (
        select
            acceptance_id,
            count(*) filter (operation = 'attach') as attached,
            count(*) filter (operation = 'merge') as merged,
            count(*) filter (operation = 'withdraw') as withdrawn
        from acceptance_entries group by all
    ),
    logged as (
        select
            acceptance_id,
            count(*) as changes,
            count(*) filter (status = 'published') as published,
            count(*) filter (status = 'waiting') as waiting
        from change_log group by all
    )
    select
        acceptance_id, source, accepted_at,
        ifnull(columns(* exclude (acceptance_id, source, accepted_at)), 0)
    from acceptances left join senses using (acceptance_id) left join logged using (acceptance_id)
    order by acceptance_id
"""
# An entry states its sense whole, so a later one would still claim what the undone one brought.
DECIDED_AGAIN = """
    with undone (serial, undone_id) as (
        select serial, acceptance_id from acceptance_entries where {chosen}
    )
    select term, acceptance_id from acceptance_entries join undone using (serial)
    where acceptance_id > undone_id and not ({chosen})
    order by acceptance_id desc
"""
# What a release has published stays, and so do the entries that tell its rows.
FORGET = """
    delete from change_log where {chosen} and status <> 'published';
    delete from acceptance_entries
    where {chosen} and (acceptance_id, synset_id) not in (
        select (acceptance_id, synset_id) from change_log where acceptance_id is not null
    );
    delete from acceptances
    where {chosen} and acceptance_id not in (
        select acceptance_id from change_log where acceptance_id is not null
    )
"""


def acceptances(db: Database) -> pa.Table:
    return db.read().sql(ACCEPTANCES).to_arrow_table()


def record(connection: DuckDBPyConnection, source: str, plan: Plan) -> int:
    """Carry out a plan as a new acceptance, and return its number."""
    (acceptance_id,) = Queries(connection).column(NEW_ACCEPTANCE.format(source=literal(source)))
    if plan.entries:
        save_entries(connection, plan.entries, acceptance_id)
    if plan.changes:
        log.append(connection, plan.changes, acceptance_id)
        update_tables(connection, plan.changes)
    return int(acceptance_id)


def undo(db: Database, acceptance_id: int | None, all_of_them: bool) -> list[int]:
    """Take acceptances out of the log, as if they had never been made. Return their numbers."""
    with db.write() as connection:
        log_edits(connection)
        undone = _chosen(connection, acceptance_id, all_of_them)
        if fault := _take_back(connection, f"acceptance_id between {undone[0]} and {undone[-1]}"):
            what = "The acceptances" if all_of_them else f"Acceptance {undone[0]}"
            raise LexstoreError(f"{what} cannot be undone alone: {fault}")
        return undone


def undo_everything(db: Database) -> None:
    """Go back to the release. Unlike `undo`, this takes back a taxonomy's edits made in SQL too."""
    with db.write() as connection:
        log_edits(connection)
        _take_back(connection, "true")


def _chosen(connection: DuckDBPyConnection, wanted: int | None, all_of_them: bool) -> list[int]:
    made = {row["acceptance_id"]: row for row in Queries(connection).table(ACCEPTANCES).to_pylist()}
    unpublished = [id for id, row in made.items() if not 0 < row["published"] == row["changes"]]
    if wanted is not None and wanted not in made:
        raise LexstoreError(f"There is no acceptance {wanted}. `Store.acceptances()` lists them.")
    if wanted is not None and wanted not in unpublished:
        raise LexstoreError(
            f"The release has all of acceptance {wanted}, so it cannot be undone. Change its "
            "concepts with `Store.edit()`."
        )
    if not unpublished:
        reason = "The release has all that was accepted" if made else "Nothing has been accepted"
        raise LexstoreError(f"{reason}, so there is nothing to undo.")
    return unpublished if all_of_them else [wanted or unpublished[-1]]


def _take_back(connection: DuckDBPyConnection, chosen: str) -> str | None:
    """Remove the chosen changes, or return why the others would not hold without them."""
    if decided_again := Queries(connection).rows(DECIDED_AGAIN.format(chosen=chosen)):
        term, later_id = decided_again[0]
        return f"a later acceptance has changed {term} again. {_remedy(later_id)}"
    forgotten = log.read_log(connection, f"{chosen} and status <> 'published'")
    connection.execute(FORGET.format(chosen=chosen))
    log.resume_waiting(connection, {change.synset_id for change in forgotten})
    removed = [change for change in forgotten if change.status == "applied"]
    if removed and (fault := _fault_without(connection, removed)):
        return fault
    if removed:
        update_tables(connection, removed)
    return None


def _fault_without(connection: DuckDBPyConnection, removed: Sequence[Change]) -> str | None:
    """What would be wrong with the changes that stay in the log."""
    ids = {change.synset_id for change in removed}
    subjects = {(change.synset_id, change.subject) for change in removed}
    concepts: dict[str, Concept | None] = dict.fromkeys(ids) | released_concepts(connection, ids)
    for change in log.applied_changes(connection, ids):
        concept = concepts[change.synset_id]
        if change.kind == "add" and concept:
            clash = f"two synsets would have one id, since {change.new_value} was added"
            return f"{clash}. {_remedy(change.acceptance_id)}"
        is_same_subject = (change.synset_id, change.subject) in subjects
        has_lost_its_start = concept and is_same_subject and not starts_from(change, concept)
        if has_lost_its_start or (change.kind != "add" and concept is None):
            (label,) = labels_of(connection, [change.synset_id], {})
            remedy = _remedy(change.acceptance_id)
            return f"a later change to {label} ({change.kind}) rests on it. {remedy}"
        concepts[change.synset_id] = apply(change, concept)

    rewired = {change.synset_id for change in removed if change.kind != "add"}
    for fault in find_faults(connection, concepts, rewired):
        labels = labels_of(connection, fault.ids, concepts)
        remedy = _remedy(_acceptance_that_links(connection, fault.ids))
        if fault.kind == "cycle":
            return f"with a later move, there would be {describe_cycle(labels)}. {remedy}"
        return f"{labels[0]} would lose {labels[1]}, where a later change put it. {remedy}"
    return None


def _acceptance_that_links(connection: DuckDBPyConnection, ids: Sequence[str]) -> int | None:
    """The latest that made one of these concepts the parent or the replacement of another."""
    for change in reversed(log.applied_changes(connection, ids)):
        linked = [change.new_value] if change.is_retirement else change.new_parents
        if any(id in ids for id in linked):
            return change.acceptance_id
    return None


def _remedy(later_id: int | None) -> str:
    """An edit made in SQL belongs to no acceptance."""
    if later_id is None:
        return "Reverse that change first."
    return f"Take that back first, with `Store.undo({later_id})`."
