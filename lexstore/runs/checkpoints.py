"""A batch's answered chunks, kept as Arrow files beside the store until the run is saved."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from lexstore.db.draft import beside
from lexstore.files import copy_permissions

ABANDONED_AFTER_SECONDS = 30 * 24 * 3600


class Checkpoints:
    """Checkpoints are only a precaution, so a failure to write one does not stop the batch."""

    def __init__(self, store: Path, key: str) -> None:
        self._store = store
        self._folder = beside(store, "batches") / key
        self.is_whole = True

    def take(self, number: int) -> pa.Table | None:
        try:
            return pa.ipc.open_file((self._folder / f"{number}.arrow").read_bytes()).read_all()
        except (OSError, pa.ArrowInvalid):
            return None

    def put(self, number: int, answer: pa.Table) -> None:
        """Save a chunk's answers. A truncated file has no Arrow footer, so `take` ignores it."""
        path = self._folder / f"{number}.arrow"
        try:
            for folder in (self._folder.parent, self._folder):
                with suppress(FileExistsError):
                    folder.mkdir()
                    copy_permissions(self._store, folder)
            with pa.ipc.new_file(str(path), answer.schema) as file:
                file.write_table(answer)
            copy_permissions(self._store, path)
        except OSError:
            self.is_whole = False

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        with suppress(OSError):
            for other in self._folder.parent.iterdir():
                if time.time() - other.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                    shutil.rmtree(other)
            self._folder.parent.rmdir()
