"""Turning edits of concepts into changes, without writing anything."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from duckdb import DuckDBPyConnection

from lexstore.history.change import (
    Change,
    Kind,
    apply,
    form_of,
    forms_of,
    parent_ids,
    replay,
    text_in_slot,
)
from lexstore.history.log import applied_changes, read_log
from lexstore.history.records import released_concepts
from lexstore.history.structure import stored_children
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Translation


class Editor:
    """Collects `changes`, and keeps `concepts` as those changes leave them.

    An edit that would leave a concept as it is makes no change.
    """

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self.concepts: dict[str, Concept | None] = {}
        self.released: dict[str, Concept] = {}
        self.changes: list[Change] = []

    def load(self, ids: Iterable[str]) -> None:
        """Read many concepts in one query, ahead of their use."""
        if missing := set(ids) - self.concepts.keys():
            released = released_concepts(self._connection, missing)
            changes = applied_changes(self._connection, missing)
            self.released |= released
            self.concepts |= replay(changes, dict.fromkeys(missing) | released)

    def take_changes(self) -> list[Change]:
        """The changes since the last call."""
        changes, self.changes = self.changes, []
        return changes

    def find(self, id: str) -> Concept | None:
        if id not in self.concepts:
            self.load([id])
        return self.concepts[id]

    def __getitem__(self, id: str) -> Concept:
        if (concept := self.find(id)) is None:
            raise KeyError(id)
        return concept

    def replacement(self, id: str) -> str:
        """The concept that now stands for this one. It is the same, unless that was replaced."""
        seen = {id}
        while (concept := self.find(id)) and concept.is_obsolete:
            if len(concept.replaced_by) != 1 or concept.replaced_by[0] in seen:
                break
            id = concept.replaced_by[0]
            seen.add(id)
        return id

    def children(self, id: str) -> list[str]:
        self.load(child for child, _ in stored_children(self._connection, [id]))
        return sorted(child for child, each in self.concepts.items() if id in parent_ids(each))

    def add(self, concept: Concept) -> None:
        """Add a concept under an id that is free."""
        self.concepts[concept.id] = None
        change = Change(
            "add",
            concept.id,
            new_value=concept.label,
            qualifier=_relation(concept.parents[:1]),
            new_parents=parent_ids(concept),
            pos=concept.pos,
            definition=concept.definition or None,
            definition_source=concept.annotations.get("source"),
        )
        self._make(change)
        self.move(concept.id, concept.parents)
        self.add_synonyms(concept.id, synonyms_of(concept))
        self.add_examples(concept.id, concept.examples)
        self.add_translations(concept.id, concept.translations)

    def withdraw(self, id: str) -> None:
        self._make(Change("withdraw", id, old_value=self[id].label))

    def give_up(self, id: str, synonyms: Iterable[str] | None = None) -> None:
        """End the wait of a concept that is not in the hierarchy, or of these synonyms of it."""
        if synonyms is None:
            self.changes.append(Change("withdraw", id, status="superseded"))
        for synonym in synonyms or ():
            self.changes.append(Change("remove synonym", id, synonym, status="superseded"))

    def confirm(self, id: str, kind: Kind) -> None:
        """End the wait of a concept's changes of one kind, in favour of what the concept has."""
        is_changed = any((each.synset_id, each.kind) == (id, kind) for each in self.changes)
        if (id, kind) in self._waiting and not is_changed:
            self.changes.append(Change(kind, id, status="superseded"))

    @cached_property
    def _waiting(self) -> set[tuple[str, Kind]]:
        changes = read_log(self._connection, "status = 'waiting'")
        return {(change.synset_id, change.kind) for change in changes}

    def relabel(self, id: str, label: str) -> None:
        if label != self[id].label:
            self._make(Change("relabel", id, self[id].label, label))

    def redefine(self, id: str, definition: str, source: str | None = None) -> None:
        concept = self[id]
        is_new_source = source is not None and source != concept.annotations.get("source")
        if definition != concept.definition or is_new_source:
            old, new = concept.definition or None, definition or None
            self._make(Change("redefine", id, old, new, definition_source=source))

    def move(self, id: str, parents: Sequence[Parent]) -> None:
        """Give a concept exactly these parents."""
        present = self[id].parents
        left = [parent.id for parent in present if parent not in parents]
        joined = [parent for parent in dict.fromkeys(parents) if parent not in present]
        kinds = [parent for parent in joined if not parent.is_instance]
        classes = [parent for parent in joined if parent.is_instance]
        # One change has one relation, so links of both relations take a change each.
        if kinds and classes:
            self._move(id, left, kinds)
            self._move(id, [], classes)
        elif left or joined:
            self._move(id, left, joined)

    def add_synonyms(self, id: str, scopes: Mapping[str, str]) -> None:
        """Add synonyms, each with its scope. One that is there already takes that scope."""
        for synonym, scope in scopes.items():
            present = synonym if form_of(synonym) in forms_of(self[id]) else None
            self._make_if_it_matters(Change("add synonym", id, present, synonym, scope))

    def claim_synonyms(self, id: str, scopes: Mapping[str, str]) -> None:
        """Add words that the release lacks, even if another change has added them already.

        The words then stay when that other change is undone.
        """
        released = forms_of(self.released.get(id)) | {form_of(self[id].label)}
        for synonym, scope in scopes.items():
            if form_of(synonym) not in released:
                self._make(Change("add synonym", id, new_value=synonym, qualifier=scope))

    def remove_synonyms(self, id: str, synonyms: Iterable[str]) -> None:
        for synonym in synonyms:
            self._make_if_it_matters(Change("remove synonym", id, old_value=synonym))

    def add_examples(self, id: str, examples: Iterable[str]) -> None:
        for example in examples:
            self._make_if_it_matters(Change("add example", id, new_value=example))

    def remove_examples(self, id: str, examples: Iterable[str]) -> None:
        for example in examples:
            self._make_if_it_matters(Change("remove example", id, old_value=example))

    def add_translations(self, id: str, translations: Iterable[Translation]) -> None:
        """A label or a definition replaces the one that the concept has in that language."""
        for each in translations:
            old = text_in_slot(self[id], each)
            self._make_if_it_matters(_translate(id, each, old, each.text))

    def claim_translations(self, id: str, synonyms: Iterable[Translation]) -> None:
        """As `claim_synonyms`, in other languages."""
        released = self.released.get(id) or Concept(id)
        for each in synonyms:
            change = _translate(id, each, None, each.text)
            if apply(change, released) != released:
                self._make(change)

    def remove_translations(self, id: str, translations: Iterable[Translation]) -> None:
        for each in translations:
            if each in self[id].translations:
                self._make(_translate(id, each, each.text, None))

    def annotate(self, id: str, name: str, value: str | None) -> None:
        if (old := self[id].annotations.get(name)) != value:
            self._make(Change("annotate", id, old, value, qualifier=name))

    def merge(self, id: str, into: str) -> None:
        """Make a concept obsolete, and give its words and its children to another."""
        concept, known = self[id], forms_of(self[into])
        words = {concept.label: "exact"} | synonyms_of(concept)
        self.add_synonyms(into, {w: scope for w, scope in words.items() if form_of(w) not in known})
        self.add_translations(into, as_synonyms(concept.translations))
        self.move_children(id, into)
        self._make(Change("merge", id, concept.label, into))

    def make_obsolete(self, id: str, replacement: str | None = None) -> None:
        self.move_children(id, replacement)
        self._make(Change("make obsolete", id, self[id].label, replacement))

    def move_children(self, id: str, heir: str | None) -> None:
        """Move a concept's children to its heir or, without one, up to its parents.

        The heir cannot go under itself, so it and the children above it also move up.
        """
        grandparents = parent_ids(self[id])
        above_heir = self._lineage(heir) if heir else set()
        for child in self.children(id):
            places = [heir] if heir and child not in above_heir else grandparents
            self.move(child, _with_parent_replaced(self[child].parents, id, places))

    def _lineage(self, id: str) -> set[str]:
        found: set[str] = set()
        level = {id}
        while level:
            found |= level
            self.load(level)
            level = {parent for each in level for parent in parent_ids(self.find(each))} - found
        return found

    def _move(self, id: str, left: list[str], joined: Sequence[Parent]) -> None:
        new_parents = [parent.id for parent in joined]
        relation = _relation(joined)
        self._make(
            Change("move", id, qualifier=relation, old_parents=left, new_parents=new_parents)
        )

    def _make_if_it_matters(self, change: Change) -> None:
        concept = self[change.synset_id]
        if apply(change, concept) != concept:
            self._make(change)

    def _make(self, change: Change) -> None:
        self.concepts[change.synset_id] = apply(change, self.find(change.synset_id))
        self.changes.append(change)


def synonyms_of(concept: Concept) -> dict[str, str]:
    """The scope of each synonym."""
    return {word: concept.synonym_scopes.get(word, "exact") for word in concept.synonyms}


def as_synonyms(translations: Iterable[Translation]) -> list[Translation]:
    """What a merge gives the other concept: the words, and no definition."""
    return [each.as_synonym() for each in translations if each.kind != "definition"]


def _translate(id: str, translation: Translation, old: str | None, new: str | None) -> Change:
    return Change("translate", id, old, new, qualifier=f"{translation.kind}@{translation.lang}")


def _relation(parents: Sequence[Parent]) -> str:
    return "instance_hypernym" if any(parent.is_instance for parent in parents) else "hypernym"


def _with_parent_replaced(parents: list[Parent], old_id: str, new_ids: list[str]) -> list[Parent]:
    present = {parent.id for parent in parents}
    result = []
    for parent in parents:
        if parent.id == old_id:
            result += [parent._replace(id=id) for id in new_ids if id not in present]
        else:
            result.append(parent)
    return result
