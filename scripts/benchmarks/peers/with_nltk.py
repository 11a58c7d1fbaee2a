"""Lookup, hierarchy and similarity in NLTK. Synsets come as ids such as 02084071-n."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import Any

from nltk.corpus import wordnet

from benchmarks.peers import Task, row_by_row


def lookup() -> Task:
    return row_by_row(lambda word: _described(wordnet.synsets(word.replace(" ", "_"))))


inflected = lookup


def base_forms() -> Task:
    return row_by_row(lambda word: [wordnet.morphy(word.replace(" ", "_"), pos) for pos in "nvar"])


def best_lemma() -> Task:
    def commonest(word: str) -> str | None:
        counts: Counter[str] = Counter()
        for pos in "nvar":
            for form in wordnet._morphy(word.replace(" ", "_").lower(), pos):
                counts[form] += sum(lemma.count() for lemma in wordnet.lemmas(form, pos))
        return max(counts, key=counts.__getitem__, default=None)

    return row_by_row(commonest)


def synonyms() -> Task:
    return row_by_row(lambda word: wordnet.synonyms(word.replace(" ", "_")))


def antonyms() -> Task:
    return _linked_words(lambda lemma: lemma.antonyms())


def derived_forms() -> Task:
    return _linked_words(lambda lemma: lemma.derivationally_related_forms() + lemma.pertainyms())


def shortest_path() -> Task:
    """NLTK gives only the path's length."""
    return row_by_row(lambda one, other: _synset(one).shortest_path_distance(_synset(other)))


def synset() -> Task:
    def facts(found: Any) -> tuple[object, ...]:
        return found.name(), found.definition(), found.lemma_names(), found.examples()

    return row_by_row(lambda id: facts(_synset(id)))


def related() -> Task:
    def links(found: Any) -> Any:
        """NLTK has a method for each relation, and no public one for them all."""
        return [other for symbol in {*found._pointers} for other in found._related(symbol)] + [
            wordnet.synset_from_pos_and_offset(pos, offset)
            for targets in found._lemma_pointers.values()
            for pos, offset, _ in targets
        ]

    return row_by_row(lambda id: _described(links(_synset(id))))


def hypernym_paths() -> Task:
    return row_by_row(lambda id: [[s.name() for s in p] for p in _synset(id).hypernym_paths()])


def hypernyms_of_senses() -> Task:
    return row_by_row(lambda word: [_described(_parents(s)) for s in wordnet.synsets(word)])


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


def _linked_words(follow: Callable[[Any], Any]) -> Task:
    return row_by_row(
        lambda word: [
            other.name() for own in wordnet.lemmas(word.replace(" ", "_")) for other in follow(own)
        ]
    )


def _synset(id: str) -> Any:
    return wordnet.synset_from_pos_and_offset(id[-1], int(id[:8]))


def _parents(synset: Any) -> Any:
    return synset.hypernyms() + synset.instance_hypernyms()


def _described(synsets: Any) -> list[tuple[str, str]]:
    return [(synset.name(), synset.definition()) for synset in synsets]
