"""The text formats that programs read: CSV, TSV, JSON, JSON Lines and the tasks' answer lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from json.encoder import encode_basestring
from typing import Any

from lexstore.errors import LexstoreError
from lexstore.tabular.cells import as_json, as_texts
from lexstore.tabular.formulas import FORMULA_STARTS, guard
from lexstore.tabular.rows import Block, Tabular, blocks

# TSV leaves a quote mark inside a value alone, so that `cut` and `awk` see glosses as they are.
NEEDS_QUOTES = {",": re.compile(r'[,;"\t\r\n]'), "\t": re.compile(r'[\t\r\n]|^"')}
FORMULA_START = re.compile(rf"\x00[{re.escape(''.join(FORMULA_STARTS))}]")
MAY_NEED_QUOTES = {",": ',;"\t\r\n', "\t": '"\t\r\n'}


def delimited(table: Tabular, delimiter: str) -> Iterator[str]:
    def lines(block: Block) -> str:
        columns = [_quoted(_guarded(as_texts(column)), delimiter) for column in block]
        if len(columns) == 1:
            columns = [[text or '""' for text in columns[0]]]
        elif delimiter == "\t" and any(_holds_any(column, "\t") for column in columns):
            # A value with tabs and line breaks looks like two rows with a stray quote mark each,
            # unless its line opens with a quote mark.
            columns[0] = [text if text[:1] == '"' else _quote(text) for text in columns[0]]
        return _lines(columns, delimiter)

    if table.column_names:
        yield lines([[name] for name in table.column_names])
    yield from map(lines, blocks(table))


def answer_lines(table: Tabular, delimiter: str) -> Iterator[str]:
    """The tasks' formats have no header and no quoting; labels are 1 and 0."""
    for block in blocks(table):
        columns = [
            as_texts([int(value) if isinstance(value, bool) else value for value in column])
            for column in block
        ]
        for column in columns:
            if _holds_any(column, delimiter + "\r\n"):
                text = next(text for text in column if _holds_any([text], delimiter + "\r\n"))
                raise LexstoreError(
                    f"The task's format cannot hold {text!r}, because it has no way to quote a "
                    f"{delimiter!r} or a line break. Choose another --format, such as csv."
                )
        yield _lines(columns, delimiter)


def json_lines(table: Tabular) -> Iterator[str]:
    for objects in _json_objects(table):
        yield "\n".join(objects) + "\n"


def json_array(table: Tabular) -> Iterator[str]:
    yield "["
    for number, objects in enumerate(_json_objects(table)):
        yield (",\n" if number else "\n") + ",\n".join(objects)
    yield "\n]\n" if len(table) else "]\n"


def _json_objects(table: Tabular) -> Iterator[Iterable[str]]:
    members = (as_json(name).replace("%", "%%") + ": %s" for name in table.column_names)
    template = "{" + ", ".join(members) + "}"
    for block in blocks(table):
        yield map(template.__mod__, zip(*map(_json_values, block), strict=True))


def _json_values(column: Sequence[Any]) -> Iterable[str]:
    types = set(map(type, column))
    if types <= {str, type(None)}:
        return ["null" if text is None else encode_basestring(text) for text in column]
    if types <= {int, float, bool, type(None)}:
        return as_json(column)[1:-1].split(", ")
    return map(as_json, column)


def _guarded(texts: Sequence[str]) -> Sequence[str]:
    if not FORMULA_START.search("\0" + "\0".join(texts)):
        return texts
    return [guard(text) if text[:1] in FORMULA_STARTS else text for text in texts]


def _quoted(texts: Sequence[str], delimiter: str) -> Sequence[str]:
    if not _holds_any(texts, MAY_NEED_QUOTES[delimiter]):
        return texts
    needs_quotes = NEEDS_QUOTES[delimiter].search
    return [_quote(text) if needs_quotes(text) else text for text in texts]


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _holds_any(texts: Sequence[str], characters: str) -> bool:
    joined = "".join(texts)
    return any(character in joined for character in characters)


def _lines(columns: Sequence[Sequence[str]], delimiter: str) -> str:
    return "\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\n"
