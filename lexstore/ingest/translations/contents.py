"""What a reader of translations hands to the loader."""

from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True)
class Lexicon:
    """`language` is the file's own code.

    `items` has the columns line, position, synset (the file's id), ili (null if there is none),
    kind, text and written (the spelling that finds a word).
    """

    name: str
    language: str
    items: pa.Table
    version: str | None = None
    url: str | None = None
    license: str | None = None
