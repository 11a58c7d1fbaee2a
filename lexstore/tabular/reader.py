"""The one reader of tables: glossaries, triples, keys, word pairs and reviews, in any format."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.grid import Grid, as_mask, as_text, cell_text, is_filled, trimmed
from lexstore.tabular.kinds import Field, Kind
from lexstore.tabular.layout import ROWS_SEARCHED, Finder, Layout, is_sentence, shorten
from lexstore.tabular.names import distinct_names, name_key
from lexstore.tabular.sources import open_source
from lexstore.tabular.values import tidy

Source: TypeAlias = Any
"""A path, '-' for standard input, an Arrow table, a frame, or a list of dicts or tuples."""

TYPES = {
    "text": pa.string(),
    "truth": pa.bool_(),
    "number": pa.float64(),
    "list": pa.list_(pa.string()),
}
FAILED_FORMULAS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}
RULE = r"^[-=_*:+ ]{3,}$"


@dataclass(frozen=True)
class InputTable:
    """A table's rows in input order: the kind's `fields`, and the user's other columns."""

    name: str
    fields: pa.Table
    extras: pa.Table
    given: frozenset[str]
    """The fields that had a column. The others are all null, or row numbers if they identify."""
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


def read_table(
    source: Source, kind: Kind, columns: Mapping[str, str | int] | None = None
) -> InputTable:
    """Read one kind of table. `columns` maps fields to the names or numbers of their columns.

    >>> from lexstore.tabular.kinds import GLOSSARY
    >>> read_table([{"Word": " oat latte", "POS": "Noun"}], GLOSSARY).fields.to_pylist()
    [{'sense_id': '1', 'term': 'oat latte', 'pos': 'n', 'definition': None}]
    """
    finder = Finder(kind, columns or {})
    try:
        whole, layout = open_source(source, finder)
        grid = _body(whole, layout)
        if not isinstance(source, str | os.PathLike):
            _note_blank_rows(whole)
        _check_choices(grid, layout, finder)
        fields = {field.name: _parsed(grid, layout, field) for field in kind.fields}
    except UnicodeError as error:
        name = source if isinstance(source, str | os.PathLike) else "The rows given"
        raise LexstoreError(f"{name}: some text is not valid Unicode. Save it as UTF-8.") from error
    for field in kind.fields:
        if field.required:
            _check_present(grid, field, fields)
        if field.identifies:
            fields[field.name] = _identifiers(grid, field, fields[field.name])
    extras = _extras(grid, layout)
    return InputTable(
        grid.name, pa.table(fields), extras, frozenset(layout.places), grid.lines, grid.unit
    )


def _body(grid: Grid, layout: Layout) -> Grid:
    """The rows that hold data. Any other row that is not blank is reported."""
    wanted = grid.filled()
    wanted[: layout.start] = False
    ornaments = wanted & _ornaments(grid, layout) if grid.header is None else wanted & False
    if skipped := [*layout.titles, *ornaments.nonzero()[0]]:
        lines = ", ".join(str(grid.lines[row]) for row in skipped[:10])
        lines = f"{grid.unit}{'s' if skipped[1:] else ''} {lines}{', …' if skipped[10:] else ''}"
        note(f"{grid.name}: skipped {lines} (a title, comment, rule or repeated header).")
    wanted &= ~ornaments
    return grid if wanted.all() else grid.take(wanted.nonzero()[0])


def _note_blank_rows(grid: Grid) -> None:
    """In a file they are only spacing. A caller may expect an answer beside each of its rows."""
    if len(blank := (~grid.filled()).nonzero()[0]):
        note(f"Skipped blank rows: {len(blank):,}. The first is at {grid.where(blank[0])}.")


def _ornaments(grid: Grid, layout: Layout) -> NDArray[np.bool_]:
    """Rules of dashes, comments, and the header again where files were joined end to end."""
    ornaments = np.zeros(len(grid), dtype=bool)
    if len(layout.names) < 2:
        return ornaments
    first = min(layout.places.values())
    texts = trimmed(as_text(grid.columns[first]))
    suspect = pc.or_(
        pc.match_substring_regex(texts, f"{RULE}|^# "), pc.equal(texts, layout.names[first])
    )
    suspects = as_mask(suspect).nonzero()[0]
    for number, row in zip(suspects, grid.take(suspects).first_rows(len(suspects)), strict=True):
        cells = [tidy(cell) for cell in row if tidy(cell)]
        ornaments[number] = (
            all(re.match(RULE, cell) for cell in cells)
            or (len(cells) == 1 and cells[0].startswith("# "))
            or (layout.has_header and len(cells) > 1 and cells == list(filter(None, layout.names)))
        )
    return ornaments


def _check_choices(grid: Grid, layout: Layout, finder: Finder) -> None:
    """Refuse a reading of the columns that is as likely wrong as right."""
    spare = [n for n in range(len(grid.columns)) if n not in layout.places.values()]
    for name, place in layout.places.items():
        for rival in finder.rivals(layout, name):
            if name_key(rival) == name_key(layout.names[place]):
                raise LexstoreError(
                    f"{grid.name} has two columns called {rival!r}. Rename one, or choose by "
                    f"number, as in --column {name}={place + 1}."
                )
    if layout.form is None or not layout.form.open_ended:
        _check_widths(grid, layout)
    for field in finder.kind.fields:
        if field.prose and field.name not in layout.places and field.name not in finder.asked:
            for place in spare:
                texts = as_text(grid.columns[place][:ROWS_SEARCHED]).drop_null().to_pylist()
                if 2 * sum(map(is_sentence, texts)) > sum(map(bool, texts)):
                    name = _name(layout, place) or str(place + 1)
                    choice = shlex.quote(f"{field.name}={name}")
                    raise LexstoreError(
                        f"{grid.name} has no column called {field.name}, but {name!r} holds "
                        f"sentences. To use them, add --column {choice}; to do without, add "
                        f"--column {field.name}= with no name."
                    )


def _check_widths(grid: Grid, layout: Layout) -> None:
    """A line with more cells than the header has a delimiter in a value, and would be cut short."""
    if grid.unit != "line" or grid.header is not None:
        return
    if layout.form and layout.form.least > 2 and grid.columns[1].null_count:
        raise LexstoreError(
            f"{grid.where(as_mask(grid.columns[1].is_null()).argmax())}: the line has one cell, "
            f"and should have {', '.join(layout.form.columns[: layout.form.least])}. Separate them "
            "as on the other lines, or remove the line."
        )
    for column in grid.columns[layout.width :]:
        if len(rows := is_filled(column).nonzero()[0]):
            raise LexstoreError(
                f"{grid.where(rows[0])}: {shorten(cell_text(column[rows[0]].as_py()).strip())} "
                f"lies beyond the table's {layout.width} column{'s' if layout.width > 1 else ''}. "
                "Put double quotes around a value that holds the separator, or name the column."
            )


def _parsed(grid: Grid, layout: Layout, field: Field) -> pa.Array:
    """Each distinct text is parsed once."""
    if field.name not in layout.places:
        return pa.nulls(len(grid), TYPES[field.type])
    place = layout.places[field.name]
    texts = as_text(grid.columns[place])
    if layout.form and layout.form.open_ended and field.name == layout.form.columns[-1]:
        rest = [as_text(column).fill_null("") for column in grid.columns[place:]]
        texts = pc.binary_join_element_wise(*rest, ";")
    encoded = texts.dictionary_encode()
    parsed: list[Any] = []
    try:
        for text in map(tidy, encoded.dictionary.to_pylist()):
            if text in FAILED_FORMULAS:
                raise ValueError("is a failed formula. Type the value again, after an apostrophe")
            parsed.append(field.parse(text) if text else None)
    except ValueError as error:
        row = pc.index(encoded.indices, len(parsed)).as_py()
        raise LexstoreError(
            f"{grid.where(row)}: the {field.name} {shorten(text)} {error}."
        ) from None
    return pa.array(parsed, TYPES[field.type]).take(encoded.indices)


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


def _identifiers(grid: Grid, field: Field, given: pa.Array) -> pa.Array:
    identifiers = pc.coalesce(given, pa.array(np.arange(1, len(grid) + 1)).cast(pa.string()))
    # Codes count up in order of first appearance, so the first repeat is the first to lag.
    codes = identifiers.dictionary_encode().indices.to_numpy()
    for row in (codes != np.arange(len(grid))).nonzero()[0][:1]:
        first = codes[row]
        blank = row if not given[row].is_valid else first if not given[first].is_valid else None
        if blank is not None:
            raise LexstoreError(f"{grid.where(blank)}: the {field.name} is missing. Fill it in.")
        raise LexstoreError(
            f"{grid.where(row)}: the {field.name} {shorten(given[row].as_py())} is also that of "
            f"{grid.unit} {grid.lines[first]}. Give each row its own, or add "
            f"--column {field.name}= with no name to number the rows instead."
        )
    return identifiers


def _extras(grid: Grid, layout: Layout) -> pa.Table:
    names, columns = [], []
    open_ended = layout.form is not None and layout.form.open_ended
    for place, column in enumerate(() if open_ended else grid.columns):
        name = _name(layout, place)
        if place in layout.places.values() or not (name or is_filled(column).any()):
            continue
        if grid.header is None and pa.types.is_string(column.type):
            column = pc.if_else(is_filled(column), trimmed(column), None)
        names.append(name or f"column_{place + 1}")
        columns.append(column)
    return pa.table(columns, distinct_names(names))


def _name(layout: Layout, place: int) -> str:
    return layout.names[place] if place < len(layout.names) else ""
