"""Lookup, hierarchy and similarity in wn. It gives ids alone, where the others add definitions."""

import wn

from benchmarks.peers import Task, row_by_row

WORDNET = wn.Wordnet("lexstore")


def lookup() -> Task:
    return row_by_row(lambda word: [synset.id for synset in WORDNET.synsets(word)])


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


def _synset(id: str) -> wn.Synset:
    return WORDNET.synset(f"lexstore-{id}")
