"""Working out what a review changes, before anything is written."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from graphlib import TopologicalSorter
from itertools import chain

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.review.apply import DetachedError, describe_cycle, find_cycle
from lexstore.review.columns import form_of, row_reference
from lexstore.review.decisions import ReviewedRow
from lexstore.review.history import AcceptedSense, current_senses
from lexstore.review.identity import identify
from lexstore.review.suggested_places import follow_suggestions
from lexstore.review.synset_ids import SynsetIds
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
        self._serials = identify(connection, review.name, rows)
        accepted = current_senses(connection, {"serial": list(self._serials.values())})
        self._before = {number: accepted.get(serial) for number, serial in self._serials.items()}
        cells = [cell for row in rows for cell in row.place.targets]
        domains = {row.domain for row in rows} | {sense.domain for sense in accepted.values()}
        self._finder = TargetFinder(
            connection, chain(cells, filter(None, domains), *map(_parts, cells))
        )
        self._ids = SynsetIds(connection, {row.own_id for row in rows if row.own_id})
        merged = [row for row in rows if row.place.operation == "merge"]
        words = {"term": [word for row in merged for word in (row.term, *(row.synonyms or ()))]}
        self._known_words = set(
            Queries(connection).rows(KNOWN_WORDS, terms=words) if merged else ()
        )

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
        self._followers = self._follow_new_ids(connection)

    def new_entries(self) -> list[AcceptedSense]:
        changed = (number for number, change in self.changes.items() if change != "unchanged")
        return list(
            (self._followers | {self._serials[n]: self.senses[n] for n in sorted(changed)}).values()
        )

    def explain(self, error: DetachedError) -> LexstoreError:
        """Name the row that would break what was accepted before."""
        rows = {self._serials[n]: n for n, change in self.changes.items() if change != "unchanged"}
        if error.lost_id is None:
            cycle = error.senses
            start = next(place for place, sense in enumerate(cycle) if sense.serial in rows)
            self._report_cycle(rows[cycle[start].serial], cycle[start:] + cycle[:start])
            return self._error()
        for number in rows.values():
            before, orphan = self._before[number], error.senses[0].term
            if before and (before.operation, before.synset_id) == ("attach", error.lost_id):
                self._faults[number] = (
                    f"{before.term} would no longer be a synset, but {orphan} is "
                    f"accepted there. Move or withdraw {orphan} too."
                )
        return self._error()

    def _place_all(self, rows: Collection[ReviewedRow]) -> None:
        """A row may have other rows as its targets, so those are placed first."""
        by_number = {row.number: row for row in rows}
        targets: dict[int, list[Target | int]] = {}
        for row in rows:
            if (before := self._before[row.number]) and _stays(row, before):
                self.senses[row.number], self.changes[row.number] = before, "unchanged"
            else:
                with self._collecting_fault(row):
                    targets[row.number] = self._targets(row)
        parents = {n: [t for t in above if isinstance(t, int)] for n, above in targets.items()}
        if cycle := find_cycle(parents):
            self._report_cycle(cycle[0], [by_number[number] for number in cycle])
            return
        for number in filter(targets.get, TopologicalSorter(parents).static_order()):
            if all(parent in self.senses for parent in parents[number]):
                found = [self.senses[t] if isinstance(t, int) else t for t in targets[number]]
                with self._collecting_fault(by_number[number]):
                    self._place(by_number[number], found)

    def _targets(self, row: ReviewedRow) -> list[Target | int]:
        """Synsets, and other rows by their numbers."""
        if not row.place.targets:
            raise RowError(f"{row.term} has no place. Write one in parent or same_as.")
        if row.place.operation is None:
            raise RowError(f"{row.term} has no operation. Write attach or merge.")
        first, *others = (
            [self._find(text, row) for text in self._split(cell, row)] for cell in row.place.targets
        )
        if any(other != first for other in others):
            raise RowError(f"{' and '.join(row.place.targets)} differ. Clear the wrong one.")
        return first

    def _split(self, cell: str, row: ReviewedRow) -> list[str]:
        """A name may itself hold a mark that stands between parents."""
        is_one = self._finder.has_word(cell) or form_of(cell) in self._rows_called
        return [cell] if is_one or row.place.operation == "merge" else _parts(cell) or [cell]

    def _find(self, text: str, row: ReviewedRow) -> Target | int:
        """A cell names a synset by its id, else another row, else a synset by a word."""
        pos = row.pos or row.guessed_pos
        called = self._rows_called.get(form_of(text), [])
        others = [other for other in called if other is not row]
        others = [other for other in others if pos in (None, other.pos)] or others
        # A taxonomy's labels serve as ids. But whoever types another row's term means that row.
        is_term = others and form_of(others[0].term) == form_of(text)
        if (found := self._finder.by_id(text)) and not (
            is_term and (row.place.is_corrected or row.place.is_row)
        ):
            return found
        if len(others) > 1:
            choices = ", ".join(row_reference(other.term, other.sense_id) for other in others[:5])
            raise RowError(
                f"{len(others)} rows have the term {shorten(text)}. Write one: {choices}."
            )
        if others or (called and not self._finder.has_word(text)):
            return (others or called)[0].number
        before = self._before[row.number]
        own_id = before.synset_id if before and before.operation == "attach" else None
        return self._finder.by_word(text, pos, own_id)

    def _place(self, row: ReviewedRow, targets: Sequence[Target | AcceptedSense]) -> None:
        pos = row.pos or targets[0].pos
        if other_pos := next((target.pos for target in targets if target.pos != pos), None):
            raise RowError(
                f"the pos of {row.term} is {POS_NAMES[pos]}, and that of "
                f"{row.place.targets[0]} is {POS_NAMES[other_pos]}. Correct one of them."
            )
        before = self._before[row.number]
        sense = self._sense(row, pos, list(dict.fromkeys(t.synset_id for t in targets)))
        if sense.relation == "instance_hypernym" and pos != "n":
            raise RowError(f"only a noun can be an instance. Clear the relation of {row.term}.")
        self._ids.claim(sense, before)
        if before is None:
            words = {(word, sense.synset_id) for word in (sense.term, *sense.synonyms)}
            change = "known" if words <= self._known_words and not sense.examples else "added"
        elif (before.operation, sense.operation) == ("attach", "merge") and (
            sense.target_id == before.synset_id
        ):
            sense, change = before, "unchanged"
        else:
            # A new id in a person's own list is recorded, as later edits are recognised by it.
            has_new_id = not row.run_id and row.sense_id not in (None, before.sense_id)
            change = "changed" if has_new_id or before.content != sense.content else "unchanged"
        self.senses[row.number], self.changes[row.number] = sense, change

    def _sense(self, row: ReviewedRow, pos: str, target_ids: list[str]) -> AcceptedSense:
        serial, before = self._serials[row.number], self._before[row.number]
        is_new_synset = row.place.operation == "attach"
        is_id_cleared = "sense_id" in self._review.given and row.sense_id is None
        own_id = row.own_id or (before.own_id if before and not is_id_cleared else None)
        is_known_run = row.is_saved or (before and before.source_run == row.run_id)
        sense = AcceptedSense(
            serial,
            row.term,
            pos,
            row.definition,
            str(row.place.operation),
            target_id=target_ids[0],
            other_parents=target_ids[1:],
            relation=row.relation or "hypernym" if is_new_synset else None,
            synset_id=self._ids.choose(serial, row.term, pos, own_id, before)
            if is_new_synset
            else target_ids[0],
            own_id=own_id,
            synonyms=row.synonyms or [],
            examples=_parts(row.example or "", "[|]"),
            domain=row.domain,
            domain_id=None,
            sense_id=row.sense_id,
            source_run=int(row.run_id) if row.run_id and is_known_run else None,
            review_key=row.review_key,
        )
        if before:
            sense = sense._replace(
                **{name: getattr(before, name) for name in self._kept(sense, before)}
            )
        domain_id = self._finder.domain(sense.domain) if sense.domain and is_new_synset else None
        return sense._replace(domain_id=domain_id)

    def _kept(self, sense: AcceptedSense, before: AcceptedSense) -> Iterator[str]:
        """What a sense was accepted with stays, if the review has no column for it."""
        for name, column in ("synonyms", "synonyms"), ("examples", "example"), ("domain", "domain"):
            if column not in self._review.given:
                yield name
        is_stated = self._review.given & {"relation", "operation"}
        if not is_stated and (sense.operation, sense.pos) == (before.operation, before.pos):
            yield "relation"

    def _follow_new_ids(self, connection: DuckDBPyConnection) -> dict[str, AcceptedSense]:
        """What is accepted at a synset stays there when the synset's id is edited.

        Returns those senses, as they are to be unless their own rows change them.
        """
        new_ids = {
            old.synset_id: new.synset_id
            for number, new in self.senses.items()
            if (old := self._before[number])
            and (old.operation, new.operation, old.pos) == ("attach", "attach", new.pos)
            and old.synset_id != new.synset_id
        }
        if not new_ids:
            return {}
        for number, sense in self.senses.items():
            self.senses[number] = sense.with_targets(new_ids)
        return {
            serial: sense.with_targets(new_ids)
            for serial, sense in current_senses(connection, "from acceptance_entries").items()
            if new_ids.keys() & sense.targets
        }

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
    is_same_place = row.place.is_row or before.target_id in row.place.targets
    is_reworded = row.is_edited and is_same_place and before.source_run == row.run_id
    is_left_alone = row.verdict == "unmarked" and not is_reworded
    return not row.place.is_corrected and (is_left_alone or is_found_again)


def _parts(cell: str, marks: str = "[;|]") -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(marks, cell)))))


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
