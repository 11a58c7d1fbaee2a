"""The statements that change when a concept's texts in other languages do."""

from collections.abc import Iterable
from itertools import chain

from lexstore.export.rdf.edit import GraphEdit
from lexstore.export.rdf.habits import Habits
from lexstore.export.rdf.stated_texts import Stated, StatedTexts
from lexstore.history.change import slot_of
from lexstore.ingest.taxonomies.concepts import Concept, Translation
from lexstore.ingest.taxonomies.rdf_properties import Properties
from lexstore.tabular.language_codes import standard_tag


class TranslationWriter:
    def __init__(
        self,
        edit: GraphEdit,
        habits: Habits,
        properties: Properties,
        before: Concept,
        after: Concept,
    ) -> None:
        self._habits = habits
        self._properties = properties
        self._texts = StatedTexts(edit, habits, after.id, is_new=not before.id)
        self._dropped = [each for each in before.translations if each not in after.translations]
        self._added = [each for each in after.translations if each not in before.translations]

    def write(self) -> None:
        """A label or a definition that replaces another takes over its statement."""
        unwritten = {slot_of(each): each for each in self._added}
        # Synonyms go first, as one of them may be about to become the label.
        for old in sorted(self._dropped, key=lambda each: not each.is_synonym):
            stated = self._statements_of(old)
            if stated and not old.is_synonym and (new := unwritten.pop(slot_of(old), None)):
                # A label is repeated under several properties, but a definition has several parts.
                kept = stated if old.kind == "label" else stated[:1]
                for each in kept:
                    self._texts.replace(each, new.text)
                stated = stated[len(kept) :]
            for each in stated:
                self._texts.remove(each)
        for new in unwritten.values():
            for predicate in self._predicates_for(new):
                self._texts.add(predicate, self._habits.translated(new.text, new.lang))

    def _statements_of(self, translation: Translation) -> list[Stated]:
        properties, (lang, kind, text) = self._properties, translation
        if kind == "definition":
            groups = (self._in_language(lang, group) for group in properties.definitions)
            return next(filter(None, groups), [])
        predicates = [*self._habits.labels, *chain(*properties.labels)]
        if translation.is_synonym:
            predicates += chain(*properties.synonyms.values())
        return [each for each in self._in_language(lang, predicates) if each.text == text]

    def _in_language(self, lang: str, predicates: Iterable[str]) -> list[Stated]:
        return [each for each in self._texts.stated(predicates) if standard_tag(each.tag) == lang]

    def _predicates_for(self, translation: Translation) -> list[str]:
        match translation.kind:
            case "label":
                return self._texts.label_predicates(self._properties)
            case "definition":
                return [self._habits.definition]
            case "hidden":
                return [self._habits.synonyms["hidden"]]
        return [self._habits.synonyms["exact"]]
