"""A table's cells while they are edited: its rows, their concepts, and each field's column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lexstore.ingest.taxonomies.concepts import Translation
from lexstore.ingest.taxonomies.tables import TreeTable
from lexstore.ingest.taxonomies.translation_columns import FIELDS, translation_columns
from lexstore.tabular.grid import texts
from lexstore.tabular.values import tidy

Steps = tuple[str, ...]
"""The ids of the concepts from a root down to a row's own."""

# A table that is kept in the order of its tree by hand has a few rows out of place.
LEAST_SHARE_IN_ORDER = 0.9
# With the spaces around it, so that a new list is written as the table's others are.
LIST_SEPARATOR = re.compile(r" ?[;|] ?")


@dataclass(eq=False, slots=True)
class Row:
    """`concept_id` is empty in a header, a comment or a blank row."""

    cells: list[str]
    concept_id: str = ""
    steps: Steps = ()
    line: int | None = None
    """Its line, or its row in a workbook. None if it is new."""
    original: Sequence[str] = ()

    def copy(self) -> "Row":
        return Row(list(self.cells), self.concept_id, self.steps)


@dataclass
class Sheet:
    rows: list[Row]
    header: Row | None
    places: dict[str, int]
    width: int
    added_columns: dict[str, str] = field(default_factory=dict)
    """The header of each field that the original had no column for."""
    lost_rows: list[Row] = field(default_factory=list)
    """Removed rows with a value in another column that no row of their concept still has."""

    @classmethod
    def with_columns(cls, headers: dict[str, str]) -> "Sheet":
        header = Row(list(headers.values()))
        return cls([header], header, {name: n for n, name in enumerate(headers)}, len(headers))

    @classmethod
    def of(cls, tree: TreeTable) -> "Sheet":
        grid, layout = tree.grid, tree.layout
        columns = [texts(column).fill_null("").to_pylist() for column in grid.columns]
        rows = {
            int(line): Row(cells, line=int(line), original=tuple(cells))
            for line, *cells in zip(grid.lines, *columns, strict=True)
        }
        for line, read in zip(tree.lines_of_rows(), tree.rows, strict=True):
            rows[line].concept_id, rows[line].steps = read["id"], read.get("steps", ())
        places = dict(layout.places)
        for name, translation in translation_columns(layout.names, tree.kind.language).items():
            places[translation_field(translation)] = layout.names.index(name)
        sheet = cls(list(rows.values()), None, places, len(columns))
        if grid.header is not None:
            sheet.header = Row(list(grid.header))
            sheet.rows.insert(0, sheet.header)
        elif layout.has_header:
            sheet.header = sheet.rows[layout.start - 1]
        return sheet

    @property
    def data(self) -> list[Row]:
        return [row for row in self.rows if row.concept_id]

    def by_concept(self) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for row in self.data:
            rows[row.concept_id].append(row)
        return rows

    def get(self, row: Row, name: str) -> str:
        place = self.places.get(name, len(row.cells))
        return tidy(row.cells[place]) if place < len(row.cells) else ""

    def column(self, name: str) -> list[str]:
        """The field's cells that are not empty."""
        cells = (self.get(row, name) for row in self.data) if name in self.places else ()
        return [cell for cell in cells if cell]

    def set(self, row: Row, name: str, text: str) -> None:
        """A cell that reads as this text already is left as it was typed."""
        if text == self.get(row, name):
            return
        if name not in self.places:
            self.add_column(name, name)
        row.cells += [""] * (self.width - len(row.cells))
        row.cells[self.places[name]] = text

    def set_once(self, rows: list[Row], name: str, text: str) -> None:
        """Of a concept's rows, change those that have the field, or else the first."""
        for row in [row for row in rows if self.get(row, name)] or rows[:1]:
            self.set(row, name, text)

    def add_column(self, name: str, title: str) -> None:
        """A new column comes last, so that the others keep their numbers."""
        if self.header is None:
            names = {place: each for each, place in self.places.items()}
            self.header = Row([names.get(place, "") for place in range(self.width)])
            self.rows.insert(self.rows.index(self.data[0]), self.header)
        self.header.cells += [""] * (self.width - len(self.header.cells)) + [title]
        self.places[name] = self.width
        self.added_columns[name] = title
        self.width += 1

    def remove(self, rows: Iterable[Row], replacements: Iterable[Row] = ()) -> None:
        """`replacements` are rows that are yet to be inserted."""
        gone = set(rows)
        self.rows = [row for row in self.rows if row not in gone]
        spare = set(range(self.width)) - set(self.places.values())

        def other_values(row: Row) -> set[tuple[str, int, str]]:
            cells = enumerate(map(tidy, row.cells))
            return {(row.concept_id, n, cell) for n, cell in cells if cell and n in spare}

        ids = {row.concept_id for row in gone}
        staying = (row for row in (*self.rows, *replacements) if row.concept_id in ids)
        kept = {value for row in staying for value in other_values(row)}
        self.lost_rows += [row for row in gone if other_values(row) - kept]

    def is_in_tree_order(self) -> bool:
        """Whether each row follows its parent's row, or one of that parent's branch."""
        pairs = [(above.steps, row.steps[:-1]) for above, row in pairwise(self.data)]
        in_order = sum(above[: len(parent)] == parent for above, parent in pairs)
        return in_order >= LEAST_SHARE_IN_ORDER * len(pairs)

    def append(self, rows: Sequence[Row]) -> None:
        data = self.data
        end = self.rows.index(data[-1]) + 1 if data else len(self.rows)
        self.rows[end:end] = rows

    def insert_in_branches(self, rows: Iterable[Row]) -> None:
        """Put each row at the end of its parent's branch or, if it has one, before its own."""
        first_of_branch: dict[Steps, Row] = {}
        last_of_branch: dict[Steps, Row] = {}
        for row in self.data:
            for branch in _branches(row):
                first_of_branch.setdefault(branch, row)
                last_of_branch[branch] = row
        # The rows as a linked list, in which None stands before the first and after the last.
        following = dict(pairwise([None, *self.rows, None]))
        preceding = {after: row for row, after in following.items()}
        for row in sorted(rows, key=lambda row: len(row.steps)):
            known = [branch for branch in _branches(row) if branch in last_of_branch]
            if row.steps in first_of_branch:
                above = preceding[first_of_branch[row.steps]]
            else:
                above = last_of_branch[known[-1]] if known else preceding[None]
            below = following[above]
            following[above], following[row] = row, below
            preceding[below], preceding[row] = row, above
            for branch in _branches(row):
                if last_of_branch.get(branch, above) is above:
                    last_of_branch[branch] = row
        self.rows = []
        next_row = following[None]
        while next_row:
            self.rows.append(next_row)
            next_row = following[next_row]


def translation_field(translation: Translation) -> str:
    """The field that holds such a text, which is also the header of a new column for it."""
    kind = "synonym" if translation.is_synonym else translation.kind
    return f"{FIELDS[kind].name}@{translation.lang}"


def _branches(row: Row) -> list[Steps]:
    """From the whole table down to the row's own branch."""
    return [row.steps[:depth] for depth in range(len(row.steps) + 1)]
