"""The statements that change when a concept's words, definition, examples or provenance do."""

import re
from collections.abc import Iterable

from lexstore.export.rdf.edit import PROPERTY, SOURCE, TARGET, GraphEdit
from lexstore.export.rdf.habits import Habits
from lexstore.export.rdf.stated_texts import Stated, StatedTexts
from lexstore.export.rdf.triples import TYPE, Literal, Node
from lexstore.history.editor import synonyms_of
from lexstore.history.ids import PLAIN_NUMBER
from lexstore.ingest.taxonomies import owl
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.rdf import local_name, uri
from lexstore.ingest.taxonomies.rdf_concepts import (
    definition_tag,
    preferred,
    readable_languages,
)
from lexstore.ingest.taxonomies.rdf_properties import Properties

WEB_ADDRESS = re.compile(r"""https?://[^\s<>"{}|\\^`]+""")


class TextWriter:
    """Changes the texts of one concept. Those in other languages than the working one stay."""

    def __init__(
        self,
        edit: GraphEdit,
        habits: Habits,
        properties: Properties,
        before: Concept,
        after: Concept,
    ) -> None:
        self._edit = edit
        self._habits = habits
        self._properties = properties
        self._before = before
        self._after = after
        self._id = after.id
        self._texts = StatedTexts(edit, habits, after.id, is_new=not before.id)
        self._labels = self._texts.labels(properties)
        names = self._labels
        if not names and properties.may_go_by_synonym:
            names = [
                each for group in properties.synonyms.values() for each in self._texts.stated(group)
            ]
        tag, self._stated_label = preferred([each[:2] for each in names], habits.language)
        self._is_foreign = habits.is_foreign(tag)
        self._label_tag = tag if names and not self._is_foreign else None
        self._readable = readable_languages(self._label_tag or "", habits.language)

    def write(self) -> None:
        self._write_label()
        self._write_definition()
        self._write_synonyms()
        self._write_examples()

    def _write_label(self) -> None:
        before, after, habits = self._before, self._after, self._habits
        prefix = habits.obsolete_prefix if after.is_obsolete else ""
        if not after.label or (after.label == before.label and not self._must_restate(prefix)):
            return
        name = local_name(after.id)
        is_name = habits.labels_are_names and owl.as_words(name) == after.label
        label = prefix + (name if is_name else after.label)
        if not self._labels or self._is_foreign:
            for predicate in self._texts.label_predicates(self._properties):
                self._add(predicate, label)
            return
        predicates = {
            *habits.labels,
            *(each for group in self._properties.labels for each in group),
        }
        for each in self._read(predicates):
            if each.text == self._stated_label:
                self._texts.replace(each, label, keep_annotations=after.label == before.label)

    def _must_restate(self, prefix: str) -> bool:
        """A concept that states no label would go by one that it gains in another language."""
        if prefix:
            return not self._is_foreign
        is_translated = any(each.kind == "label" for each in self._after.translations)
        return is_translated and not self._labels and self._after.label != self._id

    def _write_synonyms(self) -> None:
        old, new = synonyms_of(self._before), synonyms_of(self._after)
        if self._before.label != self._after.label:
            old[self._before.label] = "label"
        changed = {word for word in old if old[word] != new.get(word)}
        # A concept's further labels, such as those for other regions, are synonyms in the store.
        labels = self._read({each.link.predicate for each in self._labels})
        stated = [("exact", each) for each in labels if each.text != self._after.label]
        for scope, group in self._properties.synonyms.items():
            stated += [(scope, each) for each in self._read(group)]
        for scope, each in stated:
            if each.text in changed and scope != new.get(each.text):
                self._texts.remove(each)
        present = {(each.text, scope) for scope, each in stated}
        for word, scope in new.items():
            if old.get(word) != scope and (word, scope) not in present:
                self._add(self._habits.synonyms[scope], word)

    def _write_definition(self) -> None:
        definition = self._after.definition
        if definition != self._before.definition:
            groups = [
                texts for group in self._properties.definitions if (texts := self._read(group))
            ]
            if not definition:
                # Any text that stayed would be read in its place.
                for each in (each for texts in groups for each in texts):
                    self._texts.remove(each)
            elif groups:
                self._redefine(groups[0], definition)
            else:
                self._add(self._habits.definition, definition)
        if source := self._after.annotations.get("source"):
            self._write_source(source)

    def _redefine(self, texts: list[Stated], definition: str) -> None:
        tag = definition_tag((each.tag for each in texts), self._label_tag or "", self._readable)
        first, *others = [each for each in texts if each.tag == tag] or texts[:1]
        for each in others:
            self._texts.remove(each)
        self._texts.replace(first, definition)

    def _write_source(self, source: str) -> None:
        edit, habits = self._edit, self._habits
        definitions = edit.about(self._id, [habits.definition])
        if not (habits.has_sources_in_axioms and definitions):
            edit.add(self._id, habits.source, resource_or_text(habits, habits.source, source))
            return
        axiom = next(iter(edit.axioms_on(definitions[0])), None) or edit.new_blank()
        edit.add(axiom, TYPE, uri("owl:Axiom"))
        for predicate, object in zip((SOURCE, PROPERTY, TARGET), definitions[0], strict=True):
            edit.add(axiom, predicate, object)
        edit.add(axiom, "oboInOwl:hasDbXref", habits.value("oboInOwl:hasDbXref", source))

    def _write_examples(self) -> None:
        old, new = self._before.examples, self._after.examples
        for each in self._read(self._properties.examples):
            if each.text in old and each.text not in new:
                self._texts.remove(each)
        for example in new:
            if example not in old:
                self._add(self._habits.example, example)

    def _read(self, predicates: Iterable[str]) -> list[Stated]:
        stated = self._texts.stated(predicates)
        return [each for each in stated if not self._habits.is_foreign(each.tag)]

    def _add(self, predicate: str, text: str) -> None:
        self._texts.add(predicate, self._habits.text(predicate, text, self._label_tag))


def write_annotations(edit: GraphEdit, habits: Habits, concept: Concept) -> None:
    """The domain, the user's id, and who added the concept and when."""
    id, annotations = concept.id, concept.annotations
    if domain_id := annotations.get("domain_id"):
        edit.add(id, "dcterms:subject", domain_id)
    elif domain := annotations.get("domain"):
        edit.add(id, "dcterms:subject", habits.text(uri("dcterms:subject"), domain))
    notation = annotations.get("notation", "")
    # A plain number more likely counts the rows of the user's sheet.
    if notation and (habits.has_numbers_as_notations or not PLAIN_NUMBER.fullmatch(notation)):
        edit.add(id, "skos:notation", habits.value("skos:notation", notation))
    if creator := annotations.get("creator"):
        edit.add(id, habits.creator, resource_or_text(habits, habits.creator, creator))
    if created := annotations.get("created"):
        time = habits.value(habits.created, created, "xsd:dateTime")
        is_date = time.datatype == uri("xsd:date")
        edit.add(
            id, habits.created, time._replace(text=created.partition("T")[0]) if is_date else time
        )


def resource_or_text(habits: Habits, predicate: str, text: str) -> Node:
    return text if WEB_ADDRESS.fullmatch(text) else Literal(habits.value(predicate, text).text)
