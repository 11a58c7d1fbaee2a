"""The meaning_space paper's def-emb-sim, written the plain way with NLTK and gensim.

Arguments: VECTORS.bin TRIPLES.txt STOPWORDS.txt, with WordNet 3.0 in NLTK_DATA.
"""

import csv
import re
import sys
from functools import cache
from pathlib import Path

from gensim.models import KeyedVectors
from nltk.corpus import wordnet

UPPER, LOWER = 0.75, 0.23

vectors = KeyedVectors.load_word2vec_format(sys.argv[1], binary=True)
stopwords = set(Path(sys.argv[3]).read_text().split())


@cache
def gloss_words(concept: str) -> frozenset[str]:
    synsets = set(wordnet.synsets(concept))
    for synset in list(synsets):
        synsets.update(synset.closure(lambda s: s.hypernyms() + s.instance_hypernyms()))
    definitions = " ".join(synset.definition() for synset in synsets)
    return frozenset(re.findall(r"[a-z0-9]+", definitions.lower())) - stopwords


@cache
def similarity(word: str, other: str) -> float:
    return float(vectors.similarity(word, other))


@cache
def best_similarity(concept: str, attribute: str) -> float | None:
    words = [word for word in gloss_words(concept) if word in vectors]
    return max((similarity(word, attribute) for word in words), default=None)


def is_clear(cosine: float) -> bool:
    return cosine > UPPER or cosine < LOWER


def is_discriminative(concept1: str, concept2: str, attribute: str) -> bool:
    if attribute in gloss_words(concept2):
        return False
    if attribute in gloss_words(concept1):
        return True
    if attribute not in vectors:
        return False
    first, second = best_similarity(concept1, attribute), best_similarity(concept2, attribute)
    if first is not None and second is not None and is_clear(first) and is_clear(second):
        return first > UPPER and second < LOWER
    if concept1 not in vectors or concept2 not in vectors:
        return False
    return similarity(concept1, attribute) > similarity(concept2, attribute)


with Path(sys.argv[2]).open(newline="") as triples:
    for concept1, concept2, attribute, *_ in csv.reader(triples):
        answer = int(is_discriminative(concept1, concept2, attribute))
        print(concept1, concept2, attribute, answer, sep=",")
