"""What vectors say about an item: the synsets nearest to it, and how near each candidate is."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.embeddings.synset_vectors import (
    Codes,
    RowNumbers,
    SynsetVectors,
    load_synset_vectors,
    quantize,
)

NEAREST_GLOSSES = 50
NEAREST_FAMILIES = 25
LARGEST_TERM_WEIGHT = 0.7
PAIRS_PER_BLOCK = 2048


@dataclass(frozen=True)
class Meanings:
    """One row per item. `blend` mixes term and definition; `agreement` is their cosine."""

    term: Vectors
    definition: Vectors
    blend: Vectors
    agreement: Vectors

    @classmethod
    def of(cls, terms: list[str], definitions: list[str]) -> "Meanings":
        texts = {text: row for row, text in enumerate({*terms, *definitions})}
        vectors = encode(list(texts))
        term = vectors[[texts[text] for text in terms]]
        definition = vectors[[texts[text] for text in definitions]]
        agreement = (term * definition).sum(axis=1)
        # A term that the encoder can't relate to its definition, such as an acronym, is noise.
        weight = np.clip(2 * agreement, 0, LARGEST_TERM_WEIGHT)
        return cls(term, definition, definition + weight[:, None] * term, agreement)


class Space:
    """The synsets of one part of speech, each alone and summed with its children as a family.

    A new concept resembles its future siblings more than it does its parent's own gloss.
    """

    def __init__(self, glosses: SynsetVectors, links: pa.Table) -> None:
        self._ids = pa.array(glosses.ids, pa.string())
        children, parents = (pc.index_in(column, self._ids) for column in links.columns)
        within = pa.table({"child": children, "parent": parents}).drop_null()
        heads, families = np.unique(within["parent"].to_numpy(), return_inverse=True)
        self._family_of_row = np.full(len(glosses.ids), -1)
        self._family_of_row[heads] = np.arange(len(heads))
        self._glosses = glosses
        self._families = SynsetVectors(
            self._ids.take(heads).to_pylist(),
            _family_codes(glosses.codes, heads, within["child"].to_numpy(), families),
        )

    def neighbours(self, meanings: Meanings, items: RowNumbers) -> pa.Table:
        """The nearest glosses and the nearest families of each of these items."""
        queries = meanings.blend[items]
        return pa.concat_tables(
            [
                _nearest("gloss", self._glosses, items, queries, NEAREST_GLOSSES),
                _nearest("family", self._families, items, queries, NEAREST_FAMILIES),
            ]
        )

    def cosines(
        self, meanings: Meanings, items: RowNumbers, synset_ids: pa.ChunkedArray
    ) -> dict[str, Vectors]:
        """Each way of comparing `items[i]` with `synset_ids[i]`, by name."""
        rows = pc.index_in(synset_ids, self._ids).to_numpy()
        families = self._family_of_row[rows]
        is_parent = families >= 0
        cosines = {}
        for name in ("term", "definition", "blend"):
            asked = SynsetVectors([], quantize(getattr(meanings, name)))
            cosines[f"{name}_cosine"] = own = _cosines(asked, items, self._glosses, rows)
            cosines[f"{name}_family_cosine"] = shared = own.copy()
            shared[is_parent] = _cosines(
                asked, items[is_parent], self._families, families[is_parent]
            )
        return cosines


def load_space(db: Database, pos: str) -> Space:
    """The space of a part of speech. Kept until the store changes."""

    def load() -> Space:
        links = db.read().sql("select synset_id, parent_id from hypernyms").to_arrow_table()
        return Space(load_synset_vectors(db, pos), links)

    return db.cached((Space, pos), load)


def _family_codes(
    codes: Codes, heads: RowNumbers, children: RowNumbers, families: RowNumbers
) -> Codes:
    """Each head's vector plus its children's. Families of one size are summed together."""
    sizes = np.bincount(families, minlength=len(heads))
    members, starts = children[np.argsort(families)], np.cumsum(sizes) - sizes
    summed = np.empty_like(codes[heads])
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        rows = np.column_stack([heads[alike], members[starts[alike, None] + np.arange(size)]])
        summed[alike] = quantize(codes[rows].sum(axis=1, dtype=np.float32))
    return summed


def _nearest(
    search: str, synsets: SynsetVectors, items: RowNumbers, queries: Vectors, k: int
) -> pa.Table:
    rows, cosines = synsets.nearest(queries, k)
    askers, places = np.indices(rows.shape)
    return pa.table(
        {
            "item": items[askers.ravel()],
            "search": pa.repeat(search, rows.size),
            "synset_id": pa.array([synsets.ids[row] for row in rows.ravel().tolist()], pa.string()),
            "rank": places.ravel() + 1,
            "cosine": cosines.ravel().astype(np.float64),
        }
    )


def _cosines(
    asked: SynsetVectors, items: RowNumbers, synsets: SynsetVectors, rows: RowNumbers
) -> Vectors:
    dots = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), PAIRS_PER_BLOCK):
        block = slice(start, start + PAIRS_PER_BLOCK)
        pairs = asked.codes[items[block]], synsets.codes[rows[block]]
        dots[block] = np.einsum("ij,ij->i", *pairs, dtype=np.int32)
    cosines: Vectors = dots / asked.norms[items] / synsets.norms[rows]
    return cosines
