"""Finding where a table's rows start and which column holds which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from lexstore.errors import LexstoreError
from lexstore.progress import warn
from lexstore.tabular import values
from lexstore.tabular.grid import Grid
from lexstore.tabular.kinds import Field, Form, Kind
from lexstore.tabular.names import name_key
from lexstore.tabular.tagged_columns import plain_key

WORDS_IN_A_SENTENCE = 4
WORDS_IN_A_TERM = 6
HEADER_REMARK = re.compile(r"\s*[(\[].*[)\]]\W*\Z")
LANGUAGE_CODE = re.compile(r"[(\[][a-z]{2}(?:-[A-Z]{2})?[)\]]\Z")
NUMBER_OR_ID = re.compile(r"^-?\d|[.#]\d")
FREE_TEXT = (values.term, values.definition, values.word_list)

NO_FORM = Form((), least=0)

Row = Sequence[str]


@dataclass(frozen=True)
class Layout:
    """`places` gives each field's column, and `start` the first row of data."""

    places: Mapping[str, int]
    names: Sequence[str]
    start: int
    has_header: bool
    form: Form = NO_FORM

    def name(self, place: int) -> str:
        return self.names[place] if place < len(self.names) else ""


class Finder:
    """Looks for one kind of table. `columns` maps fields to the names or numbers a user gave."""

    def __init__(self, kind: Kind, columns: Mapping[str, str | int]) -> None:
        self.kind = kind
        self.fields = {field.name: field for field in kind.fields}
        self.chosen = {self._field_called(name): str(column) for name, column in columns.items()}
        self.required = [field.name for field in kind.fields if field.required]
        self.numbered = {name: int(n) - 1 for name, n in self.chosen.items() if n.isdecimal()}

    def find(self, grid: Grid) -> Layout | None:
        if grid.header is not None:
            places = self._places(grid.header)
            return Layout(places, grid.header, 0, True) if self._is_complete(places) else None
        if grid.structured and not len(grid):
            return Layout({}, [], 0, False)
        return self._under_header(grid) or self._without_header(grid.first_rows, grid.structured)

    def require(self, grid: Grid) -> Layout:
        """The layout, with a warning if its first line could be either a header or data."""
        if (layout := self.find(grid)) is None:
            raise self._failure(grid)
        if grid.header is None and not grid.structured:
            rows, first = grid.first_rows, layout.start - layout.has_header
            line = f"{grid.where(first)}: {shorten(', '.join(filter(None, rows[first])))}"
            names = ", ".join(layout.places)
            if layout.has_header and self._could_be_data(rows, first):
                warn(f"{line} was read as the header. If it is data, put {names!r} above it.")
            elif not layout.has_header and self._could_be_header(rows[first], layout):
                warn(f"{line} was read as data. If it is a header, change it to {names!r}.")
        return layout

    def _could_be_data(self, rows: Mapping[int, Row], header: int) -> bool:
        row, below = rows[header], {n: cells for n, cells in rows.items() if n >= header}
        is_weak = not self.chosen and self._names_in(row) < 2
        return is_weak and self._without_header(below, structured=False) is not None

    def _could_be_header(self, row: Row, layout: Layout) -> bool:
        """Whether the row has none of the signs of data: a sentence, a number or a coded value."""
        if any(is_sentence(cell) or NUMBER_OR_ID.search(cell) for cell in row):
            return False
        coded = [(self.fields[name], row[place]) for name, place in layout.places.items()]
        return not any(cell and f.parse not in FREE_TEXT and _parses(f, cell) for f, cell in coded)

    def _failure(self, grid: Grid) -> LexstoreError:
        rows = {0: grid.header} if grid.header is not None else grid.first_rows
        if not rows:
            return LexstoreError(f"{grid.name} is empty. It should hold {self.kind.description}.")
        number = max(rows, key=lambda row: (len(self._places(rows[row])), _filled_cells(rows[row])))
        found = self._places(rows[number])
        where = grid.name if grid.header is not None else grid.where(number)
        seen = ", ".join(shorten(cell, 30) for cell in rows[number][:12] if cell)
        for name, column in self.chosen.items():
            if column and name not in found:
                return LexstoreError(f"{where}: no column is called {column!r}. Found: {seen}.")
        missing = [name for name in self.required if name not in found] or self.required
        return LexstoreError(
            f"{where}: {self.kind.description} needs a column for {', '.join(missing)}. "
            f"Found: {seen}. Name the columns in a header, or choose with "
            f"{' '.join(choice(name, 'NAME') for name in missing)} "
            "(in a file with no header, NAME is the column's number)."
        )

    def _field_called(self, name: str) -> str:
        for field in self.kind.fields:
            if name_key(name) in field.keys:
                return field.name
        raise LexstoreError(
            f"`columns=` names {name!r}, but {self.kind.description} has no such field. "
            f"Its fields are {', '.join(self.fields)}."
        )

    def _places(self, header: Row) -> dict[str, int]:
        """Map each field to its column index, supposing that this row is the header."""
        keys = [name_key(cell[:200]) for cell in header]
        places = {}
        for name, column in self.chosen.items():
            if column and column in header:
                places[name] = header.index(column)
            elif name_key(column) and name_key(column) in keys:
                places[name] = keys.index(name_key(column))
            elif 0 <= self.numbered.get(name, -1) < len(header):
                places[name] = self.numbered[name]
        plain = [plain_key(cell, self.kind.language) for cell in header]
        # A remark in brackets is ignored, but not '(fr)' beside a column in the kind's language.
        bare = [
            "" if plain != keys and LANGUAGE_CODE.search(cell) else self._bare_key(cell)
            for cell in header
        ]
        for names, field in product((plain, bare), self.kind.fields):
            usual = [names.index(key) for key in field.keys if key in names]
            free = [place for place in usual if place not in places.values()]
            if free and field.name not in self.chosen:
                places.setdefault(field.name, free[0])
        return places

    def _bare_key(self, cell: str) -> str:
        return plain_key(HEADER_REMARK.sub("", cell[:200]), self.kind.language)

    def _is_complete(self, places: Mapping[str, int]) -> bool:
        wanted = [*self.required, *(name for name, column in self.chosen.items() if column)]
        return all(name in places for name in wanted)

    def _names_in(self, row: Row) -> int:
        """How many of a row's cells are names of fields. A single letter counts for nothing."""
        return sum(
            name_key(self.chosen.get(name, "")) == name_key(row[place]) != ""
            or (len(row[place]) > 1 and self._bare_key(row[place]) in self.fields[name].keys)
            for name, place in self._places(row).items()
        )

    def _under_header(self, grid: Grid) -> Layout | None:
        rows = grid.first_rows
        numbers = list(rows)
        if grid.structured:
            # In rows from a program, only the first can be a header, and only if it spells out a
            # field's name: ("a", "b") is data.
            numbers = [n for n in numbers[:1] if len(grid.columns) > 1 and self._names_in(rows[n])]
        for number in sorted(numbers, key=lambda number: -self._names_in(rows[number])):
            row, places = rows[number], self._places(rows[number])
            if self._is_complete(places) and self._is_header(rows, number):
                names = _column_names(row, rows.get(number - 1, ()))
                return Layout(places, names, number + 1, True)
        return None

    def _is_header(self, rows: Mapping[int, Row], number: int) -> bool:
        """Whether the row is the header. Two field names in it are enough.

        A single field name, such as 'word', may just be a term. In that case the row must not
        directly follow rows as wide as itself, nor be valid as a row of data.
        """
        row, names = rows[number], self._names_in(rows[number])
        if names > 1:
            return True
        earlier = [n for n in rows if n < number and not rows[n][0].startswith("#")]
        above = [_filled_cells(rows[n]) for n in earlier]
        continues_table = number - 1 in earlier and max(above) >= _filled_cells(row)
        if continues_table or (_filled_cells(row) == 1 and len(above) > 3):
            return False
        if not names:
            return not self.numbered
        return not any(form.least > 1 and self._fits(form, row, False) for form in self.kind.forms)

    def _without_header(self, rows: Mapping[int, Row], structured: bool) -> Layout | None:
        titles = [] if structured else _titles(rows)
        if not (body := [row for number, row in rows.items() if number not in titles]):
            return None
        start, width = list(rows)[len(titles)], max(map(_width, body))
        if self.numbered:
            places = {name: place for name, place in self.numbered.items() if 0 <= place < width}
            return Layout(places, [""] * width, start, False) if self._is_complete(places) else None
        if any(self.chosen.values()) or (not structured and self._is_partly_a_header(body[0])):
            return None
        for form in self.kind.forms:
            if self._has_form(form, body, structured):
                names = list(form.columns[:width])
                names += [""] * (_width(body[0]) - len(names))
                wanted = self.fields.keys() - self.chosen.keys()
                places = {name: place for place, name in enumerate(names) if name in wanted}
                return Layout(places, names, start, False, form)
        return None

    def _is_partly_a_header(self, row: Row) -> bool:
        """Whether the row looks like a header with unknown names, such as bird1 and bird2."""
        is_numbered = re.fullmatch(r"(?P<stem>.{3,})1\t(?P=stem)2", "\t".join(row[:2]))
        names_field = any(name_key(cell) in self.fields for cell in row if cell[-1:].isdigit())
        return self._names_in(row) > 1 or names_field or bool(is_numbered and self.required[1:])

    def _has_form(self, form: Form, body: Sequence[Row], structured: bool) -> bool:
        """Whether at least half the rows fit the form. Faulty rows are reported later."""
        if structured:
            body = [row for row in body if all(row[: form.least])] or body
        elif form.least == 1:
            is_list = all(_is_term(row[0]) and _width(row) <= len(form.columns) for row in body)
            cells = zip(form.columns, body[0], strict=False)
            return is_list and all(_parses(self.fields[name], cell) for name, cell in cells if cell)
        elif "definition" in form.columns[: form.least] and form.least == 2:
            # Any two columns would fit 'term, definition', so test the first row alone: only a
            # sentence there shows that it is data rather than an unrecognised header.
            body = body[:1]
        return 2 * sum(self._fits(form, row, structured) for row in body) >= len(body)

    def _fits(self, form: Form, row: Row, structured: bool) -> bool:
        """Whether a row has the cells that the form needs, each valid for its field."""
        if (len(row) if structured else _width(row)) < form.least:
            return False
        if len(self.kind.forms) > 1 and not form.verbatim and _width(row) > len(form.columns):
            return False
        for name, cell in zip(form.columns[: form.least], row, strict=False):
            if (field := self.fields.get(name)) and field.prose:
                if not (structured or form.least > 2 or is_sentence(cell)):
                    return False
            elif field and not (_parses(field, cell) if cell else structured):
                return False
        return True


def is_sentence(text: str) -> bool:
    """Whether the text is too long for a column name: 4 words, or 3 if it starts in lower case."""
    return len(text.split(maxsplit=WORDS_IN_A_SENTENCE)) + text[:1].islower() >= WORDS_IN_A_SENTENCE


def choice(field: str, column: str | int) -> str:
    """How a message tells the user to choose a column."""
    return f"`columns={{{field!r}: {column!r}}}`"


def shorten(text: str, width: int = 60) -> str:
    return repr(text if len(text) <= width else text[: width - 1] + "…")


def _titles(rows: Mapping[int, Row]) -> list[int]:
    """The title rows of a headerless table: leading comments, or lone cells above a blank row."""
    comments = list(takewhile(lambda number: rows[number][0].startswith("# "), rows))
    lone = list(
        takewhile(lambda number: number in comments or _filled_cells(rows[number]) == 1, rows)
    )
    return lone if lone and len(lone) < len(rows) and lone[-1] + 1 not in rows else comments


def _column_names(header: Row, above: Row) -> Row:
    """In a header of two rows, the last columns may have their names in the upper row alone."""
    names = header[: _width(header)]
    # A heading over several columns leaves empty cells beside it. A title with commas does not.
    if all(above[: _width(above)]):
        return names
    return [*names, *above[len(names) : _width(above)]]


def _parses(field: Field, cell: str) -> bool:
    try:
        field.parse(cell[:100])
    except ValueError:
        return False
    return True


def _is_term(text: str) -> bool:
    """Whether a cell is only a term, and not 'term: definition' or 'term - definition'."""
    has_definition = re.search(r": | \W ", text.replace(" & ", " "))
    return len(text.split()) <= WORDS_IN_A_TERM and not has_definition


def _filled_cells(row: Row) -> int:
    return sum(map(bool, row))


def _width(row: Row) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)
