"""The saved answers that a review sheet was written from. Beside them, its edits show."""

import re
from typing import Any, TypeAlias

from duckdb import DuckDBPyConnection

from lexstore.ingest.formulas import unguard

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
        saved: list[Row] = connection.execute(SAVED, [sorted(run_ids)]).to_arrow_table().to_pylist()
        self._by_id = {(row["run_id"], row["rank"], row["sense_id"]): row for row in saved}
        self._by_text = {
            (row["run_id"], row["rank"], term, row["definition"]): row
            for row in saved
            for term in (row["term"], None)
        }

    def behind(self, row: Row) -> Row | None:
        """A sheet may come from another store, so a run's number and an id alone prove nothing."""
        key = row["run_id"], row["rank"] or 1
        saved = self._by_id.get((*key, row["sense_id"]))
        if saved and (is_kept(row, saved, "term") or is_kept(row, saved, "definition")):
            return saved
        saved = self._by_text.get((*key, row["term"], row["definition"]))
        if saved is None and row["definition"] and CONVERTED.fullmatch(row["term"]):
            return self._by_text.get((*key, None, row["definition"]))
        return saved


def is_kept(row: Row, saved: Row, name: str) -> bool:
    """Whether a cell is as it was written, but for what a spreadsheet does to CSV unasked."""
    text, original = row[name], saved[name]
    if text is None or original is None:
        return False
    if original in (text, unguard(text)):
        return True
    if text.isdecimal() and original.isdecimal():
        return bool(text.lstrip("0") == original.lstrip("0"))
    is_convertible = re.fullmatch(
        r"(?i)true|false|[\w .,:/%+$-]{0,9}\d[\w .,:/%+-]{0,19}", original
    )
    return bool(is_convertible and CONVERTED.fullmatch(text))
