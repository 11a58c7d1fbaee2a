"""The steps of a review. A step decides one row or several, and is taken back as a whole."""

import threading
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

import msgspec

from lexstore.db import journal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError

SAVED_STEPS = """
    select strftime(decided_at, '%Y-%m-%dT%H:%M:%S.%f'), list(step order by item)
    from review_steps as step
    where run_id = ?
    group by decided_at
    order by decided_at
"""


class RowDecision(msgspec.Struct):
    """The columns of `review_steps` that the page fills."""

    item: int
    accept: Literal["yes", "no", "skip"] | None = None
    relation: Literal["hypernym", "instance_hypernym", "same_as"] | None = None
    target_id: str | None = None
    target_item: int | None = None
    term: Annotated[str, msgspec.Meta(pattern=r"\S")] | None = None
    definition: str | None = None
    similar_items: list[int] = msgspec.field(default_factory=list)
    similarities: list[float] = msgspec.field(default_factory=list)

    def __post_init__(self) -> None:
        targets = (self.target_id is not None) + (self.target_item is not None)
        if not targets == (self.accept == "yes") == (self.relation is not None):
            raise ValueError("A yes needs a relation and one target, and nothing else has them")


class Steps:
    """A run's steps. `log` is append-only, so a page can ask for the entries it has not seen.

    Each entry is a step's time and decisions. An undo appends the same time with no decisions.
    """

    def __init__(self, db: Database, run_id: int, run_created_at: str) -> None:
        self._db = db
        self._run = {"run_id": run_id, "run_created_at": run_created_at}
        self._lock = threading.Lock()
        save_waiting_steps(db)
        self.log: list[tuple[Any, ...]] = [
            (time, msgspec.convert(decisions, list[RowDecision]))
            for time, decisions in db.read().execute(SAVED_STEPS, [run_id]).fetchall()
        ]
        self._time = datetime.fromisoformat(self.log[-1][0]) if self.log else datetime.min

    def add(self, decisions: Sequence[RowDecision], replaced: datetime | None = None) -> None:
        """Write a step to the journal, and log it. `replaced` is the time of a step to replace."""
        with self._lock:
            # Steps are ordered by time, so times must increase even if the clock is put back.
            now = datetime.now(UTC).replace(tzinfo=None)
            self._time = max(now, self._time + timedelta(microseconds=1))
            decided_at = (replaced or self._time).isoformat(timespec="microseconds")
            step = {"decided_at": decided_at, "decisions": msgspec.to_builtins(decisions)}
            try:
                journal.add(self._db.path, f"{self._time:%Y%m%d%H%M%S%f}", self._run | step)
            except OSError as error:
                raise LexstoreError(
                    f"The decision was not saved: {error}. Check the free space and permissions."
                ) from error
            self.log.append((decided_at, decisions))


def save_waiting_steps(db: Database) -> None:
    """Move the journal into the store, as any write does."""
    if journal.exists(db.path):
        with db.write(on_copy=True):
            pass
