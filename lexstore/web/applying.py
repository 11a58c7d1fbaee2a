"""Showing what the decisions on a run would change, and having them carried out."""

import hashlib

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.history.sql_edits import log_edits_if_any
from lexstore.review.accept import apply_decisions, preview
from lexstore.review.steps import decisions_of_run
from lexstore.web.steps import save_waiting_steps


def sheet(db: Database, run_id: int) -> pa.Table:
    save_waiting_steps(db)
    query = "select * exclude (item, target_item) from review_decisions where run_id = ?"
    return db.read().sql(query, params=[run_id]).to_arrow_table()


class Pending:
    """The decisions that can be applied now. `fingerprint` changes with them or the hierarchy."""

    def __init__(self, db: Database, run_id: int) -> None:
        save_waiting_steps(db)
        self._db = db
        self._source = f"review of run {run_id}"
        self._decisions = decisions_of_run(db.read(), run_id)
        if not self._decisions:
            raise LexstoreError(
                "Nothing can be applied yet. A row that is placed at another row waits until that "
                "one is accepted."
            )
        log_edits_if_any(db)
        self.fingerprint = hashlib.sha256(repr((self._decisions, db.revision)).encode()).hexdigest()

    def changes(self) -> dict[int, str]:
        """What each decision would do, by item."""
        outcomes = preview(self._db, self._decisions).outcomes
        return {outcome.decision.number: outcome.change for outcome in outcomes}

    def apply(self) -> int | None:
        """Return the number of the acceptance, if anything changed."""
        return apply_decisions(self._db, self._decisions, self._source).acceptance_id
