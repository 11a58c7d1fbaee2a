"""Embedding spaces: loading them, and asking them for cosines and neighbours."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lexstore.api.base import StoreBase
from lexstore.db.location import PathLike
from lexstore.embeddings.spaces import DEFAULT_SPACE, find_space, remove_space
from lexstore.errors import LexstoreError, unknown
from lexstore.progress import note
from lexstore.tabular.arguments import parse_definition, parse_path, parse_top

if TYPE_CHECKING:
    import pyarrow as pa

    from lexstore.tabular.reader import Source

# The vectors are float32, so further digits would be noise.
COSINE_DIGITS = 6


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
        are loaded only with `format="gensim"`. Other vectors under a name in use need `replace`.
        """
        from lexstore.ingest.vectors.load import ingest_vectors

        if format not in (formats := ("auto", "gensim")):
            raise unknown(
                "format", format, formats, "auto reads word2vec, GloVe and fastText files."
            )
        space, screen = ingest_vectors(
            self._db, parse_path(source), name, limit, pickled=format == "gensim", replace=replace
        )
        return IngestedSpace(
            name, space.words, space.dimensions, screen.repeated.count, screen.unreadable.count
        )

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
        import pyarrow as pa

        from lexstore.embeddings.neighbours import cosines, require_vector

        words = [_text(word1), _text(word2)]
        pair = pa.table({"word1": words[:1], "word2": words[1:]})
        (cosine,) = cosines(self._db, embeddings, pair).to_pylist()
        if cosine is None:
            for word in words:
                require_vector(self._db, embeddings, word)
        return round(float(cosine), COSINE_DIGITS)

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

        find_space(self._db.read(), embeddings)
        table = read_table(source, kinds.WORD_PAIRS, columns=columns)
        scores = cosines(self._db, embeddings, table.fields)
        if scores.null_count:
            note(f"{scores.null_count:,} of {len(table):,} pairs have a word not in {embeddings}.")
        rows = numbered(table.fields).append_column("cosine", scores)
        return table.with_extras(rows).drop_columns("item")

    def neighbours(
        self, word: str, *, embeddings: str = DEFAULT_SPACE, top: int = 10
    ) -> list[Neighbour]:
        """The other words nearest to a word. The default space holds the wordnet's words."""
        from lexstore.embeddings.neighbours import nearest_words

        found = nearest_words(self._db, embeddings, _text(word), parse_top(top))
        return [Neighbour(other, round(cosine, COSINE_DIGITS)) for other, cosine in found]

    def nearest_synsets(self, text: str, *, top: int = 10) -> list[SynsetNeighbour]:
        """The synsets nearest to any text, in the default space."""
        from lexstore.embeddings.neighbours import nearest_synsets

        return [
            SynsetNeighbour(synset_id, name, definition, round(cosine, COSINE_DIGITS))
            for synset_id, name, definition, cosine in nearest_synsets(
                self._db, _text(text), parse_top(top)
            )
        ]


def _text(typed: str) -> str:
    if not (text := parse_definition(typed)):
        raise LexstoreError("The word is empty. Give a word or a phrase.")
    return text
