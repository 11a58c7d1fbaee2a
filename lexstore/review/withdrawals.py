"""When a no withdraws a sense, and what else rests on a merged term that is withdrawn."""

from collections.abc import Collection, Iterator
from itertools import product

from duckdb import DuckDBPyConnection

from lexstore.history.change import form_of, forms_of, is_live, parent_ids
from lexstore.history.editor import Editor
from lexstore.history.structure import stored_children
from lexstore.review.decision import Decision
from lexstore.review.entries import Entry
from lexstore.review.outcome import Outcome

CHILDREN_NAMED = 5


def rejects_the_sense(decision: Decision, before: Entry) -> bool:
    """Whether a no is about the sense, and not only about a place that the sense does not have.

    It is in one's own list, and in the run that the sense was accepted from.
    """
    keys = decision.keys
    if decision.verdict != "no to all":
        return False
    if keys.run_id is None:
        return decision.place is None or decision.place.is_chosen
    # A removed run's number may have gone to another run, so the number alone proves nothing.
    is_same_row = keys.item is not None or keys.review_key == before.review_key
    return is_same_row and before.source_run == keys.run_id


def rows_at_withdrawn_terms(editor: Editor, outcomes: Collection[Outcome]) -> dict[Decision, str]:
    """The fault of each row that names as its place a term that another row withdraws."""
    withdrawn = {(form_of(each.term), each.synset_id) for each in _lost_terms(editor, outcomes)}
    faults = {}
    for outcome in outcomes if withdrawn else ():
        decision = outcome.decision
        cells = decision.place.cells if decision.is_taken and decision.place else ()
        for cell, target in product(cells, outcome.targets):
            if (form_of(cell), target) in withdrawn:
                faults[decision] = f"its place, {cell}, is withdrawn. Write another."
    return faults


def children_that_stay(
    connection: DuckDBPyConnection, editor: Editor, outcomes: Collection[Outcome]
) -> Iterator[str]:
    """Warnings about accepted concepts that a withdrawn term may have been the parent of."""
    lost = {outcome.synset_id: outcome for outcome in _lost_terms(editor, outcomes)}
    links = stored_children(connection, lost)
    editor.load(child for child, _ in links)
    children: dict[str, list[str]] = {}
    for child, parent in links:
        if child not in editor.released and parent in parent_ids(editor.find(child)):
            children.setdefault(parent, []).append(editor[child].label)
    for parent, labels in children.items():
        outcome = lost[parent]
        yield (
            f"{outcome.decision.where}: {outcome.term} is withdrawn, but "
            f"{', '.join(labels[:CHILDREN_NAMED])} stays under {editor[parent].label}."
        )


def _lost_terms(editor: Editor, outcomes: Collection[Outcome]) -> Iterator[Outcome]:
    """The withdrawals that take a word from a synset that stays."""
    for outcome in outcomes:
        if outcome.change != "withdrawn":
            continue
        synset = editor.find(outcome.synset_id)
        if is_live(synset) and form_of(outcome.term) not in forms_of(synset):
            yield outcome
