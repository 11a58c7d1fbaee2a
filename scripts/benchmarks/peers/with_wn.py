"""Lookup, hierarchy and similarity in wn. It gives ids alone, where the others add definitions."""

from itertools import product

import wn

from benchmarks.peers import Task, row_by_row

WORDNET = wn.Wordnet("lexstore")


def lookup() -> Task:
    return row_by_row(lambda word: [synset.id for synset in WORDNET.synsets(word)])


def inflected() -> Task:
    wordnet = _with_morphy()
    return row_by_row(lambda word: [synset.id for synset in wordnet.synsets(word)])


def hypernyms_of_senses() -> Task:
    synsets = _with_morphy().synsets
    return row_by_row(lambda word: [[p.id for p in s.hypernyms()] for s in synsets(word)])


def base_forms() -> Task:
    from wn.morphy import Morphy

    return row_by_row(Morphy(WORDNET))


def synset() -> Task:
    def facts(found: wn.Synset) -> tuple[object, ...]:
        return found.definition(), found.lemmas(), found.examples()

    return row_by_row(lambda id: facts(_synset(id)))


def related() -> Task:
    return row_by_row(lambda id: [other.id for other in _synset(id).get_related()])


def hypernym_paths() -> Task:
    return row_by_row(lambda id: [[s.id for s in path] for path in _synset(id).hypernym_paths()])


def hypernyms() -> Task:
    return row_by_row(lambda id: [parent.id for parent in _synset(id).hypernyms()])


def ancestors() -> Task:
    upward = "hypernym", "instance_hypernym"
    return row_by_row(lambda id: [above.id for above in _synset(id).closure(*upward)])


def wup() -> Task:
    from wn import similarity

    return row_by_row(lambda one, other: similarity.wup(_synset(one), _synset(other)))


def wup_of_words() -> Task:
    from wn import similarity

    def best(*words: str) -> float:
        pairs = product(*map(WORDNET.synsets, words))
        scores = (similarity.wup(a, b, simulate_root=True) for a, b in pairs if a.pos == b.pos)
        return max(scores, default=0.0)

    return row_by_row(best)


def _with_morphy() -> wn.Wordnet:
    """By default, wn finds no inflected form."""
    from wn.morphy import Morphy

    return wn.Wordnet("lexstore", lemmatizer=Morphy(WORDNET))


def _synset(id: str) -> wn.Synset:
    return WORDNET.synset(f"lexstore-{id}")
