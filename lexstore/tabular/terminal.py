"""The table format, for people.

In a pipe every row is one line and nothing is cut, so that `grep` finds whole rows. In a terminal
long text wraps inside its column, and rows too wide even for that are shown one under another.
"""

import datetime
import itertools
import numbers
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lexstore.tabular.cells import as_text
from lexstore.tabular.rows import Tabular, blocks

GAP = "  "
DECIMALS = 4
NARROWEST_WRAPPED = 24
WIDEST_PADDED = 80
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True)
class _Column:
    name: str
    texts: Sequence[str]
    numeric: bool
    width: int


def aligned(table: Tabular, screen_width: int | None = None, bold: bool = False) -> Iterator[str]:
    """The table's lines; `screen_width` is None outside a terminal."""
    columns = _columns(table)
    if not columns:
        return
    if screen_width is None:
        widths = [min(column.width, WIDEST_PADDED) for column in columns]
    elif fitted := _fit([column.width for column in columns], screen_width):
        widths = fitted
    else:
        yield from _stacked(columns, screen_width)
        return

    def lines(texts: Sequence[str]) -> str:
        cells = [
            [text] if screen_width is None else _wrap(text, width)
            for text, width in zip(texts, widths, strict=True)
        ]
        return "".join(
            GAP.join(map(_pad, parts, widths, numeric)).rstrip() + "\n"
            for parts in itertools.zip_longest(*cells, fillvalue="")
        )

    numeric = [column.numeric for column in columns]
    header = lines([column.name for column in columns])
    yield f"\x1b[1m{header.rstrip()}\x1b[0m\n" if bold else header
    yield GAP.join(("-" if screen_width is None else "─") * width for width in widths) + "\n"
    yield from map(lines, zip(*(column.texts for column in columns), strict=True))


def _columns(table: Tabular) -> list[_Column]:
    values: list[list[Any]] = [[] for _ in table.column_names]
    for block in blocks(table):
        for column, part in zip(values, block, strict=True):
            column.extend(part)
    return list(map(_column, table.column_names, values))


def _column(name: str, values: Sequence[Any]) -> _Column:
    types = set(map(type, values)) - {type(None)}
    numeric = bool(types) and all(issubclass(kind, numbers.Number) for kind in types)
    texts = _decimals(values) if types == {float} else list(map(_shown, values))
    name = _shown(name)
    return _Column(name, texts, numeric and bool not in types, max(map(_width, [name, *texts])))


def _decimals(values: Sequence[float | None]) -> list[str]:
    """Give a column as many decimals as its values need, so that their points line up."""
    present = {value for value in values if value is not None}
    places = max(len(f"{value:.{DECIMALS}f}".rstrip("0").partition(".")[2]) for value in present)
    return [
        "" if value is None else f"{value:.{places}f}" if _is_plain(value) else f"{value:.3g}"
        for value in values
    ]


def _is_plain(value: float) -> bool:
    return value == 0 or 10**-DECIMALS <= abs(value) < 1e15


def _shown(value: Any) -> str:
    """Control characters are spelled out, so that no text can break a line or steer a terminal."""
    if isinstance(value, datetime.datetime):
        value = value.replace(microsecond=0)
    text = _decimals([value])[0] if isinstance(value, float) else as_text(value)
    if text.isprintable():
        return text
    return CONTROL_CHARACTERS.sub(lambda found: repr(found[0])[1:-1], text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def _pad(text: str, width: int, numeric: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if numeric else text + padding


def _wrap(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    return textwrap.wrap(text, max(width * len(text) // _width(text), 1), break_on_hyphens=False)


def _fit(widths: Sequence[int], screen_width: int) -> list[int] | None:
    """Narrow the widest columns until the table fits; None if they would be too narrow to read."""
    room = screen_width - len(GAP) * (len(widths) - 1)
    for widest in range(max(room, NARROWEST_WRAPPED), NARROWEST_WRAPPED - 1, -1):
        narrowed = [min(width, widest) for width in widths]
        if sum(narrowed) <= room:
            return narrowed
    return None


def _stacked(columns: Sequence[_Column], screen_width: int) -> Iterator[str]:
    label_width = max(_width(column.name) for column in columns)
    text_width = max(screen_width - label_width - len(GAP), NARROWEST_WRAPPED)
    for row in range(len(columns[0].texts)):
        if row:
            yield "\n"
        for column in columns:
            parts = _wrap(column.texts[row], text_width)
            for label, part in itertools.zip_longest([column.name], parts, fillvalue=""):
                yield (_pad(label, label_width, False) + GAP + part).rstrip() + "\n"
