"""The one reader of tables: glossaries, triples, keys, word pairs and reviews, in any format.

Bytes become cells (sources.py), the header is found (layout.py), and the values are checked here.
"""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.errors import LexstoreError
from lexstore.progress import warn
from lexstore.tabular.grid import ROWS_SEARCHED, SPACES, Grid, as_mask, is_filled, texts
from lexstore.tabular.kinds import EXAMPLE, Field, Kind
from lexstore.tabular.layout import Finder, Layout, choice, is_sentence, shorten
from lexstore.tabular.names import distinct_names, name_key
from lexstore.tabular.sources import Converter, read_cells
from lexstore.tabular.tagged_columns import split_tag
from lexstore.tabular.values import synonyms, tidy

Source: TypeAlias = Any
"""A path, '-' for standard input, an Arrow table, a frame, a list of dicts or tuples, or a Grid."""

TYPES = {
    "text": pa.string(),
    "truth": pa.bool_(),
    "number": pa.float64(),
    "list": pa.list_(pa.string()),
}
FAILED_FORMULAS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}
RULE = r"^[-=_*:+ ]{3,}$"
PATH_STEP = re.compile(" [|>»→] ")
REMARKS = re.compile("(note|comment|remark)s?$")
# A comma between synonyms, but not those in '1,2-dioxin', 'N,N-dimethyl' or 'bank (river, lake)'.
LIST_COMMA = re.compile(r"(?!(?<=[\d'N]),[\dN]+['\d,]*(?![a-zA-Z])),(?![^()]{0,99}\))")


@dataclass(frozen=True)
class InputTable:
    """A table's rows in input order: the kind's `fields`, and the user's other columns."""

    name: str
    fields: pa.Table
    extras: pa.Table
    given: frozenset[str]
    """The fields that had a column. The others are null, except ids, which are row numbers."""
    lines: NDArray[np.int64]
    unit: str

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"

    def error(self, row: int, message: str) -> LexstoreError:
        return LexstoreError(f"{self.where(row)}: {message}")

    def with_extras(self, answers: pa.Table, item: str = "item") -> pa.Table:
        """Append the user's columns to answers whose `item` column holds row numbers from 0."""
        taken = {name_key(name) for name in answers.column_names}
        names = [f"input_{n}" if name_key(n) in taken else n for n in self.extras.column_names]
        columns = [column.take(answers[item]) for column in self.extras.columns]
        return pa.table([*answers.columns, *columns], distinct_names(answers.column_names + names))

    def parsed_extra(self, column: str, field: Field) -> list[Any]:
        """One of the user's other columns, read as this field would be."""
        grid = Grid(self.name, [self.extras[column].combine_chunks()], self.lines, self.unit)
        layout = Layout({column: 0}, [column], 0, True)
        parsed = _parsed(grid, layout, replace(field, name=column, echoed=False))
        return list(parsed.to_pylist())


def read_table(
    source: Source,
    kind: Kind,
    columns: Mapping[str, str | int] | None = None,
    convert: Converter | None = None,
) -> InputTable:
    """Read one kind of table. `columns` maps fields to the names or numbers of their columns.

    >>> from lexstore.tabular.kinds import GLOSSARY
    >>> read_table([{"Word": " oat latte", "POS": "Noun"}], GLOSSARY).fields["pos"].to_pylist()
    ['n']
    """
    finder = Finder(kind, columns or {})
    try:
        cells = read_cells(source, finder, convert)
        layout = finder.require(cells)
        grid = _data_rows(cells, layout)
        if grid.unit == "line" and not grid.structured and not layout.form.open_ended:
            _check_widths(grid, layout)
        _check_spare_columns(grid, layout, finder)
        fields = {field.name: _parsed(grid, layout, field) for field in kind.fields}
    except UnicodeError as error:
        name = source if isinstance(source, str | os.PathLike) else "The rows given"
        raise LexstoreError(f"{name}: some text is not valid Unicode. Save it as UTF-8.") from error
    for field in kind.fields:
        if field.required:
            _check_present(grid, field, fields)
        if field.identifies:
            fields[field.name] = _identifiers(grid, field.name, fields[field.name].to_pylist())
    extras, given = _extras(grid, layout, kind), frozenset(layout.places)
    return InputTable(grid.name, pa.table(fields), extras, given, grid.lines, grid.unit)


def _data_rows(grid: Grid, layout: Layout) -> Grid:
    """The rows that hold data. Any other row that is not blank or the header is reported."""
    titles = grid.filled[: max(layout.start - layout.has_header, 0)].nonzero()[0]
    skipped = [*titles, *_separator_rows(grid, layout)]
    if skipped:
        lines = ", ".join(str(grid.lines[row]) for row in skipped[:10])
        lines = f"{grid.unit}{'s' if skipped[1:] else ''} {lines}{', …' if skipped[10:] else ''}"
        warn(f"{grid.name}: skipped {lines} (a title, comment, rule or repeated header).")
    wanted = grid.filled.copy()
    wanted[: layout.start] = wanted[skipped] = False
    return grid if wanted.all() else grid.take(wanted.nonzero()[0])


def _separator_rows(grid: Grid, layout: Layout) -> Iterator[int]:
    """Rules of dashes, comments, and the header again where files were joined end to end."""
    if grid.header is not None or len(layout.names) < 2:
        return
    first = min(layout.places.values())
    starts = pc.utf8_trim(texts(grid.columns[first]), SPACES)
    is_marked = pc.match_substring_regex(starts, f"{RULE}|^# ")
    suspects = as_mask(pc.or_(is_marked, pc.equal(starts, layout.name(first)))).nonzero()[0]
    header = list(filter(None, layout.names)) if layout.has_header else None
    for number, row in grid.text_rows(suspects[suspects >= layout.start]).items():
        cells = list(filter(None, row))
        is_rule = cells and all(re.match(RULE, cell) for cell in cells)
        is_comment = len(cells) == 1 and cells[0].startswith("# ")
        if is_rule or is_comment or (len(cells) > 1 and cells == header):
            yield number


def _check_spare_columns(grid: Grid, layout: Layout, finder: Finder) -> None:
    """Raise if the columns are ambiguous: a repeated name, or an unused column of sentences."""
    spare = [n for n in range(len(grid.columns)) if n not in layout.places.values()]
    for (name, place), other in product(layout.places.items(), spare):
        is_repeat = name_key(layout.name(other)) == name_key(layout.name(place))
        is_settled = name in finder.chosen or finder.fields[name].echoed
        if is_repeat and layout.has_header and not is_settled:
            raise LexstoreError(
                f"{grid.name} has two columns called {layout.name(other)!r}. Rename one, or "
                f"choose by number, as in {choice(name, place + 1)}."
            )
    unread = [f.name for f in finder.kind.fields if f.prose and f.name not in layout.places]
    untagged = [place for place in spare if not split_tag(layout.name(place))[1]]
    for name, place in product(set(unread) - finder.chosen.keys(), untagged):
        if _may_hold_definitions(layout.name(place), grid.columns[place]):
            column = layout.name(place) or str(place + 1)
            raise LexstoreError(
                f"{grid.name} has no column called {name}, but {column!r} holds sentences. To use "
                f"them, add {choice(name, column)}; to do without, add {choice(name, '')}."
            )


def _may_hold_definitions(name: str, column: pa.Array) -> bool:
    """Whether the column holds sentences, other than paths or notes on a few of the rows."""
    sample = texts(column[:ROWS_SEARCHED]).to_pylist()
    filled = [cell for cell in sample if cell]
    if REMARKS.search(name_key(name)) and 2 * len(filled) < len(sample):
        return False
    sentences = [cell for cell in filled if is_sentence(cell) and not PATH_STEP.search(cell)]
    return 2 * len(sentences) > len(filled)


def _check_widths(grid: Grid, layout: Layout) -> None:
    """Raise if a line has too few cells, or too many because of an unquoted delimiter."""
    if layout.form.least > 2 and grid.columns[1].null_count:
        raise LexstoreError(
            f"{grid.where(as_mask(grid.columns[1].is_null()).argmax())}: the line has one cell, "
            f"and should have {', '.join(layout.form.columns[: layout.form.least])}. Separate them "
            "as on the other lines, or remove the line."
        )
    width = len(layout.names)
    for column in grid.columns[width:]:
        if len(rows := is_filled(column).nonzero()[0]):
            raise LexstoreError(
                f"{grid.where(rows[0])}: {shorten(column[rows[0]].as_py().strip())} lies beyond "
                f"the table's {width} column{'s' if width > 1 else ''}. "
                "Put double quotes around a value that holds the separator, or name the column."
            )


def _parsed(grid: Grid, layout: Layout, field: Field) -> pa.Array:
    """A field's column of parsed values. Each distinct text is parsed only once."""
    if field.name not in layout.places:
        return pa.nulls(len(grid), TYPES[field.type])
    encoded = _field_texts(grid, layout, field).dictionary_encode()
    parsed: list[Any] = []
    faults: list[tuple[int, str]] = []
    for text in map(tidy, encoded.dictionary.to_pylist()):
        try:
            if text in FAILED_FORMULAS:
                raise ValueError("is a failed formula. Type the value again, after an apostrophe")
            parsed.append(field.parse(text) if text else None)
        except ValueError as error:
            faults.append((len(parsed), f"the {field.name} {shorten(text)} {error}."))
            parsed.append(None)
    if faults:
        value, fault = faults[0]
        where = grid.where(pc.index(encoded.indices, value).as_py())
        if not field.echoed:
            raise LexstoreError(f"{where}: {fault}")
        column = layout.name(layout.places[field.name])
        warn(
            f"{where}: {fault} Such values of {column!r} ({len(faults):,} in all) are kept, "
            "but not used."
        )
    return pa.array(parsed, TYPES[field.type]).take(encoded.indices)


def _field_texts(grid: Grid, layout: Layout, field: Field) -> pa.Array:
    """A field's cells as text. Lists are rewritten with the separator that the parser expects."""
    place = layout.places[field.name]
    column = grid.columns[place]
    if layout.form.open_ended and field.type == "list":
        rest = [texts(other).fill_null("") for other in grid.columns[place:]]
        return pc.binary_join_element_wise(*rest, ";")
    if field is EXAMPLE and column.type == TYPES["list"]:
        return pc.binary_join(column, " | ")  # Not semicolons, which a sentence may hold.
    if field.parse is not synonyms:
        return texts(column)
    cells = [(cell or "").strip(SPACES).replace("\n", ";") for cell in texts(column).to_pylist()]
    if pa.types.is_nested(column.type):
        return pa.array(cells, pa.string())
    unseparated = {row: cell for row, cell in enumerate(cells) if not re.search("[;|]", cell)}
    if len(unseparated) == len(cells):
        cells = [LIST_COMMA.sub(";", cell) for cell in cells]
    elif rows := [row for row, cell in unseparated.items() if ", " in cell]:
        warn(
            f"{grid.where(rows[0])}: {shorten(cells[rows[0]])} was read as one name, as other "
            f"rows of {layout.name(place)!r} have ; or | between names."
        )
    return pa.array(cells, pa.string())


def _check_present(grid: Grid, field: Field, fields: Mapping[str, pa.Array]) -> None:
    missing = as_mask(fields[field.name].is_null())
    if field.blank_with is not None:
        missing = missing & as_mask(fields[field.blank_with].is_valid())
    if missing.any():
        more = f" (and in {missing.sum() - 1:,} more rows)" if missing.sum() > 1 else ""
        raise LexstoreError(
            f"{grid.where(int(missing.argmax()))}: the {field.name} is missing{more}. "
            "Fill it in, or remove the row."
        )


def _identifiers(grid: Grid, name: str, given: list[str | None]) -> pa.Array:
    """The rows' ids, which must be unique. A row with no id gets its row number."""
    first_rows: dict[str, int] = {}
    for row, own in enumerate(given):
        if (first := first_rows.setdefault(own or str(row + 1), row)) == row:
            continue
        if not own or not given[first]:
            where = grid.where(first if own else row)
            raise LexstoreError(f"{where}: the {name} is missing. Fill it in.")
        raise LexstoreError(
            f"{grid.where(row)}: the {name} {shorten(own)} is also that of {grid.unit} "
            f"{grid.lines[first]}. Give each row its own, or add {choice(name, '')} to number the "
            "rows instead."
        )
    return pa.array(list(first_rows), pa.string())


def _extras(grid: Grid, layout: Layout, kind: Kind) -> pa.Table:
    """The columns to copy to the output. An `echoed` field gets its standard name."""
    echoed = {field.name for field in kind.fields if field.echoed}
    field_at = {place: name for name, place in layout.places.items()}
    names, columns = [], []
    for place, column in enumerate(() if layout.form.open_ended else grid.columns):
        name, field = layout.name(place), field_at.get(place)
        if (field and field not in echoed) or not (name or is_filled(column).any()):
            continue
        if grid.header is None and pa.types.is_string(column.type):
            column = pc.if_else(is_filled(column), pc.utf8_trim(column, SPACES), None)
        if field and name_key(name) != field:
            name = field
        elif name_key(name) in echoed - {field}:
            name = f"input_{name}"
        names.append(name or f"column_{place + 1}")
        columns.append(column)
    return pa.table(columns, distinct_names(names))
