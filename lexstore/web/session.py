"""The review app's cached view of a store, refreshed when other commands change the store."""

import threading

from lexstore.db.database import Database
from lexstore.db.writer import writer_lock
from lexstore.web.batch import choose_batch
from lexstore.web.hierarchy import Hierarchy


class Session:
    def __init__(self, db: Database, run_id: int | None) -> None:
        self.db = db
        self.batch = choose_batch(db, run_id)
        if self.batch:
            # Take the lock once, so that a read-only store fails now, not at the first decision.
            with writer_lock(db.path):
                pass
        ((self.wordnet,),) = db.read().execute("select name from wordnet").fetchall()
        self.hierarchy = Hierarchy(db)
        self.is_run_gone = False
        self._refreshing = threading.Lock()

    def refresh(self) -> None:
        with self._refreshing:
            if self.db.revision != self.hierarchy.revision:
                self.hierarchy = Hierarchy(self.db)
            self.is_run_gone = bool(self.batch and not self.batch.is_in_store())
