"""Showing what the decisions on a run would change, and handing them to `accept`."""

import hashlib
from dataclasses import replace
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.review.accept import accept
from lexstore.review.fields import read_review
from lexstore.review.plan import plan
from lexstore.web.steps import save_waiting_steps

# A row that is placed at another row waits until that one is accepted too.
READY = """
    with recursive decided as materialized (from review_decisions where run_id = $1),
    ready (item) as (
        select item from decided where accept = 'yes' and target_item is null
        union
        select decided.item from decided join ready on target_item = ready.item
    )
    select * exclude (target_item, decided_at)
    from decided
    where accept = 'no' or item in (from ready)
    order by item
"""


def sheet(db: Database, run_id: int) -> pa.Table:
    save_waiting_steps(db)
    query = "select * exclude (item, target_item) from review_decisions where run_id = ?"
    return db.read().sql(query, params=[run_id]).to_arrow_table()


class Pending:
    """A snapshot of the decisions that can be applied. `fingerprint` is a hash of them."""

    def __init__(self, db: Database, run_id: int) -> None:
        save_waiting_steps(db)
        self._db = db
        rows = db.read().sql(READY, params=[run_id]).to_arrow_table()
        if not rows:
            raise LexstoreError(
                "Nothing can be applied yet. A row that is placed at another row waits until that "
                "one is accepted."
            )
        self.fingerprint = hashlib.sha256(repr(rows.to_pydict()).encode()).hexdigest()
        self._items = rows["item"].to_pylist()
        review = read_review(rows.drop_columns(["item", "place"]), None)
        lines = rows["item"].to_numpy().astype("int64") + 1
        self._review = replace(review, name=f"review of run {run_id}", lines=lines)

    def changes(self) -> dict[int, Any]:
        """What each decision would do, by item."""
        rows = plan(self._db.read(), self._review)
        return {self._items[row.number]: row.change for row in rows if row.change}

    def apply(self) -> int | None:
        """Return the number of the acceptance, if anything changed."""
        changes = accept(self._db, self._review, None, False)
        return next(iter(changes["acceptance_id"].to_pylist()), None)
