"""Following links between synsets. Synsets are given by their ids as stored."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from itertools import product

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon.lookup import resolve, stored_id
from lexstore.lexicon.results import Link, Reached
from lexstore.lexicon.snapshot import Part, Row, fetch, snapshot_of
from lexstore.tabular.arguments import parse_names

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")

LINKS = """
    with word_links as materialized (from sense_relations where source_id {wanted} and {relations}),
    words as materialized (
        select synset_id, sense_key, arg_min(lemma, position) as lemma
        from senses
        where synset_id in (select unnest([source_id, target_id]) from word_links)
        group by synset_id, sense_key
    ),
    links as (
        from relations where source_id {wanted} and {relations}
        union all by name
        select word_links.*, source.lemma as source_lemma, target.lemma as target_lemma
        from word_links
        left join words as source on source.synset_id = source_id and source.sense_key = source_key
        left join words as target on target.synset_id = target_id and target.sense_key = target_key
    )
    select
        source_id as key, target_id as synset_id, source_lemma, relation,
        coalesce(target_lemma, first.lemma) as lemma
    from links left join (from senses where position = 1) as first on first.synset_id = target_id
"""
UPWARD_LINKS = """
    with asked as materialized (select unnest(string_split({0}, ' ')) as synset_id),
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
_REACHED = """
    select synset_id, found.name, {distance} as distance, definition
    from {macro} as found join synsets on id = synset_id order by distance, found.name
"""
CLOSURE = _REACHED.format(
    macro="relation_closure({0}, string_split({1}, ' '))", distance="distance"
)
COMMON = _REACHED.format(
    macro="lowest_common_hypernyms({0}, {1})", distance="distance_a + distance_b"
)
STORED_CLOSURES: dict[tuple[str, ...], Part] = {
    relations: Part(
        f"""
        select links.{start} as key, id as synset_id, distance
        from hypernym_closure as links join synsets on id = links.{end}
        where links.{start} {{wanted}}
        """,
        order="distance, name",
    )
    for relations, start, end in [
        (UPWARD, "synset_id", "ancestor_id"),
        (DOWNWARD, "ancestor_id", "synset_id"),
    ]
}
PATHS = Part(
    """
    with ends (synset_id) as (select id from synsets where id {wanted})
    select synset_id as key, synset_id, array_to_string(names, chr(10)) from paths_above('ends')
    """,
    order="len(ids), ids",
)


def links(db: Database, text: str, relations: tuple[str, ...]) -> list[Link]:
    """Loops call this most, so it resolves the text itself and checks the file only once."""
    snapshot = snapshot_of(db)
    kept = snapshot.answers[relations]
    if text not in kept:
        id = stored_id(snapshot, text) or resolve(db, text)
        kept[text] = _as_links(id, _links_part(relations).rows(snapshot, id))
    return list(kept[text])


def links_of_each(db: Database, ids: Sequence[str]) -> dict[str, list[Link]]:
    return {id: _as_links(id, rows) for id, rows in _links_part(()).query_rows(db, ids).items()}


def upward_links(db: Database, ids: Sequence[str]) -> list[tuple[str, str, str, bool]]:
    """(synset, parent, the parent's first lemma, is an instance) for these and all above them."""
    return fetch(db, UPWARD_LINKS, " ".join(ids))


def closure(db: Database, id: str, relations: tuple[str, ...]) -> list[Reached]:
    if part := STORED_CLOSURES.get(relations):
        rows = part.rows(snapshot_of(db), id)
        return [Reached(other, name, distance, text) for other, distance, name, text in rows]
    return [Reached(*row) for row in fetch(db, CLOSURE, id, " ".join(relations))]


def hypernym_paths(db: Database, id: str) -> list[list[str]]:
    return [row[1].split("\n") for row in PATHS.rows(snapshot_of(db), id)]


def shortest_path(db: Database, id_a: str, id_b: str) -> list[str]:
    routes = []
    for up, down in product(hypernym_paths(db, id_a), hypernym_paths(db, id_b)):
        if shared := [name for name in up if name in down]:
            turn = shared[-1]
            routes.append(up[up.index(turn) :][::-1] + down[down.index(turn) + 1 :])
    return min(routes, key=lambda route: (len(route), route), default=[])


def lowest_common_hypernyms(db: Database, id_a: str, id_b: str) -> list[Reached]:
    return [Reached(*row) for row in fetch(db, COMMON, id_a, id_b)]


def relations_named(db: Database, texts: Sequence[str]) -> tuple[str, ...]:
    """The relations in these texts, sorted. An unknown one is an error."""
    if not texts:
        return ()
    known = db.cached_for_wordnet(relations_named, lambda: _relation_types(db))
    names = sorted(parse_names(texts))
    for name in names:
        if name not in known:
            raise unknown("relation", name, get_close_matches(name, known) or known)
    return tuple(names)


def _relation_types(db: Database) -> list[str]:
    return [name for (name,) in db.read().execute("from relation_types order by 1").fetchall()]


@cache
def _links_part(relations: tuple[str, ...]) -> Part:
    """A part for each choice of relations, so that a loop over hypernyms loads no other links."""
    chosen = f"relation in ({', '.join(map(literal, relations))})" if relations else "true"
    order = "links.position, relation, target_id, source_key, target_key"
    return Part(LINKS.replace("{relations}", chosen), order, early=True)


def _as_links(id: str, rows: list[Row]) -> list[Link]:
    return [
        Link(id, source_lemma, relation, target_id, name, lemma or name, definition)
        for target_id, source_lemma, relation, lemma, name, definition in rows
    ]
