"""What a new row is to the concepts that have its label already."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from lexstore.db.queries import is_among
from lexstore.history.change import form_of, forms_of, is_live, label_key, parent_ids
from lexstore.history.editor import Editor
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.translation_columns import with_text
from lexstore.review.decision import Decision, RowError
from lexstore.review.edits import describe_obsolete
from lexstore.review.own_ids import OwnIds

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
        decisions: Sequence[Decision],
        own_ids: OwnIds,
        editor: Editor,
    ) -> None:
        self._own_ids = own_ids
        self._editor = editor
        self._is_taxonomy = own_ids.minter.is_taxonomy
        self.warnings: list[str] = []
        forms = {form_of(decision.term) for decision in decisions if decision.attaches}
        query = WITH_LABEL.format(
            form=is_among("form", forms), obsolete_form=is_among("word_form(label)", forms)
        )
        self._ids: dict[str, list[str]] = defaultdict(list)
        for label, id in connection.execute(query).fetchall():
            self._ids[label_key(label)].append(id)

    @property
    def synset_ids(self) -> set[str]:
        return {id for ids in self._ids.values() for id in ids}

    def already_there(self, decision: Decision, parents: Collection[str]) -> Concept | None:
        """The concept that a new row turns out to be. Raises if it may be meant to move one."""
        if not decision.attaches:
            return None
        concept = (
            self._with_its_id(decision)
            or self._under_a_parent(decision, parents)
            or self._elsewhere(decision)
        )
        if concept is None:
            self._warn_if_obsolete(decision)
            return None
        is_in_place = _is_under(concept, parents)
        if not is_in_place and decision.verdict == "yes":
            raise self._move_or_homonym(concept)
        if not is_in_place or _says_more(decision, parents, concept):
            self.warnings.append(
                f"{decision.where}: {concept.label} is there already, and stays as it is. To "
                f"change it, write {concept.id} in a column existing."
            )
        return concept

    def _with_its_id(self, decision: Decision) -> Concept | None:
        holder = self._own_ids.holder(self._own_ids.identifying(decision))
        found = (each for each in self._live(decision) if holder and each.id == holder.synset_id)
        return next(found, None)

    def _under_a_parent(self, decision: Decision, parents: Collection[str]) -> Concept | None:
        """Their definitions must agree if the row sets itself apart, by an id or as a homonym.

        They must not differ in a wordnet either, where two senses of a word often share a parent.
        """
        definition = decision.sense.definition or ""
        any_will_do = not self._is_set_apart(decision) and (self._is_taxonomy or not definition)
        for concept in self._live(decision):
            if _is_under(concept, parents) and (any_will_do or definition == concept.definition):
                return concept
        return None

    def _elsewhere(self, decision: Decision) -> Concept | None:
        """A concept under another parent that the row may be meant to move."""
        if self._is_set_apart(decision):
            return None
        for concept in self._live(decision):
            is_accepted = concept.id not in self._editor.released
            is_same_pos = decision.sense.pos in (None, concept.pos)
            is_told_apart = bool(decision.sense.definition and concept.definition)
            if self._is_taxonomy or (is_accepted and is_same_pos and not is_told_apart):
                return concept
        return None

    def _is_set_apart(self, decision: Decision) -> bool:
        return decision.is_homonym or self._own_ids.identifying(decision) is not None

    def _live(self, decision: Decision) -> list[Concept]:
        return [concept for concept in self._all(decision) if is_live(concept)]

    def _all(self, decision: Decision) -> list[Concept]:
        found = map(self._editor.find, self._ids.get(label_key(decision.term), ()))
        return [concept for concept in found if concept]

    def _warn_if_obsolete(self, decision: Decision) -> None:
        for concept in self._all(decision):
            if concept.is_obsolete:
                fate = describe_obsolete(self._editor, concept)
                self.warnings.append(f"{decision.where}: added, although {fate}.")

    def _move_or_homonym(self, concept: Concept) -> RowError:
        parents = " and ".join(self._editor[id].label for id in parent_ids(concept))
        place = f"under {parents}" if parents else "as a root"
        return RowError(
            f"{concept.label} is there already, {place}. To move it, write {concept.id} in a "
            "column existing. To add a homonym, write new there, or give it an id of its own."
        )


def _is_under(concept: Concept, parents: Collection[str]) -> bool:
    return any(id in parents for id in parent_ids(concept))


def _says_more(decision: Decision, parents: Collection[str], concept: Concept) -> bool:
    sense = decision.sense
    has_new_words = not forms_of(concept).issuperset(map(form_of, sense.synonyms or ()))
    has_new_parents = not set(parent_ids(concept)).issuperset(parents)
    has_new_definition = sense.definition not in (None, "", concept.definition)
    has_new_translations = not set(concept.translations).issuperset(with_text(sense.translations))
    return has_new_words or has_new_parents or has_new_definition or has_new_translations
