"""Which sense a row is. That depends on the row and the store alone, never on the other rows."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.db.queries import Queries, is_among, table_of
from lexstore.history.change import form_of, label_key
from lexstore.history.editor import Editor
from lexstore.history.ids import PLAIN_NUMBER
from lexstore.review.decision import Decision, RowError
from lexstore.review.entries import Entry, latest_entries
from lexstore.review.own_ids import OwnIds

KEYS = pa.schema(
    {"number": pa.int64(), "run_id": pa.int64()}
    | dict.fromkeys(["review_key", "sense_id", "term", "definition"], pa.string())
)
# The first 13 characters of a review key are a hash of the text that was placed. Every entry that a
# sense has had counts, so a row of any run is known however the sense was edited since.
BY_KEY = """
    select number, serial
    from asked
    join (
        select *, unnest([review_key, review_key(term, pos, definition, '', '')]) as key
        from acceptance_entries
    ) as entry on asked.review_key[:13] = key[:13]
    -- Two rows of one run may have had the same text. Their ids tell them apart.
    where (source_run = run_id and ltrim(asked.sense_id, '0') <> ltrim(entry.sense_id, '0'))
        is not true

    union

    -- A sheet of version 0.1.0 has no keys, but a run and an id say as much.
    select number, serial
    from asked
    join acceptance_entries as entry on source_run = run_id and asked.sense_id = entry.sense_id
    where (asked.review_key is null or entry.review_key is null)
        and (lower(asked.term) = lower(entry.term) or asked.definition = entry.definition)
"""


class KnownSenses:
    """The entries that these decisions may be about."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        decisions: Sequence[Decision],
        own_ids: OwnIds,
        editor: Editor,
    ) -> None:
        self._own_ids = own_ids
        self._editor = editor
        self._by_number: dict[int, list[Entry]] = defaultdict(list)
        self._by_label: dict[str, list[Entry]] = defaultdict(list)
        self._by_own_id: dict[str, Entry] = {}
        self.synset_ids: set[str] = set()
        if not first_row(connection, "from acceptance_entries limit 1"):
            return
        keyed = _serials_by_key(connection, decisions)
        written_ids = {each.keys.own_id for each in decisions if each.keys.own_id}
        conditions = [
            is_among("serial", {serial for _, serial in keyed}),
            is_among("word_form(term)", {form_of(each.term) for each in decisions}),
            is_among("own_id", written_ids),
            is_among("synset_id", written_ids),
        ]
        entries = {e.serial: e for e in latest_entries(connection, " or ".join(conditions))}
        for number, serial in sorted(keyed):
            self._by_number[number].append(entries[serial])
        for entry in entries.values():
            self.synset_ids.update((entry.synset_id, *entry.targets))
            self._by_label[label_key(entry.term)].append(entry)
            if entry.operation == "attach":
                self._by_own_id[entry.synset_id] = entry
            if entry.operation != "withdraw" and entry.own_id:
                self._by_own_id[entry.own_id] = entry

    def is_overridden(self, decision: Decision) -> bool:
        """Whether an acceptance has dealt with the sense since this decision was saved."""
        if decision.decided_at is None:
            return False
        entries = [*self._by_number[decision.number], *self._with_same_text(decision)]
        return any(
            entry.accepted_at and entry.accepted_at > decision.decided_at for entry in entries
        )

    def by_keys(self, decision: Decision) -> Entry | None:
        """The sense with the row's review key, or its id, or both its term and its definition."""
        own_id = self._own_ids.identifying(decision)
        if keyed := _accepted(self._by_number[decision.number]):
            return next((entry for entry in keyed if entry.term == decision.term), keyed[0])
        if entry := self._by_own_id.get(own_id or ""):
            _check_is_same_sense(decision, entry)
            return entry
        same_text = _accepted(self._with_same_text(decision))
        return next((entry for entry in same_text if not _has_other_id(entry, own_id)), None)

    def by_label(self, decision: Decision, places: Collection[str]) -> Entry | None:
        """The sense that was accepted with the row's label at one of these places."""
        own_id = self._own_ids.identifying(decision)
        operation = decision.place and decision.place.operation
        found = [
            entry
            for entry in self._with_label(decision)
            if entry.operation == operation
            if any(id in places or self._editor.replacement(id) in places for id in entry.targets)
        ]
        for entry in found:
            if entry.definition == (decision.sense.definition or None):
                return entry
        return next((entry for entry in found if _may_be_reworded(decision, own_id, entry)), None)

    def rejected_by(self, decision: Decision, places: Collection[str]) -> Entry | None:
        """The sense that a row marked no is about.

        A run's row is known by its keys alone, as it may be another sense of an accepted term.
        """
        if (entry := self.by_keys(decision)) or decision.keys.run_id:
            return entry
        if decision.place:
            return self.by_label(decision, places)
        return None if decision.sense.definition else self._only_sense_of_term(decision)

    def _only_sense_of_term(self, decision: Decision) -> Entry | None:
        if len(found := self._with_label(decision)) > 1:
            raise RowError(f"{decision.term} has {len(found)} accepted senses. Give its parent.")
        return found[0] if found else None

    def _with_label(self, decision: Decision) -> list[Entry]:
        return _accepted(self._by_label[label_key(decision.term)])

    def _with_same_text(self, decision: Decision) -> list[Entry]:
        sense = decision.sense
        return [
            entry
            for entry in self._by_label[label_key(sense.term)]
            if sense.definition and entry.definition == sense.definition
            if sense.pos in (None, entry.pos)
        ]


def _serials_by_key(
    connection: DuckDBPyConnection, decisions: Sequence[Decision]
) -> list[tuple[int, str]]:
    rows = [
        (each.number, keys.run_id, keys.review_key, keys.sense_id, each.term, each.sense.definition)
        for each in decisions
        if (keys := each.keys).review_key or keys.run_id
    ]
    return Queries(connection).rows(BY_KEY, asked=table_of(rows, KEYS)) if rows else []


def _accepted(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.operation != "withdraw"]


def _has_other_id(entry: Entry, own_id: str | None) -> bool:
    if not own_id or not entry.own_id or PLAIN_NUMBER.fullmatch(entry.own_id):
        return False
    return own_id != entry.own_id


def _may_be_reworded(decision: Decision, own_id: str | None, entry: Entry) -> bool:
    """Whether a row with another definition may still be this sense."""
    if decision.is_homonym or _has_other_id(entry, own_id):
        return False
    if not decision.sense.definition or not entry.definition:
        return True
    # Several senses of a word may be merged into one synset, and one run's rows are all different.
    is_same_run = entry.source_run is not None and entry.source_run == decision.keys.run_id
    return not is_same_run and (entry.operation == "attach" or not decision.is_taken)


def _check_is_same_sense(decision: Decision, entry: Entry) -> None:
    """An id that comes back with nothing else in common may have been used again by mistake."""
    has_definition = entry.definition and entry.definition == decision.sense.definition
    if has_definition or label_key(entry.term) == label_key(decision.term):
        return
    own_id = decision.keys.own_id
    raise RowError(
        f"the id {own_id} is taken by {entry.term}. If {decision.term} is a new sense, give it "
        f"another id. To edit {entry.term}, write {own_id} in a column existing."
    )
