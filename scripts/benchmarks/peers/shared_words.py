"""The gloss that shares most tokens with a definition, by NLTK and a SciPy sparse product.

It finds no phrases and gives no evidence, so it does less than the Duluth systems.
"""

import re

from nltk.corpus import wordnet
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.peers import Rows, Task


def nearest_gloss(profile: str) -> Task:
    synsets = [*wordnet.all_synsets("n"), *wordnet.all_synsets("v")]
    glosses = {synset: " ".join([synset.definition(), *synset.examples()]) for synset in synsets}
    texts = [
        " ".join(map(glosses.__getitem__, [synset, *synset.hypernyms(), *synset.hyponyms()]))
        for synset in synsets
        if profile != "duluth2"
    ] or list(glosses.values())
    tokens = {"analyzer": _trigrams} if profile == "duluth3" else {"stop_words": "english"}
    counter = CountVectorizer(binary=True, **tokens)
    by_token = counter.fit_transform(texts).T.tocsr()

    def answer(rows: Rows) -> list[str]:
        best = []
        for start in range(0, len(rows), 600):
            definitions = [definition for *_, definition in rows[start : start + 600]]
            shared = counter.transform(definitions) @ by_token
            best += [row.indices[row.data.argmax()] if row.nnz else 0 for row in shared]
        return [synsets[column].name() for column in best]

    return answer


def _trigrams(text: str) -> list[str]:
    return re.findall("..?.?", re.sub(r"[\W_]", "", text.lower())[:750])
