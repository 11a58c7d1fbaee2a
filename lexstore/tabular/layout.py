"""Finding where a table's rows start and which column holds which field."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexstore.errors import LexstoreError
from lexstore.tabular.grid import Grid
from lexstore.tabular.kinds import Field, Form, Kind
from lexstore.tabular.names import name_key
from lexstore.tabular.values import tidy

ROWS_SEARCHED = 60
WORDS_IN_A_SENTENCE = 4
WORDS_IN_A_TERM = 6
HEADER_REMARK = re.compile(r"\s*[(\[].*[)\]]\W*\Z")

Row = Sequence[str]


@dataclass(frozen=True)
class Layout:
    """`places` gives each field's column. `names` has a name, or '', for every column."""

    places: Mapping[str, int]
    names: Sequence[str]
    start: int
    has_header: bool
    form: Form | None = None
    titles: Sequence[int] = field(default=())
    """The rows above the table that hold something."""

    @property
    def width(self) -> int:
        """Columns with no name count only where they come before one that has."""
        return _width(self.names) if self.has_header else len(self.names)


class Finder:
    """Looks for one kind of table. `columns` maps fields to the names or numbers a user gave."""

    def __init__(self, kind: Kind, columns: Mapping[str, str | int]) -> None:
        self.kind = kind
        self.asked = {self._field_called(name): str(column) for name, column in columns.items()}
        self.required = [field.name for field in kind.fields if field.required]

    def find(self, grid: Grid, *, typed: bool = False) -> Layout | None:
        """`typed` rows come from a program, and so hold no title and no unknown header."""
        if grid.header is not None:
            places = self._places(grid.header)
            return Layout(places, grid.header, 0, True) if self._is_complete(places) else None
        rows = _filled_rows(grid)
        headed = None if typed and len(grid.columns) == 1 else self._under_header(rows, typed)
        return headed or self._without_header(rows, typed)

    def failure(self, grid: Grid) -> LexstoreError:
        """Why `find` found nothing, and what to do."""
        rows = {0: grid.header} if grid.header is not None else _filled_rows(grid)
        if not rows:
            return LexstoreError(f"{grid.name} is empty. It should hold {self.kind.description}.")
        number = max(rows, key=lambda row: (len(self._places(rows[row])), _count(rows[row])))
        found = self._places(rows[number])
        where = grid.name if grid.header is not None else grid.where(number)
        seen = ", ".join(shorten(cell, 30) for cell in rows[number][:12] if cell)
        for name, column in self.asked.items():
            if column and name not in found:
                return LexstoreError(f"{where}: no column is called {column!r}. Found: {seen}.")
        missing = [name for name in self.required if name not in found] or self.required
        flags = " ".join(f"--column {name}=NAME" for name in missing)
        return LexstoreError(
            f"{where}: {self.kind.description} needs a column for {', '.join(missing)}. "
            f"Found: {seen}. Name the columns in a header, or choose with {flags} "
            "(in a file with no header, NAME is the column's number)."
        )

    def rivals(self, layout: Layout, name: str) -> list[str]:
        """The names of the spare columns that might have been meant for a field."""
        field = self.kind.field(name)
        if field is None or name in self.asked or not layout.has_header:
            return []
        spare = (n for place, n in enumerate(layout.names) if place not in layout.places.values())
        return [column for column in spare if name_key(column) in field.keys]

    def _field_called(self, name: str) -> str:
        for candidate in self.kind.fields:
            if name_key(name) in candidate.keys:
                return candidate.name
        names = ", ".join(field.name for field in self.kind.fields)
        raise LexstoreError(
            f"--column {name}=…: {self.kind.description} has no such field. Its fields are {names}."
        )

    def _places(self, header: Row) -> dict[str, int]:
        """The fields that a row would name if it were the header."""
        keys = [name_key(cell[:200]) for cell in header]
        places = {}
        for name, column in self.asked.items():
            if column and column in header:
                places[name] = header.index(column)
            elif name_key(column) and name_key(column) in keys:
                places[name] = keys.index(name_key(column))
            elif column.isdecimal() and 0 < int(column) <= len(header):
                places[name] = int(column) - 1
        without_remarks = [name_key(HEADER_REMARK.sub("", cell[:200])) for cell in header]
        for names, candidate in itertools.product((keys, without_remarks), self.kind.fields):
            if candidate.name not in places and candidate.name not in self.asked:
                usual = (names.index(key) for key in candidate.keys if key in names)
                place = next((place for place in usual if place not in places.values()), None)
                if place is not None:
                    places[candidate.name] = place
        return places

    def _is_complete(self, places: Mapping[str, int]) -> bool:
        wanted = [*self.required, *(name for name, column in self.asked.items() if column)]
        return all(name in places for name in wanted)

    def _names_in(self, row: Row) -> int:
        """How many of a row's cells are names of fields. A single letter counts for nothing."""
        return sum(
            name_key(self.asked.get(name, "")) == name_key(row[place]) != ""
            or (len(row[place]) > 1 and _is_called(self.kind.field(name), row[place]))
            for name, place in self._places(row).items()
        )

    def _under_header(self, rows: Mapping[int, Row], typed: bool) -> Layout | None:
        numbers = list(rows)[: 1 if typed else None]
        candidates = [number for number in numbers if self._is_complete(self._places(rows[number]))]
        for number in sorted(candidates, key=lambda number: -self._names_in(rows[number])):
            above = [earlier for earlier in rows if earlier < number]
            if self._is_header(rows, number, above):
                return Layout(
                    self._places(rows[number]), rows[number], number + 1, True, None, above
                )
        return None

    def _is_header(self, rows: Mapping[int, Row], number: int, above: Sequence[int]) -> bool:
        """'word' and 'term' are terms too, so one name alone is weak evidence of a header."""
        row, names = rows[number], self._names_in(rows[number])
        if names > 1:
            return True
        if not names and self._by_number():
            return False
        if any(_count(rows[title]) >= _count(row) for title in above) and number - 1 in rows:
            return False
        if _count(row) == 1 and len(above) > 3:
            return False
        return not names or not any(
            form.least > 1 and self._fits(form, row, typed=False) for form in self.kind.forms
        )

    def _by_number(self) -> dict[str, int]:
        asked = self.asked.items()
        return {name: int(column) - 1 for name, column in asked if column.isdecimal()}

    def _without_header(self, rows: Mapping[int, Row], typed: bool) -> Layout | None:
        titles = [] if typed else _titles(rows)
        body = [row for number, row in rows.items() if number not in titles]
        if not body:
            return None
        start = next(number for number in rows if number not in titles)
        width = max(map(_width, body))
        if numbered := self._by_number():
            if not self._is_complete(numbered) or not all(
                0 <= n < width for n in numbered.values()
            ):
                return None
            return Layout(numbered, [""] * width, start, False, None, titles)
        if any(self.asked.values()) or (not typed and self._may_be_header(body[0])):
            return None
        form = next((form for form in self.kind.forms if self._has_form(form, body, typed)), None)
        if form is None:
            return None
        names = list(form.columns[:width])
        names += [""] * (_width(body[0]) - len(names))
        fields = [name for name in names if self.kind.field(name) and name not in self.asked]
        return Layout(
            {name: names.index(name) for name in fields}, names, start, False, form, titles
        )

    def _has_form(self, form: Form, body: Sequence[Row], typed: bool) -> bool:
        """Most rows decide, so that a faulty row is reported and does not change the reading."""
        if typed:
            body = [row for row in body if all(row[: form.least])] or body
        elif form.least == 1:
            return all(map(_is_lone_term, body))
        elif "definition" in form.columns[: form.least] and form.least == 2:
            # Any two columns look like this, and only a sentence shows the first row is no header.
            body = body[:1]
        return 2 * sum(self._fits(form, row, typed) for row in body) >= len(body)

    def _may_be_header(self, row: Row) -> bool:
        """A header with names that are partly unknown must not pass for a row."""
        if len(self.required) == 1:
            return self._names_in(row) > 1
        numbered = len(row) > 1 and (row[0][:-1], "1", "2") == (
            row[1][:-1],
            row[0][-1:],
            row[1][-1:],
        )
        return self._names_in(row) > 1 or (numbered and len(row[0]) > 3)

    def _fits(self, form: Form, row: Row, typed: bool) -> bool:
        if (len(row) if typed else _width(row)) < form.least:
            return False
        if len(self.kind.forms) > 1 and not form.verbatim and _width(row) > len(form.columns):
            return False
        for name, cell in zip(form.columns[: form.least], row, strict=False):
            if (column := self.kind.field(name)) is None:
                continue
            if column.prose:
                if not (typed or form.least > 2 or is_sentence(cell)):
                    return False
            elif (cell and not _parses(column, cell)) or (not cell and not typed):
                return False
        return True


def is_sentence(text: str) -> bool:
    """Whether text is too long to be a column's name. Names of three words have a capital."""
    return len(text.split(maxsplit=WORDS_IN_A_SENTENCE)) + text[:1].islower() >= WORDS_IN_A_SENTENCE


def shorten(text: str, width: int = 60) -> str:
    return repr(text if len(text) <= width else text[: width - 1] + "…")


def _filled_rows(grid: Grid) -> dict[int, Row]:
    filled = grid.filled().nonzero()[0][:ROWS_SEARCHED]
    rows = grid.take(filled).first_rows(ROWS_SEARCHED)
    return {int(n): [tidy(cell) for cell in row] for n, row in zip(filled, rows, strict=True)}


def _titles(rows: Mapping[int, Row]) -> list[int]:
    """With no header to go by, a title is a comment, or a lone cell that a blank row sets apart."""
    titles = list(itertools.takewhile(lambda number: rows[number][0].startswith("# "), rows))
    lone = list(itertools.takewhile(lambda n: n in titles or _count(rows[n]) == 1, rows))
    return lone if lone and len(lone) < len(rows) and lone[-1] + 1 not in rows else titles


def _is_called(field: Field | None, cell: str) -> bool:
    return field is not None and name_key(HEADER_REMARK.sub("", cell[:200])) in field.keys


def _parses(field: Field, cell: str) -> bool:
    try:
        field.parse(cell[:100])
    except ValueError:
        return False
    return True


def _is_lone_term(row: Row) -> bool:
    """A term with its definition after a colon or a dash is not one."""
    text = row[0]
    return (
        _width(row) == 1
        and len(text.split()) <= WORDS_IN_A_TERM
        and not re.search(r": | \W ", text.replace(" & ", " "))
    )


def _count(row: Row) -> int:
    return sum(map(bool, row))


def _width(row: Row) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)
