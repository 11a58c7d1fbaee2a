"""The changes that a decision about an existing concept asks for."""

from collections.abc import Sequence

from lexstore.history.editor import Editor
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.translation_columns import with_text
from lexstore.review.decision import Decision, RowError
from lexstore.review.entry_changes import as_parents
from lexstore.tabular.values import POS_NAMES


def edit_concept(
    editor: Editor, decision: Decision, id: str, targets: Sequence[str], is_taxonomy: bool
) -> None:
    """An empty cell leaves its part of the concept as it is. Synonyms and examples are added."""
    place = decision.place
    heir = targets[0] if place and place.operation == "merge" else None
    is_retirement = decision.is_obsolete or heir is not None
    if is_retirement and not is_taxonomy:
        raise RowError(
            "only a taxonomy's concepts can be merged or made obsolete. To take back a sense that "
            "you accepted, mark its row no, or undo its acceptance."
        )
    if is_retirement and _is_retired_already(editor, id, heir):
        return
    require_live(editor, id, "It cannot be edited")
    for target in targets:
        require_live(editor, target, "Choose another place")
    _reword(editor, decision, id)
    if decision.is_obsolete and targets and heir is None:
        raise RowError("an obsolete concept has no parent. Name its replacement under same_as.")
    if decision.is_obsolete:
        editor.make_obsolete(id, heir)
    elif heir:
        editor.merge(id, heir)
    elif place:
        _move(editor, editor[id], targets, place.relation)
        editor.confirm(id, "move")


def require_live(editor: Editor, id: str, remedy: str) -> None:
    concept = editor.find(id)
    if concept is None:
        raise RowError(f"{id} is no longer in the hierarchy. {remedy}.")
    if concept.is_obsolete:
        raise RowError(f"{describe_obsolete(editor, concept)}. {remedy}.")


def describe_obsolete(editor: Editor, concept: Concept) -> str:
    def named(id: str) -> str:
        label = (found := editor.find(id)) and found.label
        return f"{label} ({id})" if label and label != id else id

    heirs = " and ".join(named(editor.replacement(id)) for id in concept.replaced_by)
    return f"{named(concept.id)} is obsolete, and {heirs or 'nothing'} replaces it"


def check_relation(concept_label: str, pos: str, relation: str | None) -> None:
    if relation == "instance_hypernym" and pos != "n":
        raise RowError(f"only a noun can be an instance. Clear the relation of {concept_label}.")


def check_same_pos(label: str, pos: str, target: Concept) -> None:
    if target.pos != pos:
        raise RowError(
            f"the pos of {label} is {POS_NAMES[pos]}, and that of {target.label} is "
            f"{POS_NAMES[target.pos]}. Correct one of them."
        )


def _is_retired_already(editor: Editor, id: str, heir: str | None) -> bool:
    if heir is None:
        return editor[id].is_obsolete
    return editor.replacement(id) == editor.replacement(heir)


def _reword(editor: Editor, decision: Decision, id: str) -> None:
    sense = decision.sense
    if sense.term:
        editor.relabel(id, sense.term)
        editor.confirm(id, "relabel")
    if sense.definition or sense.source:
        editor.redefine(id, sense.definition or editor[id].definition, sense.source or None)
        editor.confirm(id, "redefine")
    editor.add_synonyms(id, sense.synonyms or {})
    editor.add_examples(id, sense.examples or [])
    editor.add_translations(id, with_text(sense.translations))


def _move(editor: Editor, concept: Concept, targets: Sequence[str], relation: str | None) -> None:
    if concept.pos in ("a", "r") and concept.id in editor.released:
        raise RowError(f"{concept.label} is an {POS_NAMES[concept.pos]}, so it has no parent.")
    for target in targets:
        check_same_pos(concept.label, concept.pos, editor[target])
    check_relation(concept.label, concept.pos, relation)
    if relation is not None:
        editor.move(concept.id, as_parents(targets, relation))
        return
    # With no relation given, a link that stays keeps its own, and an instance stays one.
    present = {parent.id: parent for parent in concept.parents}
    is_instance = bool(present) and all(parent.is_instance for parent in concept.parents)
    parents = as_parents(targets, "instance_hypernym" if is_instance else "hypernym")
    editor.move(concept.id, [present.get(parent.id, parent) for parent in parents])
