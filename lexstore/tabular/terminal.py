"""The table format, for people.

In a pipe every row is one line and nothing is cut, so that `grep` finds whole rows. A table that
is too wide for its terminal is drawn by rich, which wraps long text inside its column. Other
tables are not, since importing rich would slow a lookup by a fifth.
"""

import datetime
import os
import re
from decimal import Decimal
from typing import Any

from lexstore.tabular.rows import Columns, as_text, python_values

GAP = "  "
BOLD = "\x1b[1m{}\x1b[0m"
DECIMALS = 4
NARROWEST_WRAPPED = 24
WIDEST_PADDED = 80
MOST_ROWS_WRAPPED = 1_000
"""Longer tables are printed as in a pipe, since rich draws only some thousand rows a second."""
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def aligned(columns: Columns, screen_width: int | None = None) -> str:
    """The table's text; `screen_width` is None outside a terminal."""
    if not columns:
        return ""
    values = list(map(python_values, columns.values()))
    texts = [_texts([name, *cells]) for name, cells in zip(columns, values, strict=True)]
    numeric = list(map(_is_numeric, values))
    widths = [max(map(_width, column)) for column in texts]
    if screen_width and _total(widths) > screen_width and len(values[0]) <= MOST_ROWS_WRAPPED:
        lines = _wrapped(texts, widths, numeric, screen_width)
    else:
        widths = [min(width, WIDEST_PADDED) for width in widths]
        header, *rows = map(GAP.join, zip(*map(_padded, texts, widths, numeric), strict=True))
        if screen_width and not os.getenv("NO_COLOR") and os.getenv("TERM", "dumb") != "dumb":
            header = BOLD.format(header.rstrip())
        rule = GAP.join(("─" if screen_width else "-") * width for width in widths)
        lines = [header, rule, *rows]
    return "\n".join(map(str.rstrip, lines)) + "\n"


def _wrapped(
    texts: list[list[str]], widths: list[int], numeric: list[bool], screen_width: int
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
    console = Console(width=screen_width, markup=False, emoji=False)
    with console.capture() as captured:
        console.print(table)
    return captured.get().splitlines()


def _texts(values: list[Any]) -> list[str]:
    """All floats get as many decimals as any of them needs, so that the points line up."""
    fractions = {f"{v:.{DECIMALS}f}".partition(".")[2] for v in values if isinstance(v, float)}
    decimals = max((len(digits.rstrip("0")) for digits in fractions), default=0)
    return [_shown(value, decimals) for value in values]


def _shown(value: Any, decimals: int) -> str:
    """A cell's text. Control characters are escaped, so they cannot affect the terminal."""
    if isinstance(value, float):
        is_plain = value == 0 or 10**-DECIMALS <= abs(value) < 1e15
        return f"{value:.{decimals}f}" if is_plain else f"{value:.3g}"
    if isinstance(value, datetime.datetime):
        value = value.replace(microsecond=0)
    text = as_text(value)
    return text if text.isprintable() else CONTROL_CHARACTERS.sub(lambda c: repr(c[0])[1:-1], text)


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


def _total(widths: list[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)
