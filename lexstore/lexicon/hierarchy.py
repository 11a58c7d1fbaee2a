"""Following links between synsets. Synsets are given by their ids as stored."""

from collections.abc import Sequence
from difflib import get_close_matches

from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.wndb_codes import RELATIONS
from lexstore.lexicon.prepared import ask
from lexstore.lexicon.results import Link, Reached
from lexstore.store.database import Database

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")

LINKS = """
    with asked as materialized (select unnest(string_split($1, ' ')) as source_id),
    links as materialized (
        select source_id, null as source_key, relation, target_id, null as target_key, position
        from asked join relations using (source_id)
        union all
        select source_id, source_key, relation, target_id, target_key, position
        from asked join sense_relations using (source_id)
    ),
    words as materialized (
        select sense_key, synset_id, lemma, position from senses
        where synset_id in (select unnest([source_id, target_id]) from links)
    )
    select
        source_id, arg_min(source.lemma, source.position), relation, target_id, name,
        coalesce(arg_min(target.lemma, target.position), name), definition
    from links
    join synsets on id = target_id
    left join words as source on source.sense_key = source_key
    left join words as target
        on target.synset_id = target_id
        and target.sense_key = coalesce(target_key, target.sense_key)
    group by source_id, source_key, relation, target_id, target_key, name, definition
    order by source_id, min(links.position), relation, name
"""
UPWARD_LINKS = """
    with asked as materialized (select unnest(string_split($1, ' ')) as synset_id),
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
    macro="relation_closure($1::text, string_split($2, ' '))", distance="distance"
)
DESCENDANTS = _REACHED.format(macro="synsets_below($1::text)", distance="distance")
ANCESTORS = _REACHED.format(macro="synsets_above($1::text)", distance="distance")
STORED_CLOSURES: dict[tuple[str, ...], str] = {UPWARD: ANCESTORS, DOWNWARD: DESCENDANTS}
COMMON = _REACHED.format(
    macro="lowest_common_hypernyms($1::text, $2::text)", distance="distance_a + distance_b"
)


def links(db: Database, ids: Sequence[str], relations: Sequence[str] = ()) -> list[Link]:
    check_relations(db, relations)
    found = (Link(*row) for row in ask(db, LINKS, " ".join(ids)))
    return [link for link in found if not relations or link.relation in relations]


def upward_links(db: Database, ids: Sequence[str]) -> list[tuple[str, str, str, bool]]:
    """(synset, parent, the parent's first lemma, is an instance) for these and all above them."""
    return ask(db, UPWARD_LINKS, " ".join(ids))


def closure(db: Database, id: str, relations: Sequence[str]) -> list[Reached]:
    check_relations(db, relations)
    if stored := STORED_CLOSURES.get(tuple(sorted(relations))):
        return [Reached(*row) for row in ask(db, stored, id)]
    return [Reached(*row) for row in ask(db, CLOSURE, id, " ".join(relations))]


def hypernym_paths(db: Database, id: str) -> list[list[str]]:
    return [names for _, names in ask(db, "from hypernym_paths($1::text)", id)]


def lowest_common_hypernyms(db: Database, id_a: str, id_b: str) -> list[Reached]:
    return [Reached(*row) for row in ask(db, COMMON, id_a, id_b)]


def check_relations(db: Database, relations: Sequence[str]) -> None:
    if unusual := set(relations) - set(RELATIONS.values()):
        rows = db.read().execute("select distinct relation from synset_links order by 1").fetchall()
        known = [name for (name,) in rows]
        for unknown in sorted(unusual.difference(known)):
            choices = ", ".join(get_close_matches(unknown, known) or known)
            raise LexstoreError(f"There is no relation {unknown!r}. Choose from: {choices}.")
