"""Following links between synsets, each of which may be named in any way that `synset` takes."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product

from lexstore.api.base import StoreBase
from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.languages import language_named
from lexstore.lexicon.results import Branch, Entry, Link, Named, Reached
from lexstore.lexicon.snapshot import SEPARATOR, Row, fetch, one_of, query_rows, snapshot_of
from lexstore.tabular.arguments import parse_names, parse_text

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")
# Far past any real hierarchy, and well short of Python's limit on recursion.
DEEPEST_TREE = 100

LINKS = """
    with word_links as materialized (from sense_relations where source_id {wanted} and {chosen}),
    words as materialized (
        select synset_id, sense_key, arg_min(lemma, position) as lemma
        from senses
        where synset_id in (select unnest([source_id, target_id]) from word_links)
        group by synset_id, sense_key
    ),
    links as (
        from relations where source_id {wanted} and {chosen}
        union all by name
        select word_links.*, source.lemma as source_lemma, target.lemma as target_lemma
        from word_links
        left join words as source on source.synset_id = source_id and source.sense_key = source_key
        left join words as target on target.synset_id = target_id and target.sense_key = target_key
    )
    select source_id, target_id, source_lemma, relation, coalesce(target_lemma, first.lemma)
    from links left join (from senses where position = 1) as first on first.synset_id = target_id
    order by source_id, links.position, relation, target_id, source_key, target_key
"""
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
CLOSURE = """
    select synset_id, distance, found.name, definition
    from relation_closure({0}, string_split({1}, ',')) as found join synsets on id = synset_id
    order by distance, found.name
"""
STORED_CLOSURES: dict[tuple[str, ...], str] = {
    UPWARD: """
        select synset_id, id, distance from hypernym_closure join synsets on id = ancestor_id
        where synset_id {wanted} order by synset_id, distance, name
    """,
    DOWNWARD: """
        select ancestor_id, id, distance from hypernym_closure join synsets on id = synset_id
        where ancestor_id {wanted} order by ancestor_id, distance, name
    """,
}
PATHS = """
    with ends (synset_id) as (select id from synsets where id {wanted})
    select synset_id as key, synset_id, array_to_string(names, chr(31)) from paths_above('ends')
    order by key, len(ids), ids
"""
COMMON_HYPERNYMS = """
    select synset_id, found.name, distance_a + distance_b as distance, definition
    from lowest_common_hypernyms({0}, {1}) as found join synsets on id = synset_id
    order by distance, found.name
"""


class HierarchyMethods(StoreBase):
    def entries(self, word: str, pos: str | None = None, *, lang: str | None = None) -> list[Entry]:
        """Each sense with its synset, links and hypernym tree: what `lexstore lookup` shows.

        A miss is an error, which suggests other spellings.
        """
        db, lang = self._db, language_named(self._db, lang)
        senses = lookup.required_senses(db, parse_text(word), pos, lang)
        ids = [sense.synset_id for sense in senses]
        synsets, links = lookup.synsets(db.read(), ids), query_rows(db, _links_query(()), ids)
        parents = defaultdict(list)
        for row in fetch(db, PARENTS, SEPARATOR.join(ids)):
            parents[row[0]].append(row[1:])
        return [
            Entry(
                sense,
                lookup.in_language(db, synsets[id], lang),
                tuple(_as_links(id, links[id])),
                _tree_above(id, parents, set(), DEEPEST_TREE),
            )
            for id, sense in zip(ids, senses, strict=True)
        ]

    def related(self, synset: Named, *relations: str) -> list[Link]:
        """The links that leave a synset or its words: those of the named relations, or all."""
        return self._links(synset, relations_named(self._db, relations))

    def hypernyms(self, synset: Named) -> list[Link]:
        """A synset's parents. The relation of an instance's link is `instance_hypernym`."""
        return self._links(synset, UPWARD)

    def hyponyms(self, synset: Named) -> list[Link]:
        """A synset's children. The relation of a link to an instance is `instance_hyponym`."""
        return self._links(synset, DOWNWARD)

    def closure(self, synset: Named, relation: str, *others: str) -> list[Reached]:
        """Every other synset that chains of these relations reach, once, nearest first."""
        return self._closure(synset, relations_named(self._db, [relation, *others]))

    def ancestors(self, synset: Named) -> list[Reached]:
        """Every synset above this one, nearest first."""
        return self._closure(synset, UPWARD)

    def descendants(self, synset: Named) -> list[Reached]:
        """Every synset below this one, instances included, nearest first."""
        return self._closure(synset, DOWNWARD)

    def hypernym_paths(self, synset: Named) -> list[list[str]]:
        """Each path from a root down to the synset, as names, shortest first."""
        rows = snapshot_of(self._db).rows(PATHS, self._id(synset))
        return [row[1].split(SEPARATOR) for row in rows]

    def lowest_common_hypernyms(self, synset1: Named, synset2: Named) -> list[Reached]:
        """The deepest synsets that both are, or are below. `distance` sums the links from both."""
        rows = fetch(self._db, COMMON_HYPERNYMS, self._id(synset1), self._id(synset2))
        return [Reached(*row) for row in rows]

    def shortest_path(self, synset1: Named, synset2: Named) -> list[str]:
        """The names from one synset up to a common hypernym and down to the other; [] if none."""
        routes = []
        for up, down in product(self.hypernym_paths(synset1), self.hypernym_paths(synset2)):
            if shared := [name for name in up if name in down]:
                turn = shared[-1]
                routes.append(up[up.index(turn) :][::-1] + down[down.index(turn) + 1 :])
        return min(routes, key=lambda route: (len(route), route), default=[])

    def _links(self, synset: Named, relations: tuple[str, ...]) -> list[Link]:
        text, snapshot = parse_text(synset), snapshot_of(self._db)
        kept = snapshot.answers[relations]
        if text not in kept:
            # Loops call this most, and `resolve` would check the store's file a second time.
            id = lookup.stored_id(snapshot, text) or lookup.resolve(self._db, text)
            kept[text] = _as_links(id, snapshot.rows(_links_query(relations), id, early=True))
        return list(kept[text])

    def _closure(self, synset: Named, relations: tuple[str, ...]) -> list[Reached]:
        if query := STORED_CLOSURES.get(relations):
            rows = snapshot_of(self._db).rows(query, self._id(synset))
        else:
            rows = fetch(self._db, CLOSURE, self._id(synset), ",".join(relations))
        return [Reached(id, name, distance, definition) for id, distance, name, definition in rows]

    def _id(self, synset: Named) -> str:
        return lookup.resolve(self._db, parse_text(synset))


def relations_named(db: Database, texts: Sequence[str]) -> tuple[str, ...]:
    """The relations in these texts, sorted. An unknown one is an error."""
    if not texts:
        return ()
    known = db.cached_for_wordnet(
        relations_named, lambda: [name for (name,) in fetch(db, "from relation_types order by 1")]
    )
    names = sorted(parse_names(texts))
    for name in names:
        if name not in known:
            raise unknown("relation", name, get_close_matches(name, known) or known)
    return tuple(names)


@cache
def _links_query(relations: tuple[str, ...]) -> str:
    """A query for each choice of relations, so that a loop over hypernyms loads no other links."""
    return LINKS.replace("{chosen}", f"relation {one_of(relations)}" if relations else "true")


def _as_links(id: str, rows: list[Row]) -> list[Link]:
    return [
        Link(id, source_lemma, relation, target_id, name, lemma or name, definition)
        for target_id, source_lemma, relation, lemma, name, definition in rows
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
