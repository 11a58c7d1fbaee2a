"""The wordnet as it was ingested, for evaluations that accepted senses must not affect."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexstore.db.connect import first_row
from lexstore.db.database import Database
from lexstore.db.draft import beside
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.review.acceptances import undo_everything
from lexstore.runs.system import System


@contextmanager
def original_wordnet(
    db: Database, systems: Iterable[System] = (), *, to_change: bool = False
) -> Iterator[Database]:
    """Yield the store itself if nothing is accepted, else a temporary copy with accepts undone.

    `to_change` asks for a copy in any case.
    `systems` are prepared in the store first, so that their one-off work outlives the copy.
    """
    has_accepted = first_row(db.read(), "from change_log where status = 'applied' limit 1")
    if not has_accepted and not to_change:
        yield db
        return
    for system in systems:
        system.prepare(db)
    with (
        tempfile.TemporaryDirectory(prefix="lexstore-") as folder,
        closing(_copy(db, Path(folder))) as copy,
    ):
        if has_accepted:
            note("Leaving the accepted senses out of this measurement.")
            undo_everything(copy)
        yield copy


def _copy(db: Database, folder: Path) -> Database:
    """Copy the store into `folder`. A read connection keeps writers out during the copy."""
    db.read()
    try:
        for path in filter(Path.exists, (beside(db.path, "wal"), db.path)):
            shutil.copyfile(path, folder / path.name)
    except OSError as error:
        raise LexstoreError(
            f"Cannot make a working copy of the store in {folder}: {error.strerror}. "
            "Free some space there, or set TMPDIR."
        ) from error
    finally:
        # Copying closed a handle on the file, which released this process's lock on it. Close the
        # store, so that the next read takes the lock again.
        db.close()
    return Database(folder / db.path.name)
