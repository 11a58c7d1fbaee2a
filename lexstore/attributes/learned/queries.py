"""Asking the store about tables of words that exist only for the length of one query."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.lexicon.encoder import DIMENSIONS, Vectors
from lexstore.lexicon.synset_vectors import SynsetVectors
from lexstore.lexicon.word_vectors import word_vectors
from lexstore.store.database import Database
from lexstore.store.spaces import DEFAULT_SPACE

Given: TypeAlias = pa.Table | Mapping[str, Sequence[str]]


class Queries:
    """Each keyword argument is a table for the query: Arrow, or columns of text by name."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._connection = db.read()

    def table(self, query: str, **tables: Given) -> pa.Table:
        with self._knowing(tables) as connection:
            return connection.execute(query).to_arrow_table()

    def rows(self, query: str, **tables: Given) -> list[tuple[Any, ...]]:
        with self._knowing(tables) as connection:
            return connection.execute(query).fetchall()

    def word_vectors(self, words: Sequence[str]) -> Vectors:
        return word_vectors(self._db, DEFAULT_SPACE, words)[0]

    def synset_vectors(self, synset_ids: Collection[str]) -> SynsetVectors:
        found = self.table(
            "select synset_id, vector from synset_vectors semi join inquiry using (synset_id)",
            inquiry={"synset_id": list(synset_ids)},
        )
        codes = np.asarray(found["vector"].combine_chunks().flatten()).reshape(-1, DIMENSIONS)
        return SynsetVectors(found["synset_id"].to_pylist(), codes)

    @contextmanager
    def _knowing(self, tables: Mapping[str, Given]) -> Iterator[DuckDBPyConnection]:
        # DuckDB fails to push some join filters into Arrow, so it gets copies of its own.
        for name, given in tables.items():
            if not isinstance(given, pa.Table):
                given = pa.table(given, pa.schema(dict.fromkeys(given, pa.string())))
            self._connection.register("given", given.__arrow_c_stream__())
            self._connection.execute(f"create or replace temp table {name} as from given")
            self._connection.unregister("given")
        try:
            yield self._connection
        finally:
            for name in tables:
                self._connection.execute(f"drop table temp.{name}")
