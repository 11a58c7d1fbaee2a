"""What a wordnet reader hands to the loader."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from lexstore.errors import LexstoreError

TABLES = (
    "synsets",
    "senses",
    "relations",
    "sense_relations",
    "examples",
    "verb_frames",
    "inflections",
    "wordnet_details",
    "taxonomy_source",
)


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
