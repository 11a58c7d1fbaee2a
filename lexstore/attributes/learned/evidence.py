"""Gathering everything that speaks for a concept having an attribute, as named columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import threadpool_limits

from lexstore.attributes.learned.cooccurrence import Cooccurrence
from lexstore.attributes.learned.mentions import Pair, find_mentions
from lexstore.attributes.learned.predictions import ListedNoun, listed_nouns, shipped_predictions
from lexstore.attributes.learned.word_forms import WordForms
from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.sense_choice import WordSenses

Evidence = dict[str, Any]
"""Columns with a row for each pair: the features, and what the reasons cite."""


def gather(db: Database, pairs: Sequence[Pair], forms: WordForms | None = None) -> Evidence:
    """The evidence on each pair, which rests on that pair alone."""
    concepts, attributes = zip(*pairs, strict=True)
    with Queries(db.read()) as queries, ThreadPoolExecutor(1) as pool:
        forms = forms or WordForms(queries, {word.text for word in (*concepts, *attributes)})
        queries.keep(word_forms=forms.table, mentioned="from word_mentions('word_forms')")
        glosses = Cooccurrence(queries, {attribute.text for attribute in attributes})
        nouns = listed_nouns(queries, set(concepts))
        # NumPy works on these while DuckDB finds the mentions.
        computed = pool.submit(_computed_columns, pairs, forms, glosses, nouns)
        mentions = find_mentions(queries, pairs).to_pydict()
    words = {"concept": concepts, "attribute": attributes, "noun": [*map(nouns.get, concepts)]}
    return {**words, **mentions, **computed.result()}


# The matrices are small, and threads that wait for each other take several times as long.
@threadpool_limits.wrap(1, "blas")  # type: ignore[untyped-decorator]
def _computed_columns(
    pairs: Sequence[Pair],
    forms: WordForms,
    glosses: Cooccurrence,
    nouns: Mapping[WordSenses, ListedNoun],
) -> Evidence:
    """All the concepts that an attribute is asked of are computed together."""
    rows_of = defaultdict(list)
    for row, (_, attribute) in enumerate(pairs):
        rows_of[attribute].append(row)
    columns: dict[str, NDArray[Any]] = defaultdict(lambda: np.empty(len(pairs), object))
    for attribute, rows in rows_of.items():
        text, concepts, places = attribute.text, [pairs[row][0] for row in rows], np.array(rows)
        for features in (
            glosses.counts(text, concepts),
            glosses.usage(text, concepts),
            _cosines(attribute, concepts),
            shipped_predictions().features(text, forms.terms(text), [*map(nouns.get, concepts)]),
        ):
            for name, values in features.items():
                columns[name][places] = values
    return dict(columns)


def _cosines(attribute: WordSenses, concepts: Sequence[WordSenses]) -> dict[str, ArrayLike]:
    words = np.array([concept.word_vector for concept in concepts])
    glosses = np.array([concept.gloss_vector for concept in concepts])
    return {
        "word_word": np.vecdot(words, attribute.word_vector),
        "word_gloss": np.vecdot(words, attribute.gloss_vector),
        "gloss_word": np.vecdot(glosses, attribute.word_vector),
        "gloss_gloss": np.vecdot(glosses, attribute.gloss_vector),
    }
