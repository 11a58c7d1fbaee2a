"""What vectors say about a sense: the synsets nearest to it, and how near each candidate is."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, with_columns
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.matrices import ROWS_PER_BLOCK
from lexstore.embeddings.synset_vectors import (
    Codes,
    RowNumbers,
    SynsetVectors,
    load_synset_vectors,
    quantize,
)
from lexstore.inference import in_blocks

NEAREST = 40
GLOSS_SHARPNESS = 20
# A parent's score is COSINE_WEIGHT * cosine + CHILDREN_WEIGHT * log(1 + its number of children).
COSINE_WEIGHT = 25
CHILDREN_WEIGHT = 0.8


class SynsetSearch:
    """The synsets of a part of speech, or only the one with the id `under` and those below it.

    In the methods, `vectors` are those of `text_vectors` and the query vectors, by item.
    """

    def __init__(self, db: Database, pos: str, under: str | None) -> None:
        queries, synsets = Queries(db.read()), load_synset_vectors(db, pos)
        if under is not None:
            below = "select synset_id from hypernym_closure where ancestor_id = ?"
            ids = sorted({under, *queries.column(below, under)} & synsets.row_of.keys())
            synsets = SynsetVectors(ids, synsets.codes[[synsets.row_of[id] for id in ids]])
        self._synsets, self._ids = synsets, pa.array(synsets.ids, pa.string())
        links = queries.table("select synset_id, parent_id from hypernyms")
        rows = {name: pc.index_in(links[name], self._ids) for name in links.column_names}
        within = pa.table(rows).drop_null().sort_by("parent_id")
        self._children = within["synset_id"].to_numpy()
        self._child_counts = np.bincount(within["parent_id"].to_numpy(), minlength=len(self._ids))
        self._first_child = np.cumsum(self._child_counts) - self._child_counts
        self._priors = (CHILDREN_WEIGHT / COSINE_WEIGHT * np.log1p(self._child_counts)).astype("f")

    def nearest(self, vectors: Mapping[str, Vectors], items: RowNumbers) -> Iterator[pa.Table]:
        """The synsets most like each item, then its likeliest parents. `share` is a softmax."""
        for role, asked, sharpness, bonus in (
            ("gloss", vectors["blend"], GLOSS_SHARPNESS, 0.0),
            ("query", vectors["query"], COSINE_WEIGHT, self._priors),
        ):
            rows, cosines = self._synsets.nearest(asked[items], NEAREST, bonus)
            odds = np.exp(sharpness * cosines.astype(float))
            askers, places = np.indices(rows.shape)
            columns = {
                "item": items[askers.ravel()],
                "role": pa.repeat(role, rows.size),
                "synset_id": self._ids.take(rows.ravel()),
                "rank": places.ravel() + 1,
                "share": (odds / odds.sum(axis=1, keepdims=True)).ravel(),
            }
            yield pa.table(columns)

    def with_cosines(self, vectors: Mapping[str, Vectors], evidence: pa.Table) -> pa.Table:
        """The candidates that are among these synsets, with the features that vectors give."""
        found = pc.index_in(evidence["synset_id"], self._ids)
        evidence, rows = evidence.filter(found.is_valid()), found.drop_null().to_numpy()
        items = evidence["item"].to_numpy()
        own = {name: _cosines(asked, items, self._synsets, rows) for name, asked in vectors.items()}
        parents, family_rows = np.unique(rows, return_inverse=True)
        families = self._families(parents)
        return with_columns(
            evidence,
            query_cosine=own["query"],
            query_score=own["query"] + self._priors[rows],
            term_cosine=own["term"],
            definition_cosine=own["definition"],
            subject_cosine=own["subject"] * evidence["has_subject"].to_numpy(),
            blend_cosine=own["blend"],
            family_cosine=_cosines(vectors["blend"], items, families, family_rows),
            family_term_cosine=_cosines(vectors["term"], items, families, family_rows),
            family_query_cosine=_cosines(vectors["query"], items, families, family_rows),
            term_agreement=(vectors["term"] * vectors["definition"]).sum(axis=1)[items],
        )

    def _families(self, parents: RowNumbers) -> SynsetVectors:
        """Each synset's vector plus its children's, as a new sense resembles its siblings."""
        codes = self._synsets.codes

        def summed(block: slice) -> Codes:
            own = parents[block]
            sums, counts = codes[own].astype(np.float32), self._child_counts[own]
            for count in np.unique(counts):
                alike = np.flatnonzero(counts == count)
                children = self._children[self._first_child[own[alike], None] + np.arange(count)]
                sums[alike] += codes[children].sum(axis=1, dtype=np.float32)
            return quantize(sums)

        return SynsetVectors([], np.concatenate(in_blocks(summed, len(parents), ROWS_PER_BLOCK)))


def load_search(db: Database, pos: str, under: str | None) -> SynsetSearch:
    return db.cached((SynsetSearch, pos, under), lambda: SynsetSearch(db, pos, under))


def _cosines(
    asked: Vectors, items: RowNumbers, synsets: SynsetVectors, rows: RowNumbers
) -> Vectors:
    """The cosine of `asked[items[i]]` with the synset in `rows[i]`, for each `i`."""
    senses = SynsetVectors([], quantize(asked))

    def products(block: slice) -> Vectors:
        pairs = senses.codes[items[block]], synsets.codes[rows[block]]
        return np.asarray(np.einsum("ij,ij->i", *pairs, dtype=np.int32), np.float32)

    dots = np.concatenate(in_blocks(products, len(rows), ROWS_PER_BLOCK))
    return np.asarray(dots / senses.norms[items] / synsets.norms[rows])
