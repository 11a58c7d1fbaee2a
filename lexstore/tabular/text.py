"""The text formats that programs read: CSV, TSV, JSON, JSON Lines and SemEval answer files."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from types import SimpleNamespace
from typing import Any

from lexstore.errors import LexstoreError
from lexstore.tabular.formulas import guard_all
from lexstore.tabular.rows import Columns, as_json, as_text, blocks

# The csv module quotes a value that holds any character of the line terminator. This dummy
# terminator makes it also quote semicolons and tabs, at which some spreadsheets split values.
CSV_TERMINATOR = ";\t\r\n"
# TSV leaves a quote mark inside a value alone, so that `cut` and `awk` see glosses as they are.
NEEDS_QUOTES = {",": re.compile('[;"\t\r\n]'), "\t": re.compile('["\r\n](?<![^\t]")')}


def delimited_lines(columns: Columns, delimiter: str, quoting: Any) -> Iterator[str]:
    """Rows that need quotes go through the csv module. Joining the others is quicker."""
    # `writerow` returns what `write` does, which here is the line itself.
    file = SimpleNamespace(write=str)
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=CSV_TERMINATOR)
    for block in chain([[[name] for name in columns]], blocks(columns)):
        lines = []
        for row in zip(*(guard_all(_texts(values)) for values in block), strict=True):
            line = delimiter.join(row)
            holds_delimiter = line.count(delimiter) >= len(row)
            if holds_delimiter or not line or NEEDS_QUOTES[delimiter].search(line):
                line = writer.writerow(row).removesuffix(CSV_TERMINATOR)
            lines.append(line + "\n")
        yield "".join(lines)


def json_lines(columns: Columns) -> Iterator[str]:
    for block in blocks(columns):
        records = map(dict, map(zip, repeat(columns), zip(*block, strict=True)))
        yield "\n".join(as_json(records)) + "\n"


def json_array(columns: Columns) -> Iterator[str]:
    pieces = 0
    for pieces, lines in enumerate(json_lines(columns), start=1):
        yield ("[\n" if pieces == 1 else ",\n") + lines.rstrip().replace("\n", ",\n")
    yield "\n]\n" if pieces else "[]\n"


def answer_lines(columns: Columns, delimiter: str) -> Iterator[str]:
    """The SemEval answer formats, which have no header and no quoting. Labels are 1 and 0."""
    breaks_a_row = re.compile(f"[{delimiter}\r\n]").search
    for block in blocks(columns):
        texts = [_texts([int(v) if isinstance(v, bool) else v for v in values]) for values in block]
        if breaks_a_row("".join(chain(*texts))):
            faulty = next(filter(breaks_a_row, chain(*texts)))
            raise LexstoreError(
                f"The task's format cannot hold {faulty!r}, as it cannot quote a {delimiter!r} or "
                "a line break. Use `format='csv'`."
            )
        yield "\n".join(map(delimiter.join, zip(*texts, strict=True))) + "\n"


def _texts(values: list[Any]) -> list[str]:
    is_plain = set(map(type, values)) <= {str, int, float}
    return list(map(str if is_plain else as_text, values))


WRITERS: dict[str, Callable[[Columns], Iterator[str]]] = {
    "csv": partial(delimited_lines, delimiter=",", quoting=csv.QUOTE_MINIMAL),
    "tsv": partial(delimited_lines, delimiter="\t", quoting=csv.QUOTE_ALL),
    "json": json_array,
    "jsonl": json_lines,
}
