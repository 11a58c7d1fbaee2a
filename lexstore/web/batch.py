"""The run under review: its rows, and ranking more candidates for them on demand."""

import json
import threading
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import pyarrow as pa
from threadpoolctl import threadpool_limits

from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.export.report.answers import CANDIDATE_COLUMNS
from lexstore.history.change import form_of
from lexstore.lexicon.profile import all_profiles
from lexstore.placement.items import as_items
from lexstore.placement.place import described
from lexstore.placement.registry import make_system
from lexstore.review.columns import row_reference
from lexstore.runs.batch import run_batch
from lexstore.runs.system import System

# One for each digit key.
CANDIDATES = 9
SENSE = pa.schema(dict.fromkeys(["sense_id", "term", "pos", "definition", "domain"], pa.string()))
RELATED = {"suggested_parent": "hypernym", "possible_duplicate": "same_as"}
RUNS = """
    select run_id, created_at::text, source, system, settings
    from runs
    semi join placements using (run_id)
    where run_id = $1 or ($1 is null and run_id not in (select run_id from placement_judgements))
    order by run_id desc
"""


class Batch:
    def __init__(self, db: Database, run: tuple[int, str, str, str, str]) -> None:
        self._db = db
        self._ranking = threading.Lock()
        self.run_id, self.created_at, self.source, self._system, self._settings = run
        query = f"from placements where run_id = {self.run_id} and rank = 1 order by item"
        self.rows: list[dict[str, Any]] = db.read().sql(query).to_arrow_table().to_pylist()

    def is_in_store(self) -> bool:
        run = first_row(self._db.read(), RUNS, self.run_id)
        return run is not None and run[1] == self.created_at

    def related_rows(self) -> list[tuple[int, int, str, float]]:
        """Suggested links between rows, as (item, other row's item, relation, confidence)."""
        items = {}
        for row in self.rows:
            for name in (row["term"], row_reference(row["term"], row["sense_id"])):
                items[form_of(name)] = row["item"]
        return [
            (row["item"], items[form_of(row[column])], relation, row[f"{column}_confidence"])
            for row in self.rows
            for column, relation in RELATED.items()
            if row[column]
        ]

    def candidates(self, texts: Sequence[tuple[int, str, str | None]]) -> list[list[Any]]:
        """Rank candidates for each (item, term, definition), as lists of `CANDIDATE_COLUMNS`."""
        rows = [self.rows[item] | {"term": term, "definition": text} for item, term, text in texts]
        senses = pa.Table.from_pylist(rows, SENSE)
        found: list[list[Any]] = [[] for _ in rows]
        # NumPy would otherwise take every core, and hold up the page.
        with self._ranking, threadpool_limits(1):
            answered = run_batch(self._db, self._ranking_system(), as_items(senses))
        for answer in described(self._db, senses, answered).to_pylist():
            found[answer["item"]].append([answer[name] for name in CANDIDATE_COLUMNS])
        return found

    def _ranking_system(self) -> System:
        """The run's overlap profile if it used one, or else the default system.

        A baseline cannot be used here, because it gives only one answer.
        """
        name = self._system if self._system in all_profiles(self._db) else None
        system = make_system(self._db, name, top=CANDIDATES)
        settings = json.loads(self._settings)
        kept = {"domain", "under"} & settings.keys() & {field.name for field in fields(system)}
        return replace(system, **{name: settings[name] for name in kept})


def choose_batch(db: Database, run_id: int | None) -> Batch | None:
    """By default the latest run of `place`, if there is one."""
    if run := first_row(db.read(), RUNS, run_id):
        return Batch(db, run)
    if run_id is not None:
        raise LexstoreError(f"There is no run {run_id} of place. `Store.runs()` lists them.")
    return None
