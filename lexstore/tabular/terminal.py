"""The table format, for people.

In a pipe every row is one line and nothing is cut, so that `grep` finds whole rows. A table that
is too wide for its terminal is drawn by rich, which wraps long text inside its column.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from lexstore.tabular.rows import Columns, as_text, python_values

GAP = "  "
DECIMALS = 4
NARROWEST_WRAPPED = 24
WIDEST_PADDED = 80
MOST_ROWS_WRAPPED = 1_000
"""Longer tables are printed as in a pipe, since rich draws only some thousand rows a second."""
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def aligned(columns: Columns, screen_width: int | None = None, bold: bool = False) -> Iterator[str]:
    """The table's text; `screen_width` is None outside a terminal."""
    if not columns:
        return
    values = list(map(python_values, columns.values()))
    texts = [[_shown(name), *_texts(cells)] for name, cells in zip(columns, values, strict=True)]
    numeric = list(map(_is_numeric, values))
    widths = [max(map(_width, column)) for column in texts]
    if screen_width and _total(widths) > screen_width and len(values[0]) <= MOST_ROWS_WRAPPED:
        lines = _wrapped(texts, widths, numeric, screen_width, bold)
    else:
        widths = [min(width, WIDEST_PADDED) for width in widths]
        header, *rows = map(GAP.join, zip(*map(_padded, texts, widths, numeric), strict=True))
        rule = GAP.join(("─" if screen_width else "-") * width for width in widths)
        lines = [f"\x1b[1m{header.rstrip()}\x1b[0m" if bold else header, rule, *rows]
    yield "\n".join(map(str.rstrip, lines)) + "\n"


def _wrapped(
    texts: list[list[str]], widths: list[int], numeric: list[bool], screen_width: int, bold: bool
) -> list[str]:
    """Rows that would be too narrow to read side by side are shown one under another."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    names, *rows = zip(*texts, strict=True)
    if _total([min(width, NARROWEST_WRAPPED) for width in widths]) <= screen_width:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for name, is_number in zip(names, numeric, strict=True):
            table.add_column(name, justify="right" if is_number else "left", overflow="fold")
    else:
        table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, len(GAP)))
        rows = [pair for row in rows for pair in [*zip(names, row, strict=True), ("", "")]][:-1]
    for row in rows:
        table.add_row(*row)
    colors: Any = "standard" if bold else None
    console = Console(width=screen_width, color_system=colors, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(table)
    return captured.get().splitlines()


def _texts(values: list[Any]) -> list[str]:
    """A column of floats gets as many decimals as its values need, so that the points line up."""
    if set(map(type, values)) - {type(None)} != {float}:
        return list(map(_shown, values))
    places = max(map(_decimals_needed, set(values) - {None}))
    return ["" if value is None else _number(value, places) for value in values]


def _shown(value: Any) -> str:
    """Control characters are spelled out, so that no text can break a line or steer a terminal."""
    if isinstance(value, datetime.datetime):
        value = value.replace(microsecond=0)
    text = _number(value, _decimals_needed(value)) if isinstance(value, float) else as_text(value)
    if text.isprintable():
        return text
    return CONTROL_CHARACTERS.sub(lambda found: repr(found[0])[1:-1], text)


def _decimals_needed(value: float) -> int:
    return len(f"{value:.{DECIMALS}f}".rstrip("0").partition(".")[2])


def _number(value: float, places: int) -> str:
    is_plain = value == 0 or 10**-DECIMALS <= abs(value) < 1e15
    return f"{value:.{places}f}" if is_plain else f"{value:.3g}"


def _is_numeric(values: list[Any]) -> bool:
    types = set(map(type, values)) - {type(None)}
    return bool(types) and types <= {int, float, Decimal}


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(texts: list[str], width: int, numeric: bool) -> list[str]:
    pad = str.rjust if numeric else str.ljust
    return [pad(text, width + len(text) - _width(text)) for text in texts]


def _total(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)
