"""The one planner. It works out what decisions change, before anything is written."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.history.change import Change, label_key
from lexstore.history.editor import Editor
from lexstore.history.structure import Fault, describe_cycle, find_faults, labels_of
from lexstore.review.decision import Decision, RowError
from lexstore.review.entries import Entry
from lexstore.review.outcome import Outcome
from lexstore.review.row_planner import RowPlanner
from lexstore.review.suggestions import follow_suggestions
from lexstore.review.withdrawals import children_that_stay, rows_at_withdrawn_terms

FAULTS_LISTED = 20


@dataclass(frozen=True)
class Plan:
    """`outcomes` are in the order of the rows, and leave out those that ask for nothing."""

    outcomes: list[Outcome]
    entries: list[Entry]
    changes: list[Change]
    warnings: list[str]

    @property
    def is_empty(self) -> bool:
        return not self.entries and not self.changes


class RefusalError(LexstoreError):
    """`faults` has the reason for each decision that cannot be carried out."""

    def __init__(self, faults: Mapping[Decision, str]) -> None:
        self.faults = dict(sorted(faults.items(), key=lambda fault: fault[0].number))
        lines = [f"{decision.where}: {fault}" for decision, fault in self.faults.items()]
        if more := len(lines[FAULTS_LISTED:]):
            lines[FAULTS_LISTED:] = [f"… and {more:,} more rows."]
        super().__init__("\n".join([*lines, "Nothing was changed."]))


def plan(connection: DuckDBPyConnection, decisions: Sequence[Decision]) -> Plan:
    """Raises RefusalError, which lists every row at fault, unless all can be carried out."""
    faults: dict[Decision, str] = {}
    taken = follow_suggestions(_one_per_sense(decisions, faults))
    rejected = [decision for decision in decisions if not decision.is_taken]
    planner = RowPlanner(connection, taken, rejected)
    changes: dict[Decision, list[Change]] = {}
    for decision in [*_parents_first(taken, planner, faults), *rejected]:
        try:
            planner.carry_out(decision)
        except RowError as error:
            faults.setdefault(decision, str(error))
        changes[decision] = _signed(planner.editor.take_changes(), decision.creator)

    outcomes = sorted(planner.outcomes.values(), key=lambda outcome: outcome.decision.number)
    faults |= rows_at_withdrawn_terms(planner.editor, outcomes)
    faults |= planner.senses.stranded_senses()
    if faults := faults or _structural_faults(connection, planner.editor, changes):
        raise RefusalError(faults)
    return Plan(
        outcomes=outcomes,
        entries=list(planner.senses.entries.values()),
        changes=[change for made in changes.values() for change in made],
        warnings=[
            *planner.namesakes.warnings,
            *children_that_stay(connection, planner.editor, outcomes),
        ],
    )


def _signed(changes: list[Change], creator: str | None) -> list[Change]:
    return [replace(change, creator=creator) for change in changes] if creator else changes


def _one_per_sense(decisions: Sequence[Decision], faults: dict[Decision, str]) -> list[Decision]:
    """The rows to take. Of rows that repeat one another, the first yes counts."""
    firsts: dict[object, Decision] = {}
    by_key: dict[object, Decision] = {}
    taken = [decision for decision in decisions if decision.is_taken]
    for decision in sorted(taken, key=lambda decision: decision.verdict != "yes"):
        first = firsts.setdefault(_signature(decision), decision)
        if first is decision and (key := _run_key(decision)):
            if (original := by_key.setdefault(key, decision)) is not decision:
                faults[decision] = (
                    f"this row has the review_key of {original.line}. To add it as another "
                    "sense, clear its review_key and its sense_id."
                )
        elif decision.verdict == "yes" and _place_of(decision) != _place_of(first):
            faults[decision] = (
                f"{decision.term} is accepted in another place in {first.line}. Keep one, put ; "
                "between several parents, or give the two senses different definitions."
            )
    return sorted(firsts.values(), key=lambda decision: decision.number)


def _signature(decision: Decision) -> object:
    """Equal for rows that describe the same sense. Each edit of a concept stands for itself."""
    if decision.existing:
        return decision
    sense, own_id = decision.sense, decision.keys.own_id
    distinct_id = own_id if own_id and not own_id.isdecimal() else None
    return label_key(sense.term), sense.definition or None, sense.pos, distinct_id


def _run_key(decision: Decision) -> object:
    keys = decision.keys
    return keys.review_key and (keys.run_id, keys.sense_id, keys.review_key[:13])


def _place_of(decision: Decision) -> object:
    return decision.place and (decision.place.operation, decision.place.cells)


def _parents_first(
    decisions: Sequence[Decision], planner: RowPlanner, faults: dict[Decision, str]
) -> Iterator[Decision]:
    """The rows in their own order, except that each comes after the rows that it is placed at.

    Edits come as late as they can, so that a merge also moves the children that other rows add.
    """
    sorter = TopologicalSorter({each: planner.rows_named_by(each) for each in decisions})
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = list(reversed(error.args[1][1:]))
        start = cycle.index(min(cycle, key=lambda decision: decision.number))
        terms = [decision.term for decision in cycle[start:] + cycle[:start]]
        faults[cycle[start]] = _cycle_fault(terms)
    ready: list[tuple[bool, int, Decision]] = []
    while True:
        for decision in sorter.get_ready():
            heapq.heappush(ready, (bool(decision.existing), decision.number, decision))
        if not ready:
            return
        *_, decision = heapq.heappop(ready)
        yield decision
        sorter.done(decision)


def _structural_faults(
    connection: DuckDBPyConnection, editor: Editor, changes: Mapping[Decision, list[Change]]
) -> dict[Decision, str]:
    """Cycles and lost parents show only once every row is carried out."""
    authors = {change.synset_id: row for row, made in changes.items() for change in made}
    movers = {c.synset_id: row for row, made in changes.items() for c in made if c.kind == "move"}
    concepts = {id: editor.concepts[id] for id in authors}
    faults = {}
    for fault in find_faults(connection, concepts, movers):
        labels = labels_of(connection, fault.ids, editor.concepts)
        if fault.kind == "cycle":
            faults[movers[fault.ids[0]]] = _cycle_fault(labels)
        else:
            author = authors.get(fault.ids[1]) or authors[fault.ids[0]]
            faults[author] = _lost_place_fault(fault, *labels)
    return faults


def _cycle_fault(labels: Sequence[str]) -> str:
    return f"this would make {describe_cycle(labels)}. Give one of them another parent."


def _lost_place_fault(fault: Fault, dependant: str, lost: str) -> str:
    if fault.kind == "lost replacement":
        return f"{lost} would no longer be a concept, but it replaces {dependant}. Undo that first."
    return (
        f"{lost} would no longer be a synset, but {dependant} is accepted there. Move or withdraw "
        f"{dependant} too."
    )
