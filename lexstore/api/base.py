"""The base class of every topic's methods, which holds the store's `Database`."""

from pathlib import Path
from typing import Self

from lexstore.db.database import Database
from lexstore.db.location import PathLike, default_path
from lexstore.progress import note


class StoreBase:
    def __init__(self, path: PathLike | None = None) -> None:
        self._db = Database(default_path(), _build) if path is None else Database(Path(path))

    @property
    def path(self) -> Path:
        """The DuckDB file."""
        return self._db.path

    def close(self) -> None:
        """Release the file, for all threads. Any later call opens it again."""
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"


def _build(db: Database) -> None:
    from lexstore.history.releases import ingest_wordnet

    note(f"There is no store at {db.path} yet: building one with WordNet 3.0.")
    ingest_wordnet(db)
