"""Lookup, hierarchy and similarity in NLTK. Synsets come as ids such as 02084071-n."""

from itertools import product
from typing import Any

from nltk.corpus import wordnet

from benchmarks.peers import Task, row_by_row


def lookup() -> Task:
    return row_by_row(lambda word: _described(wordnet.synsets(word.replace(" ", "_"))))


def hypernyms() -> Task:
    return row_by_row(lambda id: _described(_parents(_synset(id))))


def ancestors() -> Task:
    return row_by_row(lambda id: _described(_synset(id).closure(_parents)))


def search() -> Task:
    def holding(text: str) -> list[tuple[str, str]]:
        words = text.split()
        synsets = wordnet.all_synsets()
        return _described(s for s in synsets if all(map(s.definition().__contains__, words)))

    return row_by_row(holding)


def wup() -> Task:
    return row_by_row(lambda one, other: _synset(one).wup_similarity(_synset(other)))


def wup_of_words() -> Task:
    def best(*words: str) -> float:
        pairs = product(*(wordnet.synsets(word.replace(" ", "_")) for word in words))
        return max((a.wup_similarity(b) for a, b in pairs if a.pos() == b.pos()), default=0.0)

    return row_by_row(best)


def _synset(id: str) -> Any:
    return wordnet.synset_from_pos_and_offset(id[-1], int(id[:8]))


def _parents(synset: Any) -> Any:
    return synset.hypernyms() + synset.instance_hypernyms()


def _described(synsets: Any) -> list[tuple[str, str]]:
    return [(synset.name(), synset.definition()) for synset in synsets]
