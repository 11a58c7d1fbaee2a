"""The glosses as a corpus: how often an attribute is mentioned with a concept, and how near it."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lexstore.db.queries import Queries
from lexstore.embeddings.synset_vectors import quantize, vectors_in
from lexstore.lexicon.sense_choice import WordSenses

NEAREST = 5
SHARPNESS = 15.0
PSEUDOCOUNT = 0.3

NOWHERE = np.empty(0, np.int32)
SYNSETS_BY_WORD = """
    select word, list(gloss_id) as numbers
    from mentioned join gloss_numbers using (synset_id)
    group by word
"""
VECTORS = """
    select gloss_id, synset_id, vector
    from synset_vectors
    join gloss_numbers using (synset_id)
    semi join (from mentioned semi join attributes using (word)) using (synset_id)
"""


class Cooccurrence:
    """The synsets that mention each word of the table `mentioned` that `queries` keeps."""

    def __init__(self, queries: Queries, attributes: Collection[str]) -> None:
        (self._synset_count,) = queries.column("select count(*) from synsets")
        lists = queries.table(SYNSETS_BY_WORD)
        numbers = (np.asarray(each.values) for each in lists["numbers"])
        self._numbers = dict(zip(lists["word"].to_pylist(), numbers, strict=True))
        vectors = queries.table(VECTORS, attributes={"word": list(attributes)})
        self._synsets = vectors_in(vectors)
        self._row_of = np.empty(self._synset_count + 1, np.intp)
        self._row_of[vectors["gloss_id"].to_numpy()] = np.arange(len(vectors))

    def counts(self, attribute: str, concepts: Sequence[WordSenses]) -> dict[str, ArrayLike]:
        """The features of the kind `counts`, for each of the concepts."""
        mentioning = self._numbers.get(attribute, NOWHERE)
        has_attribute = np.zeros(len(self._row_of), bool)
        has_attribute[mentioning] = True
        lists = [self._numbers.get(concept.text, NOWHERE) for concept in concepts]
        together = np.array([np.count_nonzero(has_attribute.take(each)) for each in lists])
        by_chance = np.array([len(each) for each in lists]) * len(mentioning) / self._synset_count
        return {
            "together": together,
            "attribute_count": np.log1p(len(mentioning)),
            "joint_count": np.log1p(together),
            "association": np.log((together + PSEUDOCOUNT) / (by_chance + PSEUDOCOUNT)),
        }

    def usage(self, attribute: str, concepts: Sequence[WordSenses]) -> dict[str, ArrayLike]:
        """The features of the kind `usage`, for each of the concepts."""
        if attribute not in self._numbers:
            return {"usage_nearest": 0, "usage_density": 0, "usage_mean": 0}
        codes = quantize(np.array([concept.vector for concept in concepts]))
        cosines = self._synsets.all_cosines(codes, self._row_of[self._numbers[attribute]])
        cosines.sort()
        return {
            "usage_nearest": cosines[:, -NEAREST:].mean(axis=1),
            "usage_density": np.log(np.exp(SHARPNESS * cosines).sum(axis=1)) / SHARPNESS,
            "usage_mean": cosines.mean(axis=1),
        }
