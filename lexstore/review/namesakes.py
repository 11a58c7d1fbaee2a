"""What a new row is to the concepts that have its label already."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from lexstore.db.queries import is_among
from lexstore.history.change import form_of, is_live, label_key, parent_ids
from lexstore.history.editor import Editor
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.review.decision import Decision, RowError

WITH_LABEL = """
    select lemma, synset_id from senses where position = 1 and {form}
    union all
    select label, id from obsolete_concepts where {obsolete_form}
"""


class Namesakes:
    """The concepts that had each row's label before the plan, obsolete ones included."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        editor: Editor,
        decisions: Sequence[Decision],
        is_taxonomy: bool,
    ) -> None:
        self._editor = editor
        self._is_taxonomy = is_taxonomy
        forms = {form_of(decision.term) for decision in decisions}
        query = WITH_LABEL.format(
            form=is_among("form", forms), obsolete_form=is_among("word_form(label)", forms)
        )
        self._ids: dict[str, list[str]] = defaultdict(list)
        for label, id in connection.execute(query).fetchall():
            self._ids[label_key(label)].append(id)

    @property
    def synset_ids(self) -> set[str]:
        return {id for ids in self._ids.values() for id in ids}

    def obsolete(self, decision: Decision) -> list[Concept]:
        return [concept for concept in self._of(decision) if concept.is_obsolete]

    def same_concept(
        self, decision: Decision, parents: Collection[str], has_own_id: bool
    ) -> Concept | None:
        """The concept that has the row's label under one of these parents.

        Their definitions must not differ if the row sets itself apart, by an id or as a homonym,
        nor in a wordnet, where two senses of a word often share a parent.
        """
        is_set_apart = decision.is_homonym or has_own_id
        definition = decision.sense.definition or ""
        any_will_do = not is_set_apart and (self._is_taxonomy or not definition)
        for concept in filter(is_live, self._of(decision)):
            is_in_place = any(id in parents for id in parent_ids(concept))
            if is_in_place and (any_will_do or definition == concept.definition):
                return concept
        return None

    def elsewhere(self, decision: Decision) -> Concept | None:
        """A concept under another parent that the row may be meant to move."""
        for concept in filter(is_live, self._of(decision)):
            is_accepted = concept.id not in self._editor.released
            is_told_apart = bool(decision.sense.definition and concept.definition)
            is_same_pos = decision.sense.pos in (None, concept.pos)
            if self._is_taxonomy or (is_accepted and is_same_pos and not is_told_apart):
                return concept
        return None

    def _of(self, decision: Decision) -> list[Concept]:
        found = map(self._editor.find, self._ids[label_key(decision.term)])
        return [concept for concept in found if concept]


def move_or_homonym(editor: Editor, concept: Concept) -> RowError:
    parents = " and ".join(editor[id].label for id in parent_ids(concept))
    place = f"under {parents}" if parents else "as a root"
    return RowError(
        f"{concept.label} is there already, {place}. To move it, write {concept.id} in a column "
        "existing. To add a second concept of that name, write new there, or give it its own id."
    )
