"""What vectors say about a sense: the synsets nearest to it, and how near each candidate is."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.synset_vectors import (
    RowNumbers,
    SynsetVectors,
    load_synset_vectors,
    quantize,
)
from lexstore.placement.ranker.query_encoder import CHILDREN_WEIGHT, COSINE_WEIGHT
from lexstore.placement.ranker.senses import SenseVectors

NEAREST = 40
GLOSS_SHARPNESS = 20
PAIRS_PER_BLOCK = 2048


class SynsetSearch:
    """The synsets of one part of speech that a sense may be placed at."""

    def __init__(self, synsets: SynsetVectors, links: pa.Table) -> None:
        self.ids = pa.array(synsets.ids, pa.string())
        self._synsets = synsets
        rows = {name: pc.index_in(links[name], self.ids) for name in ("synset_id", "parent_id")}
        within = pa.table(rows).drop_null().sort_by("parent_id")
        self._children = within["synset_id"].to_numpy()
        self._child_counts = np.bincount(within["parent_id"].to_numpy(), minlength=len(self.ids))
        self._first_child = np.cumsum(self._child_counts) - self._child_counts
        self._priors = (CHILDREN_WEIGHT / COSINE_WEIGHT * np.log1p(self._child_counts)).astype("f")

    def nearest(self, senses: SenseVectors, items: RowNumbers) -> pa.Table:
        """For each item, the synsets most like it and its likeliest parents, with their scores."""
        searches = {
            "gloss": (GLOSS_SHARPNESS, self._synsets.nearest(senses.blend[items], NEAREST)),
            "query": (
                COSINE_WEIGHT,
                self._synsets.nearest(senses.query[items], NEAREST, self._priors),
            ),
        }
        tables = []
        for search, (weight, (rows, cosines)) in searches.items():
            askers, places = np.indices(rows.shape)
            columns = {
                "item": items[askers.ravel()],
                "search": pa.repeat(search, rows.size),
                "synset_id": self.ids.take(rows.ravel()),
                "rank": places.ravel() + 1,
                "score": weight * cosines.ravel().astype(float),
            }
            tables.append(pa.table(columns))
        return pa.concat_tables(tables)

    def cosines(
        self, senses: SenseVectors, items: RowNumbers, synset_ids: pa.ChunkedArray
    ) -> dict[str, Vectors]:
        """Each way of comparing `items[i]` with `synset_ids[i]`, by the name of its feature."""
        rows = pc.index_in(synset_ids, self.ids).to_numpy()
        cosines = {
            f"{name}_cosine": _cosines(getattr(senses, name), items, self._synsets, rows)
            for name in ("query", "term", "definition", "subject", "blend")
        }
        parents, family_rows = np.unique(rows, return_inverse=True)
        families = self._families(parents)
        return cosines | {
            "query_score": cosines["query_cosine"] + self._priors[rows],
            "family_cosine": _cosines(senses.blend, items, families, family_rows),
            "family_term_cosine": _cosines(senses.term, items, families, family_rows),
            "family_query_cosine": _cosines(senses.query, items, families, family_rows),
        }

    def _families(self, parents: RowNumbers) -> SynsetVectors:
        """Each synset's vector plus its children's, as a new sense resembles its siblings."""
        codes = self._synsets.codes
        sums, counts = codes[parents].astype(np.float32), self._child_counts[parents]
        for count in np.unique(counts):
            alike = np.flatnonzero(counts == count)
            children = self._children[self._first_child[parents[alike], None] + np.arange(count)]
            sums[alike] += codes[children].sum(axis=1, dtype=np.float32)
        return SynsetVectors([], quantize(sums))


def load_search(db: Database, pos: str, under: str | None) -> SynsetSearch:
    """The synsets of a part of speech, or only the one with the id `under` and those below it."""

    def load() -> SynsetSearch:
        queries, synsets = Queries(db.read()), load_synset_vectors(db, pos)
        if under is not None:
            below = "select synset_id from hypernym_closure where ancestor_id = ?"
            ids = sorted({under, *queries.column(below, under)} & synsets.row_of.keys())
            synsets = SynsetVectors(ids, synsets.codes[[synsets.row_of[id] for id in ids]])
        return SynsetSearch(synsets, queries.table("select synset_id, parent_id from hypernyms"))

    return db.cached((SynsetSearch, pos, under), load)


def _cosines(
    asked: Vectors, items: RowNumbers, synsets: SynsetVectors, rows: RowNumbers
) -> Vectors:
    senses = SynsetVectors([], quantize(asked))
    dots = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), PAIRS_PER_BLOCK):
        block = slice(start, start + PAIRS_PER_BLOCK)
        pairs = senses.codes[items[block]], synsets.codes[rows[block]]
        dots[block] = np.einsum("ij,ij->i", *pairs, dtype=np.int32)
    cosines: Vectors = dots / senses.norms[items] / synsets.norms[rows]
    return cosines
