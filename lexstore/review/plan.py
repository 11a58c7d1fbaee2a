"""Working out what a review changes, before anything is written."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.review import ledger
from lexstore.review.columns import row_reference
from lexstore.review.decisions import Decision
from lexstore.review.ledger import Entry, Standing, form_of
from lexstore.review.serials import Serials
from lexstore.review.targets import Candidate, RowError, Targets
from lexstore.tabular.layout import shorten
from lexstore.tabular.reader import InputTable
from lexstore.tabular.values import POS_NAMES

FAULTS_LISTED = 20


class Change(NamedTuple):
    """`kind` is added, known, changed, withdrawn or unchanged."""

    entry: Entry
    kind: str


def plan(
    connection: DuckDBPyConnection,
    review: InputTable,
    decisions: Sequence[Decision],
    before: Standing,
) -> list[Change]:
    """The change that each decision makes. If any row is at fault, all such rows are reported."""
    planner = _Planner(connection, review, decisions, before)
    changes = planner.changes()
    if faults := sorted(planner.faults.items()):
        lines = [f"{review.where(row)}: {fault}" for row, fault in faults[:FAULTS_LISTED]]
        if more := len(faults[FAULTS_LISTED:]):
            lines.append(f"… and {more:,} more rows.")
        raise LexstoreError("\n".join([*lines, "Nothing was accepted."]))
    return changes


class _Planner:
    def __init__(
        self,
        connection: DuckDBPyConnection,
        review: InputTable,
        decisions: Sequence[Decision],
        before: Standing,
    ) -> None:
        self.faults: dict[int, str] = {}
        self._review, self._before = review, before
        self._original_ids = ledger.original_ids(connection)
        self._targets = Targets(connection, (text for d in decisions for text in d.place.targets))
        serials = Serials(before, self._original_ids)
        self._decisions = {decision.row: decision for decision in decisions}
        self._serial = {row: serials.of(decision) for row, decision in self._decisions.items()}
        self._chosen = self._one_for_each_sense(decisions)
        self._rows_called = _by_reference(self._chosen.values(), "run_id" in review.given)
        self._words = {(entry.form, entry.synset_id) for entry in before.values()}
        self._entries: dict[int, Entry] = {}

    def changes(self) -> list[Change]:
        for decision in self._chosen.values():
            self._settle(decision)
        changes = {row: self._change(entry) for row, entry in self._entries.items()}
        for decision in self._decisions.values():
            self._check_repeat(decision)
            if entry := self._withdrawal(decision):
                changes[decision.row] = Change(entry, "withdrawn")
        self._check_whole(changes)
        return [changes[row] for row in sorted(changes)]

    def _one_for_each_sense(self, decisions: Sequence[Decision]) -> dict[str, Decision]:
        """A person's verdict on a sense goes before a default."""
        chosen: dict[str, Decision] = {}
        for verdict in ("yes", "default"):
            for decision in decisions:
                if decision.verdict == verdict:
                    chosen.setdefault(self._serial[decision.row], decision)
        return chosen

    @contextmanager
    def _blaming(self, row: int) -> Iterator[None]:
        try:
            yield
        except RowError as error:
            self.faults.setdefault(row, str(error))

    def _settle(self, decision: Decision) -> None:
        """Give a row its entry, after each of the rows above it."""
        path: dict[int, tuple[Decision, Candidate | Decision]] = {}
        target: Candidate | Decision | None = decision
        while isinstance(target, Decision) and target.row not in self._entries:
            current, target = target, None
            if current.row in path:
                ring = [path[row][0].term for row in list(path)[list(path).index(current.row) :]]
                self.faults.setdefault(current.row, _cycle(ring))
            elif self._stays(current):
                self._entries[current.row] = self._before[self._serial[current.row]]
                target = current
            elif current.row not in self.faults:
                with self._blaming(current.row):
                    target = self._target(current)
                    path[current.row] = current, target
        for current, above in reversed(path.values()):
            place = self._entries.get(above.row) if isinstance(above, Decision) else above
            if place is not None:
                with self._blaming(current.row):
                    self._entries[current.row] = self._entry(current, place.synset_id, place.pos)

    def _stays(self, decision: Decision) -> bool:
        """An accepted sense is moved only by a person, and not by a system that finds it again."""
        entry = self._before.get(self._serial[decision.row])
        if entry is None or decision.place.is_corrected:
            return False
        if decision.verdict == "default":
            return True
        return entry.operation == "attach" and entry.synset_id in decision.place.targets

    def _target(self, decision: Decision) -> Candidate | Decision:
        if not decision.place.targets:
            raise RowError(f"{decision.term} has no place. Write one in parent or same_as.")
        if decision.place.operation is None:
            raise RowError(f"{decision.term} has no operation. Write attach or merge.")
        first, *others = (self._named(text, decision) for text in decision.place.targets)
        if any(other != first for other in others):
            raise RowError(
                f"{' and '.join(decision.place.targets)} differ. Clear the one that is wrong."
            )
        return first

    def _named(self, text: str, decision: Decision) -> Candidate | Decision:
        if found := self._targets.by_id(text):
            return found
        called = self._rows_called.get(form_of(text), [])
        rows = [other for other in called if other is not decision]
        rows = [other for other in rows if decision.pos in (None, other.pos)] or rows
        if len(rows) > 1:
            choices = ", ".join(row_reference(row.term, row.sense_id) for row in rows[:5])
            raise RowError(f"{len(rows)} rows have the term {shorten(text)}. Write one: {choices}.")
        if rows or (called and not self._targets.has_word(text)):
            return (rows or called)[0]
        own = self._before.get(self._serial[decision.row])
        own_id = own.synset_id if own and own.operation == "attach" else None
        return self._targets.by_word(text, decision.pos, own_id)

    def _entry(self, decision: Decision, target_id: str, pos: str) -> Entry:
        if decision.pos not in (None, pos):
            raise RowError(
                f"the pos of {decision.term} is {POS_NAMES[decision.pos or pos]}, and that of "
                f"{decision.place.targets[0]} is {POS_NAMES[pos]}. Correct one of them."
            )
        serial = self._serial[decision.row]
        sense = decision.run_id, decision.sense_id, decision.term, pos, decision.definition
        before = self._before.get(serial)
        if before and decision.place.operation == "merge" and target_id == f"{serial}-{pos}":
            return before
        return Entry(serial, *sense, str(decision.place.operation), target_id)

    def _change(self, entry: Entry) -> Change:
        if (before := self._before.get(entry.serial)) is None:
            return Change(
                entry, "known" if (entry.form, entry.synset_id) in self._words else "added"
            )
        is_same = entry._replace(source_run=before.source_run, sense_id=before.sense_id) == before
        return Change(entry, "unchanged" if is_same else "changed")

    def _check_repeat(self, decision: Decision) -> None:
        first = self._chosen.get(self._serial[decision.row])
        if first is None or decision.verdict != "yes" or first is decision:
            return
        if (first.place.operation, first.place.targets) != (
            decision.place.operation,
            decision.place.targets,
        ):
            self.faults.setdefault(
                decision.row,
                f"{decision.term} is accepted in another place in {self._review.unit} "
                f"{self._review.lines[first.row]}. Keep one, or give the two senses different "
                "definitions.",
            )

    def _withdrawal(self, decision: Decision) -> Entry | None:
        """A no to the place at which a sense stands, or to the rows it came from, takes it out."""
        serial = self._serial[decision.row]
        entry = self._before.get(serial)
        if entry is None or decision.verdict not in ("no", "nowhere") or serial in self._chosen:
            return None
        named = filter(None, map(self._targets.by_id, decision.place.targets))
        is_here = entry.target_id in [found.synset_id for found in named]
        is_its_row = decision.place.is_corrected or entry.source_run == (decision.run_id or 0)
        is_bare_no = decision.run_id is None and not decision.place.targets
        is_from_here = decision.verdict == "nowhere" and (is_its_row or is_bare_no)
        return entry._replace(operation="withdraw") if is_here or is_from_here else None

    def _check_whole(self, changes: dict[int, Change]) -> None:
        """Check the senses that are accepted now together with those that were before."""
        if self.faults:
            return
        row_of = {
            change.entry.serial: row
            for row, change in changes.items()
            if change.kind != "unchanged"
        }
        after = ledger.after(self._before, [change.entry for change in changes.values()])
        for ring in ledger.cycles(after):
            start = next(place for place, entry in enumerate(ring) if entry.serial in row_of)
            terms = [entry.term for entry in ring[start:] + ring[:start]]
            self.faults[row_of[ring[start].serial]] = _cycle(terms)
        for orphan in ledger.orphans(after, self._original_ids):
            parent = ledger.new_synsets(self._before)[orphan.target_id]
            self.faults[row_of[parent.serial]] = (
                f"{parent.term} would no longer be a synset, but {orphan.term} is accepted there. "
                f"Move or withdraw {orphan.term} too."
            )


def _by_reference(decisions: Collection[Decision], is_sheet: bool) -> dict[str, list[Decision]]:
    """Rows by what a cell may call them: a term, or else an id."""
    by_term, by_id = defaultdict(list), {}
    for decision in decisions:
        by_term[form_of(decision.term)].append(decision)
        if decision.sense_id is not None:
            # In a sheet from place, a bare 3 may as well mean the spreadsheet's row 3.
            if not (decision.sense_id.isdecimal() and is_sheet):
                by_id[form_of(decision.sense_id)] = [decision]
            by_id[form_of(row_reference(decision.term, decision.sense_id))] = [decision]
    return by_id | by_term


def _cycle(terms: Sequence[str]) -> str:
    return (
        f"this would make a cycle: {ledger.describe_cycle(terms)}. Give one of them another parent."
    )
