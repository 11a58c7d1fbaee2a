"""A word's senses in full, each with its synset, its links and the tree above it."""

from collections import defaultdict

from lexstore.db.database import Database
from lexstore.lexicon import lookup
from lexstore.lexicon.hierarchy import all_links
from lexstore.lexicon.results import Branch, Entry
from lexstore.lexicon.snapshot import SEPARATOR, Row, fetch
from lexstore.limits import MAX_DEPTH

PARENTS = """
    with asked as materialized (select unnest(string_split({0}, chr(31))) as synset_id),
    above as (
        from asked union select ancestor_id from asked join hypernym_closure using (synset_id)
    ),
    links as materialized (from above join hypernyms using (synset_id)),
    words as (
        select synset_id as parent_id, lemma from senses
        where position = 1 and synset_id in (select parent_id from links)
    )
    select synset_id, parent_id, coalesce(lemma, parent_id), is_instance
    from links left join words using (parent_id)
    order by synset_id, position
"""


def entries(db: Database, word: str, pos: str | None, lang: str | None) -> list[Entry]:
    senses = lookup.required_senses(db, word, pos, lang)
    ids = [sense.synset_id for sense in senses]
    synsets, links = lookup.synsets(db.read(), ids), all_links(db, ids)
    parents = defaultdict(list)
    for row in fetch(db, PARENTS, SEPARATOR.join(ids)):
        parents[row[0]].append(row[1:])
    return [
        Entry(
            sense,
            lookup.in_language(db, synsets[id], lang),
            tuple(links[id]),
            _tree_above(id, parents, set(), MAX_DEPTH),
        )
        for id, sense in zip(ids, senses, strict=True)
    ]


def _tree_above(
    id: str, parents: dict[str, list[Row]], seen: set[str], levels: int
) -> tuple[Branch, ...]:
    if id in seen or not levels:
        return ()
    seen.add(id)
    return tuple(
        Branch(parent, lemma, is_instance, _tree_above(parent, parents, seen, levels - 1))
        for parent, lemma, is_instance in parents[id]
    )
