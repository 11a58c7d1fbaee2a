"""What becomes of one row."""

from typing import NamedTuple

from lexstore.history.change import parent_ids
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.review.decision import Decision
from lexstore.review.entries import Entry


class Outcome(NamedTuple):
    """`change` is added, known, unchanged, changed or withdrawn."""

    decision: Decision
    change: str
    term: str
    pos: str
    operation: str
    targets: list[str]
    synset_id: str


def outcome_for_entry(decision: Decision, change: str, entry: Entry) -> Outcome:
    return Outcome(
        decision, change, entry.term, entry.pos, entry.operation, entry.targets, entry.synset_id
    )


def outcome_for_concept(decision: Decision, change: str, concept: Concept) -> Outcome:
    if not concept.is_obsolete:
        operation, targets = "attach", parent_ids(concept)
    elif decision.is_obsolete:
        operation, targets = "obsolete", concept.replaced_by
    else:
        operation, targets = "merge", concept.replaced_by
    return Outcome(decision, change, concept.label, concept.pos, operation, targets, concept.id)
