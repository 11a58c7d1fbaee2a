"""Finding the rows that are similar enough to a corrected row to need the same correction."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

# A definition's opening says what kind of thing it is about, and the rest mostly does not.
OPENING_WORDS = 12
LEAST_COSINE = 0.6
LEAST_COSINE_WITH_SAME_ANSWER = 0.1


class SimilarRows:
    """Rows are compared by TF-IDF, as encoding a large batch again would take minutes."""

    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        texts = [
            " ".join([row["term"], *(row["definition"] or "").split()[:OPENING_WORDS]])
            for row in rows
        ]
        counter = HashingVectorizer(stop_words="english", alternate_sign=False, norm=None)
        self._vectors = TfidfTransformer().fit_transform(counter.transform(texts))
        self._answers, self._pos, self._operations = (
            np.array([row[name] or "" for row in rows])
            for name in ("synset_id", "pos", "operation")
        )

    def of(self, item: int) -> tuple[list[int], list[float]]:
        """The items of the similar rows, and their cosines."""
        cosines = self._vectors @ self._vectors[item].toarray()[0]
        has_same_answer = self._answers == self._answers[item]
        least = np.where(has_same_answer, LEAST_COSINE_WITH_SAME_ANSWER, LEAST_COSINE)
        is_open = (self._pos == self._pos[item]) & (self._operations != "merge")
        is_open[item] = False
        found = np.flatnonzero(is_open & (cosines >= least))
        return found.tolist(), cosines[found].round(3).tolist()
