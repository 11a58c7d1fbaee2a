"""Embedding spaces: loading them, and asking them for cosines and neighbours."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.embeddings.spaces import DEFAULT_SPACE, remove_space
from lexstore.errors import LexstoreError, unknown
from lexstore.progress import warn
from lexstore.tabular.arguments import parse_definition, parse_path, parse_top

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.tabular.reader import Source


@dataclass(frozen=True)
class IngestedSpace:
    """`repeated` and `unreadable` count the rows that were skipped."""

    space: str
    words: int
    dimensions: int
    repeated: int
    unreadable: int


@dataclass(frozen=True)
class Neighbour:
    word: str
    cosine: float


@dataclass(frozen=True)
class SynsetNeighbour:
    synset_id: str
    name: str
    definition: str
    cosine: float


class VectorsMethods(StoreBase):
    def ingest_embeddings(
        self,
        source: PathLike,
        name: str,
        *,
        limit: int | None = None,
        format: Literal["auto", "gensim"] = "auto",
        replace: bool = False,
    ) -> IngestedSpace:
        """Load a vector file, or a model of gensim's downloader, as the space `name`.

        `limit` keeps the first rows only. gensim's own files are pickles, which can run code, and
        are loaded only with `format="gensim"`. To store different vectors under an existing name,
        pass `replace=True`.
        """
        from lexstore.ingest.vectors.load import ingest_vectors

        if format not in (formats := ("auto", "gensim")):
            raise unknown(
                "format", format, formats, "auto reads word2vec, GloVe and fastText files."
            )
        loader = ingest_vectors(
            self._db, parse_path(source), name, limit, pickled=format == "gensim", replace=replace
        )
        skipped = len(loader.repeated), len(loader.unreadable)
        return IngestedSpace(name, len(loader.seen), loader.file.dimensions, *skipped)

    def remove_embeddings(self, name: str) -> None:
        """Remove a space and the models trained on it."""
        remove_space(self._db, name)

    def encode(self, *, words: bool = False) -> None:
        """Store the default space's vectors of all synsets now, and with `words` of all words."""
        from lexstore.embeddings import encoding

        encoding.prepare_synset_vectors(self._db)
        if words:
            encoding.prepare_words(self._db)

    def cosine(self, word1: str, word2: str, *, embeddings: str = DEFAULT_SPACE) -> float:
        """The cosine of two words' vectors. In the default space, any two texts will do."""
        from lexstore.embeddings.neighbours import cosine

        return cosine(self._db, embeddings, _text(word1), _text(word2))

    def cosine_batch(
        self,
        source: Source,
        *,
        embeddings: str = DEFAULT_SPACE,
        columns: Mapping[str, str] | None = None,
    ) -> pa.Table:
        """The cosine of each pair of a table; null where the space lacks one of the words."""
        from lexstore.db.queries import numbered
        from lexstore.embeddings.neighbours import cosines
        from lexstore.tabular import kinds
        from lexstore.tabular.reader import read_table

        table = read_table(source, kinds.WORD_PAIRS, columns=columns)
        scores = cosines(self._db, embeddings, table.fields)
        if scores.null_count:
            warn(f"{scores.null_count:,} of {len(table):,} pairs have a word not in {embeddings}.")
        rows = numbered(table.fields).append_column("cosine", scores)
        return table.with_extras(rows).drop_columns("item")

    def neighbours(
        self, word: str, *, embeddings: str = DEFAULT_SPACE, top: int = 10
    ) -> list[Neighbour]:
        """The other words nearest to a word. The default space holds the wordnet's words."""
        from lexstore.embeddings.neighbours import nearest_words

        found = nearest_words(self._db, embeddings, _text(word), parse_top(top))
        return [Neighbour(*row) for row in found]

    def nearest_synsets(self, text: str, *, top: int = 10) -> list[SynsetNeighbour]:
        """The synsets nearest to any text, in the default space."""
        from lexstore.embeddings.neighbours import nearest_synsets

        found = nearest_synsets(self._db, _text(text), parse_top(top))
        return [SynsetNeighbour(*row) for row in found]


def _text(typed: str) -> str:
    if not (text := parse_definition(typed)):
        raise LexstoreError("The word is empty. Give a word or a phrase.")
    return text
