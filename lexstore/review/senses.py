"""Accepting or withdrawing one sense, once it is known which sense a row is."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from duckdb import DuckDBPyConnection

from lexstore.history.change import form_of, forms_of, is_live
from lexstore.history.editor import Editor
from lexstore.history.ids import OutOfIdsError
from lexstore.ingest.taxonomies.concepts import Translation
from lexstore.ingest.taxonomies.translation_columns import with_text
from lexstore.review import entry_changes
from lexstore.review.decision import Decision, RowError
from lexstore.review.edits import check_relation, check_same_pos, require_live
from lexstore.review.entries import Entry, latest_entries
from lexstore.review.names import Names
from lexstore.review.own_ids import OwnIds
from lexstore.review.translations import overridden

Value = TypeVar("Value")


class SensePlanner:
    """Makes the changes on an editor, and collects the new `entries` by serial."""

    def __init__(
        self, connection: DuckDBPyConnection, names: Names, own_ids: OwnIds, editor: Editor
    ) -> None:
        self._connection = connection
        self._editor = editor
        self._names = names
        self._own_ids = own_ids
        self._ended: dict[str, tuple[Decision, str]] = {}
        self._planned_at: dict[str, list[str]] = defaultdict(list)
        self.entries: dict[str, Entry] = {}

    def accept(
        self, decision: Decision, before: Entry | None, targets: Sequence[str]
    ) -> tuple[str, Entry]:
        """Return what happened, as `accept` reports it, and the sense's entry."""
        entry = self._entry(decision, before, targets)
        if before:
            # A concept that waits, or that a release has dropped, is added again.
            is_there = self._editor.find(before.synset_id) is not None
            if is_there and self._says_the_same(entry, before):
                return "unchanged", before
            before = self._followed(before) if is_there else None
        for target in targets:
            require_live(self._editor, target, f"Give {entry.term} another place")
        self._own_ids.claim(entry, before)
        self._keep(entry)
        if before:
            self._revise(decision, entry, before)
            return "changed", entry
        earlier = self._editor.find(entry.synset_id) if entry.operation == "merge" else None
        entry_changes.add_sense(self._editor, entry)
        return "known" if self._editor[entry.synset_id] == earlier else "added", entry

    def withdraw(self, decision: Decision, before: Entry) -> Entry:
        entry = replace(before, operation="withdraw")
        self._keep(entry)
        self._take_back(decision, self._followed(before))
        return entry

    def stranded_senses(self) -> dict[Decision, str]:
        """The fault of each row that ends a concept while a sense is still merged into it."""
        return {
            decision: f"{term} would no longer be a synset, but {entry.term} is accepted there. "
            f"Move or withdraw {entry.term} too."
            for synset_id, (decision, term) in self._ended.items()
            for entry in self._merged_into(synset_id)
        }

    def _entry(self, decision: Decision, before: Entry | None, targets: Sequence[str]) -> Entry:
        """What the row leaves unsaid stays as it was accepted."""
        assert decision.place and decision.place.operation, "A row with targets has a place."
        sense, keys, operation = decision.sense, decision.keys, decision.place.operation
        pos = sense.pos or self._editor[targets[0]].pos
        for target in targets:
            check_same_pos(sense.term, pos, self._editor[target])
        relation = decision.place.relation or (before and before.relation) or "hypernym"
        if operation == "attach":
            check_relation(sense.term, pos, relation)
        earlier_words = before.words if before else {}
        earlier_scope = earlier_words.pop(before.term) if before else "exact"
        synonyms = dict(_stated(sense.synonyms, earlier_words))
        synonyms.pop(sense.term, None)
        domain = _stated(sense.domain, before and before.domain) or None
        is_same_run = before is not None and before.source_run == keys.run_id
        translations = overridden(before.translations if before else (), sense.translations)
        entry = Entry(
            term=sense.term,
            pos=pos,
            definition=_stated(sense.definition, before and before.definition) or None,
            operation=operation,
            relation=relation if operation == "attach" else None,
            targets=list(targets),
            synset_id=targets[0],
            own_id=self._own_ids.to_keep(decision, before),
            synonyms=list(synonyms),
            scopes=[sense.scope or earlier_scope, *synonyms.values()],
            examples=_stated(sense.examples, before.examples if before else []),
            domain=domain,
            domain_id=self._domain_id(domain, before) if operation == "attach" else None,
            definition_source=_stated(sense.source, before and before.definition_source) or None,
            serial=before.serial if before else secrets.token_hex(8),
            sense_id=keys.sense_id,
            source_run=keys.run_id if keys.item is not None or is_same_run else None,
            review_key=keys.review_key,
            translations=tuple(sorted(with_text(translations), key=_column_of)),
        )
        if operation == "merge":
            return entry
        return replace(entry, synset_id=self._concept_id(entry, before))

    def _domain_id(self, domain: str | None, before: Entry | None) -> str | None:
        if before and before.operation == "attach" and before.domain == domain:
            return before.domain_id
        return self._names.domain(domain) if domain else None

    def _concept_id(self, entry: Entry, before: Entry | None) -> str:
        minter = self._own_ids.minter
        had_concept = before is not None and (before.operation, before.pos) == ("attach", entry.pos)
        is_new_id = entry.own_id != (before and before.own_id)
        own_id = entry.own_id if is_new_id or not had_concept else None
        if own_id and (id := minter.from_own_id(own_id, entry.targets[0])):
            return id
        if before and had_concept:
            return before.synset_id
        try:
            return minter.mint(entry_changes.as_concept(entry))
        except OutOfIdsError:
            raise RowError(
                "your range of ids is used up. Ingest the taxonomy again with another "
                "`id_range=FIRST..LAST`."
            ) from None

    def _followed(self, entry: Entry) -> Entry:
        """The entry with the concepts that have replaced its targets since."""
        targets = list(dict.fromkeys(map(self._editor.replacement, entry.targets)))
        synset_id = targets[0] if entry.operation == "merge" else entry.synset_id
        return replace(entry, targets=targets, synset_id=synset_id)

    def _says_the_same(self, entry: Entry, before: Entry) -> bool:
        """A sense that is merged into its own concept is where it was."""
        own_concept = self._editor.replacement(before.synset_id)
        if (before.operation, entry.operation) == ("attach", "merge"):
            return entry.synset_id == own_concept
        return entry == before or self._followed(entry) == self._followed(before)

    def _revise(self, decision: Decision, entry: Entry, before: Entry) -> None:
        if "merge" in (entry.operation, before.operation):
            self._take_back(decision, before)
            entry_changes.add_sense(self._editor, entry)
            return
        require_live(self._editor, before.synset_id, "It cannot be edited")
        self._require_same_label(before)
        if entry.synset_id != before.synset_id:
            self._require_unpublished(before)
            entry_changes.give_new_id(self._editor, before.synset_id, entry)
            self._ended[before.synset_id] = decision, before.term
            for merged in self._merged_into(before.synset_id) if entry.pos == before.pos else ():
                moved = replace(merged, targets=[entry.synset_id], synset_id=entry.synset_id)
                self._keep(moved)
        entry_changes.revise_concept(self._editor, entry, before)

    def _take_back(self, decision: Decision, before: Entry) -> None:
        id = before.synset_id
        if self._editor.find(id) is None:
            self._editor.give_up(id, None if before.operation == "attach" else before.words)
        elif before.operation == "attach":
            self._require_unpublished(before)
            self._editor.withdraw(id)
            self._ended[id] = decision, before.term
        elif is_live(self._editor[id]):
            entry_changes.take_back_merged(self._editor, before, self._merged_into(id))

    def _require_same_label(self, before: Entry) -> None:
        """A release may have renamed the concept, or may have given its id to another."""
        released = self._editor.released.get(before.synset_id)
        forms = forms_of(released) | forms_of(self._editor[before.synset_id])
        if released and form_of(before.term) not in forms:
            raise RowError(
                f"{before.term} was accepted as {released.id}, which the release calls "
                f"{released.label}. To edit that concept, write its id in a column existing."
            )

    def _require_unpublished(self, before: Entry) -> None:
        if before.synset_id in self._editor.released:
            raise RowError(
                f"the release has {before.term} now, as {before.synset_id}. To merge it or make it "
                "obsolete, write that id in a column existing."
            )

    def _keep(self, entry: Entry) -> None:
        self.entries[entry.serial] = entry
        self._planned_at[entry.synset_id].append(entry.serial)

    def _merged_into(self, synset_id: str) -> list[Entry]:
        """The senses that are merged into a synset, as the plan has them so far."""
        entries = {entry.serial: entry for entry in self._stored_merges[synset_id]}
        for serial in (*entries, *self._planned_at[synset_id]):
            entries[serial] = self.entries.get(serial) or entries[serial]
        place = "merge", synset_id
        return [entry for entry in entries.values() if (entry.operation, entry.synset_id) == place]

    @cached_property
    def _stored_merges(self) -> dict[str, list[Entry]]:
        by_synset = defaultdict(list)
        for entry in latest_entries(self._connection, "operation = 'merge'"):
            by_synset[entry.synset_id].append(entry)
        return by_synset


def _column_of(translation: Translation) -> tuple[str, str]:
    return translation.lang, translation.kind


def _stated(value: Value | None, earlier: Value) -> Value:
    return earlier if value is None else value
