"""The answers that `place` saved. Comparing a sheet with them shows which cells were edited."""

import re
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.errors import LexstoreError
from lexstore.review.fields import REVIEW
from lexstore.tabular.formulas import unguard
from lexstore.tabular.reader import InputTable
from lexstore.tabular.values import tidy

Cells: TypeAlias = dict[str, Any]

# A row is decided otherwise if a person has rejected it, or has chosen another place in the app.
SAVED = """
    select
        item, run_id, sense_id, rank, answer.term, pos, answer.definition, operation, confidence,
        synset_id, synset_name as synset, suggested_parent, suggested_parent_confidence,
        possible_duplicate, possible_duplicate_confidence, synonyms, answer.relation, domain,
        example, is_pos_guessed, translations,
        review_key(answer.term, pos, answer.definition, synset_id, operation) as review_key,
        bool_or(try_cast(split_part(sense_id, '_', 1) as bigint) <= item + 1)
            over (partition by run_id) as has_row_numbers,
        accept = 'no' or accept = 'yes' and target_id is distinct from synset_id
            as is_decided_otherwise
    from placements as answer
    left join (
        from review_steps qualify decided_at = max(decided_at) over (partition by run_id, item)
    ) using (run_id, item)
    where list_contains({run_ids}, run_id)
"""
# A number, a date, a time or a truth value, as a spreadsheet saves it.
CONVERTED = re.compile(
    r"[\d.,:/%+ E-]+([AP]M)?|\d+[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}[- ]\d+|TRUE|FALSE"
)


def run_as_review(connection: DuckDBPyConnection, run_id: int) -> InputTable:
    """A run's best answers, as a sheet that nobody has marked."""
    if not connection.execute("from runs where run_id = ? and task = 'place'", [run_id]).fetchall():
        raise LexstoreError(f"There is no run {run_id} of place. `Store.runs()` lists them.")
    query = f"{SAVED.format(run_ids=[int(run_id)])} and rank = 1 order by item"
    rows = connection.sql(query).to_arrow_table()
    names = [field.name for field in REVIEW.fields]
    given = frozenset(rows.column_names).intersection(names)
    fields = {name: rows[name] if name in given else pa.nulls(len(rows)) for name in names}
    lines = np.asarray(rows["item"], dtype=np.int64) + 1
    return InputTable(f"run {run_id}", pa.table(fields), pa.table({}), given, lines, "row")


def saved_answers(connection: DuckDBPyConnection, sheet: list[Cells]) -> list[Cells | None]:
    """The answer that each row was written from, if this store has it.

    A sheet may come from another store, so its key or its text must agree as well as its numbers.
    """
    run_ids = [int(run) for run in {row["run_id"] for row in sheet} if run and 0 < run < 2**31]
    if not run_ids:
        return [None] * len(sheet)
    index: dict[tuple[object, ...], Cells] = {}
    for saved in connection.sql(SAVED.format(run_ids=run_ids)).to_arrow_table().to_pylist():
        for key in _lookup_keys(saved):
            index.setdefault(key, saved)

    def find(cells: Cells) -> Cells | None:
        candidates = [index[key] for key in _lookup_keys(cells) if key in index]
        if cells["review_key"]:
            return next((s for s in candidates if s["review_key"] == cells["review_key"]), None)
        best = max(candidates, key=lambda saved: len(_unedited(cells, saved)), default=None)
        return best if best and _unedited(cells, best) else None

    return list(map(find, sheet))


def restored(cells: Cells, saved: Cells | None, given: frozenset[str]) -> Cells:
    """The row with deleted columns, and cells that a spreadsheet converted, restored."""
    if saved is None:
        return cells
    deleted = [name for name in saved if name not in given]
    return cells | {name: saved[name] for name in deleted + _unedited(cells, saved, "sense_id")}


def _lookup_keys(cells: Cells) -> list[tuple[object, ...]]:
    id = cells["sense_id"] or ""
    names = id, _as_number(id), cells["review_key"], (cells["term"], cells["definition"])
    return [(cells["run_id"], cells["rank"] or 1, name) for name in names]


def _unedited(cells: Cells, saved: Cells, *others: str) -> list[str]:
    """Which of the term, the definition and these other columns nobody has edited."""
    return [name for name in ("term", "definition", *others) if _is_same(cells[name], saved[name])]


def _is_same(text: str | None, original: str | None) -> bool:
    """Whether a cell is as `place` wrote it, or only as a spreadsheet converted it."""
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
