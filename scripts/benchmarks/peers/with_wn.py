"""Lookup, hierarchy and similarity in wn. It gives ids alone, where the others add definitions."""

import wn

from benchmarks.peers import Task, row_by_row

WORDNET = wn.Wordnet("lexstore")


def lookup() -> Task:
    return row_by_row(lambda word: [synset.id for synset in WORDNET.synsets(word)])


def hypernyms() -> Task:
    return row_by_row(lambda id: [parent.id for parent in _synset(id).hypernyms()])


def ancestors() -> Task:
    upward = "hypernym", "instance_hypernym"
    return row_by_row(lambda id: [above.id for above in _synset(id).closure(*upward)])


def wup() -> Task:
    from wn import similarity

    return row_by_row(lambda one, other: similarity.wup(_synset(one), _synset(other)))


def _synset(id: str) -> wn.Synset:
    return WORDNET.synset(f"lexstore-{id}")
