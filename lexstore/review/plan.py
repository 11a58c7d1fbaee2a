"""Working out what a review changes, before anything is written."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.review.decisions import decide
from lexstore.review.history import cycle_of, describe_cycle
from lexstore.review.identity import identify
from lexstore.review.rows import CONTENT, HistoryEntry, Row, RowError
from lexstore.review.synset_ids import SynsetIds
from lexstore.review.targets import TargetFinder, follow_suggestions
from lexstore.tabular.reader import InputTable
from lexstore.tabular.values import POS_NAMES

FAULTS_LISTED = 20
KNOWN_WORDS = """
    select term, synset_id from terms join senses on form = replace(lower(term), '_', ' ')
"""


def plan(
    connection: DuckDBPyConnection,
    review: InputTable,
    min_confidence: float | None = None,
    all_rows: bool = False,
) -> list[Row]:
    """The rows that ask for an action, with the entry and `change` filled in unless left out.

    If any row is at fault, this raises an error that lists all such rows.
    """
    rows = decide(connection, review, min_confidence, all_rows)
    identify(connection, review.name, rows)
    chosen = _one_row_per_sense(review, rows)
    taken = follow_suggestions(list(chosen.values()))
    staying = set(filter(_stays, taken))
    placed = [row for row in taken if row not in staying]
    rejected = [row for row in rows if row.serial not in chosen]
    finder = TargetFinder(connection, placed + rejected, taken)
    ids = SynsetIds(connection, {row.own_id for row in rows if row.own_id})
    for row in placed:
        try:
            row.found = row.found or finder.targets(row)
        except RowError as error:
            row.fault = str(error)
    # This must follow the search for targets, because it overwrites the terms and ids by which
    # other rows refer to these.
    for row in staying:
        row.keep_as_accepted()
    for row in _parents_first(placed):
        # A target row with no `change` yet is faulty, so the rows placed at it are skipped.
        if not row.fault and all(target.change for target in row.other_rows):
            try:
                _complete(row, review.given, finder, ids)
            except RowError as error:
                row.fault = str(error)
    # A sense is withdrawn once, though each of its candidates may be marked no.
    withdrawn = {row.serial: row for row in rejected if _is_withdrawal(row, finder)}
    for row in withdrawn.values():
        row.keep_as_accepted()
        row.operation, row.change = "withdraw", "withdrawn"
    if any(row.fault for row in rows):
        raise refusal(review, rows)
    _mark_known(connection, rows)
    return rows


def refusal(review: InputTable, rows: Sequence[Row]) -> LexstoreError:
    faults = [f"{review.where(row.number)}: {row.fault}" for row in rows if row.fault]
    if more := len(faults[FAULTS_LISTED:]):
        faults[FAULTS_LISTED:] = [f"… and {more:,} more rows."]
    return LexstoreError("\n".join([*faults, "Nothing was accepted."]))


def blame_cycle(rows: Sequence[Row], error: CycleError) -> None:
    """Set an error message on the first of these rows that the cycle passes through."""
    cycle = cycle_of(error)
    by_serial = {row.serial: row for row in rows}
    start = next(place for place, entry in enumerate(cycle) if entry.serial in by_serial)
    described = describe_cycle(cycle[start:] + cycle[:start])
    row = by_serial[cycle[start].serial]
    row.fault = f"this would make {described}. Give one of them another parent."


def _one_row_per_sense(review: InputTable, rows: Sequence[Row]) -> dict[str, Row]:
    """One row for each serial number. Of several rows for one sense, the first yes wins."""
    chosen: dict[str, Row] = {}
    taken = (row for row in rows if row.is_taken)
    for row in sorted(taken, key=lambda row: row.verdict != "yes"):
        first = chosen.setdefault(row.serial, row)
        if row.verdict == "yes" and (row.operation, row.places) != (first.operation, first.places):
            row.fault = (
                f"{row.term} is accepted in another place in {review.unit} "
                f"{review.lines[first.number]}. Keep one, or give the two senses different "
                "definitions."
            )
    return chosen


def _stays(row: Row) -> bool:
    """Whether an accepted sense keeps its place. A person can move it, but a new run cannot."""
    if row.before is None or row.is_corrected:
        return False
    # So far, only a row that follows its suggestion has found its target.
    is_same_place = bool(row.found) or row.before.target_id in row.places
    is_reworded = row.is_edited and is_same_place and row.before.source_run == row.run_id
    return (row.verdict == "unmarked" and not is_reworded) or row.own_synset_id in row.places


def _parents_first(rows: Sequence[Row]) -> list[Row]:
    """Sort the rows so that each follows its target rows. On a cycle, set a fault and return []."""
    try:
        ordered = TopologicalSorter({row: row.other_rows for row in rows}).static_order()
        return [row for row in ordered if not row.change]
    except CycleError as error:
        blame_cycle(rows, error)
        return []


def _complete(row: Row, given: frozenset[str], finder: TargetFinder, ids: SynsetIds) -> None:
    """Once a row's targets are found, fill in the rest of its entry and its `change`."""
    row.pos = row.pos or row.found[0].pos
    for target in row.found:
        if target.pos != row.pos:
            raise RowError(
                f"the pos of {row.term} is {POS_NAMES[str(row.pos)]}, and that of "
                f"{row.places[0]} is {POS_NAMES[str(target.pos)]}. Correct one of them."
            )
    row.targets = list(dict.fromkeys(target.synset_id for target in row.found))
    if row.before:
        _keep_unstated(row, row.before, given)
    if row.operation == "merge":
        row.synset_id, row.relation = row.target_id, None
    else:
        row.synset_id, row.relation = ids.choose(row), row.relation or "hypernym"
        row.domain_id = finder.domain(row.domain) if row.domain else None
    if row.relation == "instance_hypernym" and row.pos != "n":
        raise RowError(f"only a noun can be an instance. Clear the relation of {row.term}.")
    ids.claim(row)
    if row.before is None:
        row.change = "added"
    elif row.operation == "merge" and row.synset_id == row.own_synset_id:
        row.keep_as_accepted()
    else:
        # A new id in a person's own list is recorded, as later edits are recognised by it.
        has_new_id = not row.run_id and row.sense_id not in (None, row.before.sense_id)
        differs = any(getattr(row, name) != getattr(row.before, name) for name in CONTENT)
        row.change = "changed" if has_new_id or differs else "unchanged"


def _keep_unstated(row: Row, before: HistoryEntry, given: frozenset[str]) -> None:
    """Keep an accepted sense's earlier value for each field that the review has no column for."""
    for name, column in ("synonyms", "synonyms"), ("examples", "example"), ("domain", "domain"):
        if column not in given:
            setattr(row, name, getattr(before, name))
    is_same_kind = (row.operation, row.pos) == (before.operation, before.pos)
    if is_same_kind and not given & {"relation", "operation"}:
        row.relation = before.relation
    if row.sense_id or "sense_id" not in given:
        row.own_id = row.own_id or before.own_id
    if before.source_run == row.run_id:
        row.source_run = before.source_run


def _is_withdrawal(row: Row, finder: TargetFinder) -> bool:
    """Whether a row marked no withdraws a sense that was accepted before.

    It does if the row rejects the sense's current target, or if all of the sense's rows are
    rejected in the run that it was accepted from, or in a list that the user wrote.
    """
    if row.before is None:
        return False
    rejected = [synset.synset_id for synset in map(finder.by_id, row.places) if synset]
    if row.run_id is None:
        is_its_source = row.is_corrected or not row.places
    else:
        is_same_row = row.review_key is not None and row.review_key == row.before.review_key
        is_its_source = row.before.source_run == row.run_id and bool(row.source_run or is_same_row)
    return row.before.target_id in rejected or (row.verdict == "no to all" and is_its_source)


def _mark_known(connection: DuckDBPyConnection, rows: Sequence[Row]) -> None:
    """Mark as 'known' each merge that would add no new word to its synset, and has no examples."""
    merges = [row for row in rows if (row.change, row.operation) == ("added", "merge")]
    words = {"term": [word for row in merges for word in (row.term, *row.synonyms)]}
    known = set(Queries(connection).rows(KNOWN_WORDS, terms=words) if merges else ())
    for row in merges:
        if not row.examples and known >= {(w, row.synset_id) for w in (row.term, *row.synonyms)}:
            row.change = "known"
