"""The glosses as a corpus: how often an attribute is mentioned with a concept, and how near it."""

from collections.abc import Iterator, Sequence
from math import log, log1p

import numpy as np

from lexstore.db.queries import Queries, numbered
from lexstore.embeddings.encoder import Vectors
from lexstore.embeddings.synset_vectors import RowNumbers, quantize, vectors_in
from lexstore.lexicon.sense_choice import WordSenses

NEAREST = 5
SHARPNESS = 15.0
PSEUDOCOUNT = 0.3
NOWHERE = 0, np.empty(0, np.intp)

VECTORS = """
    select synset_id, vector
    from synset_vectors
    semi join (from mentioned semi join pairs on word = attribute) using (synset_id)
"""
SYNSETS_BY_WORD = """
    select word, count(*) as synsets, coalesce(list(item) filter (item >= 0), []) as rows
    from mentioned
    left join vector_rows using (synset_id)
    group by word
"""


class Cooccurrence:
    """Reads the tables `pairs` and `mentioned` that `queries` keeps.

    Only synsets that mention an attribute are loaded, and each word gets its rows among those.
    """

    def __init__(self, queries: Queries) -> None:
        (self._synset_count,) = queries.column("select count(*) from synsets")
        vectors = queries.table(VECTORS)
        self._synsets = vectors_in(vectors)
        words = queries.table(SYNSETS_BY_WORD, vector_rows=numbered(vectors.select(["synset_id"])))
        found = zip(words["synsets"].to_pylist(), words["rows"].to_numpy(), strict=True)
        self._mentions = dict(zip(words["word"].to_pylist(), found, strict=True))

    def features(
        self, attribute: str, concepts: Sequence[WordSenses]
    ) -> Iterator[dict[str, float]]:
        """The features of the kinds `counts` and `usage`, for each of the concepts."""
        count, rows = self._mentions.get(attribute, NOWHERE)
        has_attribute = np.zeros(len(self._synsets.ids), bool)
        has_attribute[rows] = True
        for concept, usage in zip(concepts, self._usage(rows, concepts), strict=True):
            concept_count, concept_rows = self._mentions.get(concept.text, NOWHERE)
            together = int(np.count_nonzero(has_attribute.take(concept_rows)))
            by_chance = concept_count * count / self._synset_count
            yield {
                "together": together,
                "attribute_count": log1p(count),
                "joint_count": log1p(together),
                "association": log((together + PSEUDOCOUNT) / (by_chance + PSEUDOCOUNT)),
                "usage_nearest": usage[0],
                "usage_density": usage[1],
                "usage_mean": usage[2],
            }

    def _usage(self, rows: RowNumbers, concepts: Sequence[WordSenses]) -> Vectors:
        if len(rows) == 0:
            return np.zeros((len(concepts), 3), np.float32)
        codes = quantize(np.array([concept.vector for concept in concepts]))
        cosines = self._synsets.all_cosines(codes, rows)
        cosines.sort()
        density = np.log(np.exp(SHARPNESS * cosines).sum(axis=1)) / SHARPNESS
        return np.column_stack([cosines[:, -NEAREST:].mean(axis=1), density, cosines.mean(axis=1)])
