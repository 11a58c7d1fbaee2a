"""Following links between synsets. Synsets are given by their ids as stored."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.ingest.wordnets.wndb_codes import RELATIONS
from lexstore.lexicon.questions import Question, ask
from lexstore.lexicon.results import Link, Reached

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")
USUAL_RELATIONS = frozenset(RELATIONS.values())

_LINKS = """
    with links as materialized (
        select source_id, null as source_key, relation, target_id, null as target_key, position
        from asked join relations on source_id = word where {wanted}
        union all
        select source_id, source_key, relation, target_id, target_key, position
        from asked join sense_relations on source_id = word where {wanted}
    ),
    words as materialized (
        select synset_id, sense_key, arg_min(lemma, position) as lemma, min(position) as position
        from senses
        where synset_id in (
            select target_id from links
            union all
            select source_id from links where source_key is not null
        )
        group by synset_id, sense_key
    )
    select
        source_id as word,
        concat_ws(' ', 1000000 + links.position, relation, name, source_key),
        source.lemma, relation, target_id, name, coalesce(target.lemma, first.lemma, name),
        definition
    from links
    join synsets on id = target_id
    left join words as source on source.synset_id = source_id and source.sense_key = source_key
    left join words as target on target.synset_id = target_id and target.sense_key = target_key
    left join (from words where position = 1) as first on first.synset_id = target_id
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
_ALONG_THE_CLOSURE = """
    select word, concat(1000 + distance, name), id, name, distance, definition
    from asked join hypernym_closure on {start} = word join synsets on id = {end}
"""
STORED_CLOSURES: dict[tuple[str, ...], Question] = {
    UPWARD: Question(_ALONG_THE_CLOSURE.format(start="synset_id", end="ancestor_id")),
    DOWNWARD: Question(_ALONG_THE_CLOSURE.format(start="ancestor_id", end="synset_id")),
}
PATHS = Question("""
    with ends (synset_id) as (from asked)
    select synset_id as word, concat(1000 + len(ids), array_to_string(ids, ' ')), names
    from paths_above('ends')
""")
COMMON = _REACHED.format(
    macro="lowest_common_hypernyms($1::text, $2::text)", distance="distance_a + distance_b"
)


def links(db: Database, id: str, relations: Sequence[str] = ()) -> list[Link]:
    check_relations(db, relations)
    return [Link(id, *row) for row in _links_of(*sorted(relations)).about(db, id)]


def links_of_each(db: Database, ids: Sequence[str]) -> dict[str, tuple[Link, ...]]:
    found = _links_of().about_each(db, ids)
    return {id: tuple(Link(id, *row) for row in rows) for id, rows in found.items()}


def upward_links(db: Database, ids: Sequence[str]) -> list[tuple[str, str, str, bool]]:
    """(synset, parent, the parent's first lemma, is an instance) for these and all above them."""
    return ask(db, UPWARD_LINKS, " ".join(ids))


def closure(db: Database, id: str, relations: Sequence[str]) -> list[Reached]:
    check_relations(db, relations)
    if stored := STORED_CLOSURES.get(tuple(sorted(relations))):
        return [Reached(*row) for row in stored.about(db, id)]
    return [Reached(*row) for row in ask(db, CLOSURE, id, " ".join(relations))]


def hypernym_paths(db: Database, id: str) -> list[list[str]]:
    return [names for (names,) in PATHS.about(db, id)]


def lowest_common_hypernyms(db: Database, id_a: str, id_b: str) -> list[Reached]:
    return [Reached(*row) for row in ask(db, COMMON, id_a, id_b)]


def check_relations(db: Database, relations: Sequence[str]) -> None:
    if unusual := set(relations) - USUAL_RELATIONS:
        rows = db.read().execute("select distinct relation from synset_links order by 1").fetchall()
        known = [name for (name,) in rows]
        for name in sorted(unusual.difference(known)):
            raise unknown("relation", name, get_close_matches(name, known) or known)


@cache
def _links_of(*relations: str) -> Question:
    """Each link brings in more of the tables to scan, so the unwanted are left out first."""
    wanted = f"relation in ({', '.join(map(literal, relations))})" if relations else "true"
    return Question(_LINKS.format(wanted=wanted))
