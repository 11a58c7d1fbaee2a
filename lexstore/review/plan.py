"""Working out what a review changes, before anything is written."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.review.apply import DetachedError, describe_cycle, find_cycle
from lexstore.review.columns import form_of, row_reference
from lexstore.review.decisions import ReviewedRow
from lexstore.review.history import AcceptedSense, current_senses
from lexstore.review.identity import identify
from lexstore.review.suggested_places import follow_suggestions
from lexstore.review.targets import RowError, Target, TargetFinder
from lexstore.tabular.layout import shorten
from lexstore.tabular.reader import InputTable
from lexstore.tabular.values import POS_NAMES

FAULTS_LISTED = 20
KNOWN_WORDS = """
    select term, synset_id from terms join senses on form = replace(lower(term), '_', ' ')
"""


class Plan:
    """By row number, the `senses` that a review asks for, and the `changes` that they are.

    If any row is at fault, making the plan raises an error that lists all such rows.
    """

    def __init__(
        self, connection: DuckDBPyConnection, review: InputTable, rows: Sequence[ReviewedRow]
    ) -> None:
        self.senses: dict[int, AcceptedSense] = {}
        self.changes: dict[int, str] = {}
        self._review = review
        self._faults: dict[int, str] = {}
        self._finder = TargetFinder(connection, (text for r in rows for text in r.place.targets))
        self._serials = identify(connection, review.name, rows)
        accepted = current_senses(connection, {"serial": list(self._serials.values())})
        self._before = {number: accepted.get(serial) for number, serial in self._serials.items()}
        merged = {"term": [row.term for row in rows if row.place.operation == "merge"]}
        self._known_words = set(Queries(connection).rows(KNOWN_WORDS, terms=merged))

        # Of several rows for one sense, the first that is marked yes counts.
        chosen: dict[str, ReviewedRow] = {}
        for row in sorted(rows, key=lambda row: row.verdict != "yes"):
            if row.is_taken:
                self._check_repeat(row, chosen.setdefault(self._serials[row.number], row))
        is_sheet = "run_id" in review.given
        taken = follow_suggestions(chosen.values(), _by_reference(chosen.values(), is_sheet))
        self._rows_called = _by_reference(taken, is_sheet)
        self._place_all(taken)
        for row in rows:
            if self._serials[row.number] not in chosen:
                self._withdraw(row)
        if self._faults:
            raise self._error()

    def new_entries(self) -> list[AcceptedSense]:
        changed = (number for number, change in self.changes.items() if change != "unchanged")
        return list({self._serials[n]: self.senses[n] for n in sorted(changed)}.values())

    def explain(self, error: DetachedError) -> LexstoreError:
        """Name the row that would break what was accepted before."""
        rows = {self._serials[n]: n for n, change in self.changes.items() if change != "unchanged"}
        if cycle := error.cycle:
            start = next(place for place, sense in enumerate(cycle) if sense.serial in rows)
            self._report_cycle(rows[cycle[start].serial], cycle[start:] + cycle[:start])
        else:
            number, orphan = rows[error.orphan.target_id.split("-")[0]], error.orphan.term
            self._faults[number] = (
                f"{self.senses[number].term} would no longer be a synset, but {orphan} is "
                f"accepted there. Move or withdraw {orphan} too."
            )
        return self._error()

    def _place_all(self, rows: Collection[ReviewedRow]) -> None:
        """A row may have another row as its target, so those are placed first."""
        targets: dict[ReviewedRow, Target | ReviewedRow] = {}
        for row in rows:
            if (before := self._before[row.number]) and _stays(row, before):
                self.senses[row.number], self.changes[row.number] = before, "unchanged"
            else:
                with self._collecting_fault(row):
                    targets[row] = self._target(row)
        parents = {row: above for row, above in targets.items() if isinstance(above, ReviewedRow)}
        if cycle := find_cycle(parents):
            self._report_cycle(cycle[0].number, cycle)
            return
        order = TopologicalSorter({row: [parent] for row, parent in parents.items()}).static_order()
        for row in [*(row for row in targets if row not in parents), *filter(parents.get, order)]:
            above = targets[row]
            if target := above if isinstance(above, Target) else self.senses.get(above.number):
                with self._collecting_fault(row):
                    self._place(row, target.synset_id, target.pos)

    def _target(self, row: ReviewedRow) -> Target | ReviewedRow:
        if not row.place.targets:
            raise RowError(f"{row.term} has no place. Write one in parent or same_as.")
        if row.place.operation is None:
            raise RowError(f"{row.term} has no operation. Write attach or merge.")
        first, *others = (self._find(text, row) for text in row.place.targets)
        if any(other != first for other in others):
            raise RowError(f"{' and '.join(row.place.targets)} differ. Clear the wrong one.")
        return first

    def _find(self, text: str, row: ReviewedRow) -> Target | ReviewedRow:
        """A cell names a synset by its id, else another row, else a synset by a word."""
        if found := self._finder.by_id(text):
            return found
        called = self._rows_called.get(form_of(text), [])
        others = [other for other in called if other is not row]
        others = [other for other in others if row.pos in (None, other.pos)] or others
        if len(others) > 1:
            choices = ", ".join(row_reference(other.term, other.sense_id) for other in others[:5])
            raise RowError(
                f"{len(others)} rows have the term {shorten(text)}. Write one: {choices}."
            )
        if others or (called and not self._finder.has_word(text)):
            return (others or called)[0]
        before = self._before[row.number]
        own_id = before.synset_id if before and before.operation == "attach" else None
        return self._finder.by_word(text, row.pos, own_id)

    def _place(self, row: ReviewedRow, target_id: str, pos: str) -> None:
        if row.pos not in (None, pos):
            raise RowError(
                f"the pos of {row.term} is {POS_NAMES[row.pos or pos]}, and that of "
                f"{row.place.targets[0]} is {POS_NAMES[pos]}. Correct one of them."
            )
        serial, before = self._serials[row.number], self._before[row.number]
        content = serial, row.term, pos, row.definition, str(row.place.operation), target_id
        is_known_run = row.is_saved or (before and before.source_run == row.run_id)
        run_id = int(row.run_id) if row.run_id and is_known_run else None
        sense = AcceptedSense(*content, row.sense_id, run_id, row.review_key)
        if before is None:
            change = "known" if (row.term, sense.synset_id) in self._known_words else "added"
        elif sense.operation == "merge" and target_id == f"{serial}-{pos}":
            sense, change = before, "unchanged"
        else:
            # A new id in a person's own list is recorded, as later edits are recognised by it.
            has_new_id = not row.run_id and row.sense_id not in (None, before.sense_id)
            change = "changed" if has_new_id or before[: len(content)] != content else "unchanged"
        self.senses[row.number], self.changes[row.number] = sense, change

    def _withdraw(self, row: ReviewedRow) -> None:
        """A no takes a sense out if it rejects its present place, or the rows that it came from."""
        if (before := self._before[row.number]) is None:
            return
        targets = filter(None, map(self._finder.by_id, row.place.targets))
        rejects_place = any(target.synset_id == before.target_id for target in targets)
        if row.run_id is None:
            is_its_source = row.place.is_corrected or not row.place.targets
        else:
            is_same_row = row.review_key is not None and row.review_key == before.review_key
            is_its_source = before.source_run == row.run_id and (row.is_saved or is_same_row)
        if rejects_place or (row.verdict == "no to all" and is_its_source):
            self.senses[row.number] = before._replace(operation="withdraw")
            self.changes[row.number] = "withdrawn"

    def _check_repeat(self, row: ReviewedRow, first: ReviewedRow) -> None:
        if row.verdict == "yes" and row.place[:2] != first.place[:2]:
            self._faults[row.number] = (
                f"{row.term} is accepted in another place in {self._review.unit} "
                f"{self._review.lines[first.number]}. Keep one, or give the two senses different "
                "definitions."
            )

    def _report_cycle(self, number: int, cycle: Sequence[ReviewedRow | AcceptedSense]) -> None:
        described = describe_cycle([sense.term for sense in cycle])
        self._faults[number] = f"this would make {described}. Give one of them another parent."

    @contextmanager
    def _collecting_fault(self, row: ReviewedRow) -> Iterator[None]:
        try:
            yield
        except RowError as error:
            self._faults[row.number] = str(error)

    def _error(self) -> LexstoreError:
        faults = sorted(self._faults.items())
        lines = [f"{self._review.where(row)}: {fault}" for row, fault in faults[:FAULTS_LISTED]]
        if more := len(faults[FAULTS_LISTED:]):
            lines.append(f"… and {more:,} more rows.")
        return LexstoreError("\n".join([*lines, "Nothing was accepted."]))


def _stays(row: ReviewedRow, before: AcceptedSense) -> bool:
    """An accepted sense is moved only by a person, and not by a system that finds it again."""
    is_found_again = before.operation == "attach" and before.synset_id in row.place.targets
    return not row.place.is_corrected and (row.verdict == "unmarked" or is_found_again)


def _by_reference(rows: Collection[ReviewedRow], is_sheet: bool) -> dict[str, list[ReviewedRow]]:
    """Rows by what a cell may call them: a term, or else an id."""
    by_term, by_id = defaultdict(list), {}
    for row in rows:
        by_term[form_of(row.term)].append(row)
        if row.sense_id is not None:
            # In a sheet from place, a bare 3 may as well mean the spreadsheet's row 3.
            if not (row.sense_id.isdecimal() and is_sheet):
                by_id[form_of(row.sense_id)] = [row]
            by_id[form_of(row_reference(row.term, row.sense_id))] = [row]
    return by_id | by_term
