"""A word's senses with everything around them, gathered in a few queries for all senses at once."""

from collections import defaultdict

from lexstore.db.database import Database
from lexstore.lexicon import hierarchy, languages, lookup
from lexstore.lexicon.results import Branch, Entry

# Far past any real hierarchy, and well short of Python's limit on recursion.
DEEPEST_TREE = 100

Parents = dict[str, list[tuple[str, str, bool]]]


def entries(db: Database, word: str, pos: str | None, lang: str | None) -> list[Entry]:
    senses = languages.required_senses(db, word, pos, lang)
    ids = [sense.synset_id for sense in senses]
    synsets = {
        id: languages.in_language(db, synset, lang)
        for id, synset in lookup.synsets(db, ids).items()
    }
    links = hierarchy.links_of_each(db, ids)
    parents: Parents = defaultdict(list)
    for child, parent, lemma, is_instance in hierarchy.upward_links(db, ids):
        parents[child].append((parent, lemma, is_instance))
    return [
        Entry(sense, synsets[id], tuple(links[id]), _above(id, parents, set(), DEEPEST_TREE))
        for id, sense in zip(ids, senses, strict=True)
    ]


def _above(id: str, parents: Parents, seen: set[str], levels: int) -> tuple[Branch, ...]:
    if id in seen or not levels:
        return ()
    seen.add(id)
    return tuple(
        Branch(parent, lemma, is_instance, _above(parent, parents, seen, levels - 1))
        for parent, lemma, is_instance in parents[id]
    )
