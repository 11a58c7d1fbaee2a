"""The saved answers that a review sheet was written from. Beside them, its edits show."""

import re
from collections import defaultdict
from typing import Any, TypeAlias

from duckdb import DuckDBPyConnection

from lexstore.tabular.formulas import unguard
from lexstore.tabular.values import tidy

Row: TypeAlias = dict[str, Any]

SAVED = """
    select
        run_id, sense_id, rank, term, placements.pos, placements.definition, operation, confidence,
        synset_id, name as synset
    from placements
    left join synsets on id = synset_id
    where list_contains(?, run_id)
"""
# A number, a date, a time or a truth value, as a spreadsheet saves it.
CONVERTED = re.compile(
    r"[\d.,:/%+ E-]+([AP]M)?|\d+[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}[- ]\d+|TRUE|FALSE"
)


class Proposals:
    def __init__(self, connection: DuckDBPyConnection, run_ids: set[int]) -> None:
        saved: list[Row] = (
            connection.sql(SAVED, params=[sorted(run_ids)]).to_arrow_table().to_pylist()
        )
        self._by_id: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
        self._by_text = {}
        for row in saved:
            key = row["run_id"], row["rank"]
            self._by_id[*key, _as_number(row["sense_id"])].append(row)
            self._by_text[*key, row["term"], row["definition"]] = row

    def behind(self, row: Row) -> Row | None:
        """A sheet may come from another store, so a run's number and an id alone prove nothing."""
        key = row["run_id"], row["rank"] or 1
        likeness = [
            (is_kept(row, saved, "term") + is_kept(row, saved, "definition"), saved)
            for saved in self._by_id.get((*key, _as_number(row["sense_id"] or "")), ())
        ]
        kept, saved = max(likeness, key=lambda pair: pair[0], default=(0, None))
        return saved if kept else self._by_text.get((*key, row["term"], row["definition"]))


def is_kept(row: Row, saved: Row, name: str) -> bool:
    """Whether a cell is as it was written, but for what a spreadsheet does to CSV unasked."""
    text, original = row[name], saved[name]
    if text is None or original is None:
        return False
    if original in (text, unguard(text)):
        return True
    if not text.isascii():
        misread = (original.encode().decode(page, "replace") for page in ("cp1252", "latin-1"))
        return unguard(text) in map(tidy, misread)
    if isinstance(number := _as_number(original), float) and isinstance(_as_number(text), float):
        return _as_number(text) == number
    is_convertible = re.fullmatch(
        r"(?i)true|false|[\w .,:/%+$-]{0,9}\d[\w .,:/%+-]{0,19}", original
    )
    return bool(is_convertible and CONVERTED.fullmatch(text))


def _as_number(text: str) -> float | str:
    return float(text) if re.fullmatch(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?", text) else text
