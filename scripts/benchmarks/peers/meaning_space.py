"""The meaning_space paper's def-emb-sim on NLTK and gensim, with every lookup and cosine cached."""

import re
from functools import cache

from gensim.models import KeyedVectors
from nltk.corpus import wordnet

from benchmarks.peers import Task, row_by_row

UPPER, LOWER = 0.75, 0.23


def def_emb_sim(vector_file: str, *stopwords: str) -> Task:
    vectors = KeyedVectors.load_word2vec_format(vector_file, binary=True)
    similarity = cache(vectors.similarity)

    @cache
    def gloss_words(concept: str) -> frozenset[str]:
        synsets = set(wordnet.synsets(concept))
        for synset in list(synsets):
            synsets.update(synset.closure(lambda s: s.hypernyms() + s.instance_hypernyms()))
        definitions = " ".join(synset.definition() for synset in synsets)
        return frozenset(re.findall(r"[a-z0-9]+", definitions.lower())).difference(stopwords)

    @cache
    def best_similarity(concept: str, attribute: str) -> float | None:
        words = [word for word in gloss_words(concept) if word in vectors]
        return max((similarity(word, attribute) for word in words), default=None)

    def is_discriminative(concept1: str, concept2: str, attribute: str) -> bool:
        if attribute in gloss_words(concept2):
            return False
        if attribute in gloss_words(concept1):
            return True
        if attribute not in vectors:
            return False
        first, second = best_similarity(concept1, attribute), best_similarity(concept2, attribute)
        if first is not None and second is not None and _is_clear(first) and _is_clear(second):
            return first > UPPER and second < LOWER
        if concept1 not in vectors or concept2 not in vectors:
            return False
        return bool(similarity(concept1, attribute) > similarity(concept2, attribute))

    return row_by_row(is_discriminative)


def _is_clear(cosine: float) -> bool:
    return cosine > UPPER or cosine < LOWER
