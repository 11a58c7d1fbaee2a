"""Ingesting the wordnet."""

from pathlib import Path

from lexstore.api.base import PathLike, StoreBase


class WordnetMethods(StoreBase):
    def ingest_wordnet(self, path: PathLike | None = None) -> None:
        """Load a wordnet's folder or file, or else WordNet 3.0, and make the store if need be."""
        from lexstore.ingest.wordnet import ingest_wordnet

        ingest_wordnet(self._db, None if path is None else Path(path))
