"""What a wordnet reader hands to the loader."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from lexstore.db.changes import WORDNET_TABLES
from lexstore.errors import LexstoreError

# The loader writes the row of `wordnet` itself, and corpus counts come from a file of their own.
TABLES = tuple(table for table in WORDNET_TABLES if table not in ("wordnet", "corpus_counts"))


@dataclass(frozen=True)
class WordnetContents:
    """A whole wordnet: its row of the `wordnet` table, and the rows of each of `TABLES`."""

    name: str
    version: str
    license: str
    checksum: str
    tables: Mapping[str, pa.Table]
    lexicon_id: str | None = None
    taxonomy_format: str | None = None


def damaged(file: object, line: int, problem: str) -> LexstoreError:
    return LexstoreError(
        f"{file}, line {line}: {problem}. Correct the line, or fetch the file again."
    )
