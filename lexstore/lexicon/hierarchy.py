"""Following links between synsets. A `text` names a synset in any way that lookup takes."""

from collections import defaultdict, deque
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from operator import itemgetter

from duckdb import DuckDBPyConnection, InvalidInputException

from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.results import Link, Reached
from lexstore.lexicon.snapshot import (
    SEPARATOR,
    Row,
    fetch,
    numpy_columns,
    one_of,
    query_rows,
    rows_by_key,
    snapshot_of,
    with_headings,
)
from lexstore.tabular.arguments import parse_names

UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")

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
CLOSURE = """
    select synset_id, distance, found.name, definition
    from relation_closure({0}, string_split({1}, ',')) as found join synsets on id = synset_id
    order by distance, found.name
"""
TARGETS = "select source_id, target_id from synset_links where relation {}"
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


def links(db: Database, text: str, relations: tuple[str, ...]) -> list[Link]:
    snapshot = snapshot_of(db)
    kept = snapshot.answers[relations]
    if text not in kept:
        # Try `stored_id` first: `resolve` checks whether the store's file changed, which slows a
        # loop.
        id = lookup.stored_id(snapshot, text) or lookup.resolve(db, text)
        kept[text] = _as_links(id, snapshot.rows(_links_query(relations), id, early=True))
    return list(kept[text])


def all_links(db: Database, ids: list[str]) -> dict[str, list[Link]]:
    """Every link of each of these synsets, from one query."""
    rows = query_rows(db, _links_query(()), ids)
    return {id: _as_links(id, rows[id]) for id in ids}


def closure(db: Database, text: str, relations: tuple[str, ...]) -> list[Reached]:
    snapshot, start = snapshot_of(db), lookup.resolve(db, text)
    if query := STORED_CLOSURES.get(relations):
        rows = snapshot.rows(query, start)
    elif (targets := snapshot.part(_targets, start, (relations,), early=True)) is not None:
        rows = with_headings(_distances(start, targets).items(), snapshot.headings)
        rows.sort(key=itemgetter(1, 2))
    else:
        rows = fetch(db, CLOSURE, start, ",".join(relations))
    return [Reached(id, name, distance, definition) for id, distance, name, definition in rows]


def hypernym_paths(db: Database, text: str) -> list[list[str]]:
    id = lookup.resolve(db, text)
    all_paths = snapshot_of(db).part(_all_paths, id)
    rows = all_paths[id] if all_paths else _paths_of(db, id)
    return [row[1].split(SEPARATOR) for row in rows]


def lowest_common_hypernyms(db: Database, text1: str, text2: str) -> list[Reached]:
    rows = fetch(db, COMMON_HYPERNYMS, lookup.resolve(db, text1), lookup.resolve(db, text2))
    return [Reached(*row) for row in rows]


def shortest_path(db: Database, text1: str, text2: str) -> list[str]:
    ways_down_to_first = _shortest_ways_down(hypernym_paths(db, text1))
    ways_down_to_second = _shortest_ways_down(hypernym_paths(db, text2))
    routes = []
    for turn in ways_down_to_first.keys() & ways_down_to_second.keys():
        up = min(way[::-1] for way in ways_down_to_first[turn])
        down = min(ways_down_to_second[turn])
        routes.append(up + down[1:])
    return min(routes, key=lambda route: (len(route), route), default=[])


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


def _targets(connection: DuckDBPyConnection, relations: tuple[str, ...]) -> dict[str, list[str]]:
    """The synsets that each synset links to by these relations."""
    sources, targets = numpy_columns(connection, TARGETS.format(one_of(relations)))
    by_source = defaultdict(list)
    for source, target in zip(sources, targets, strict=True):
        by_source[source].append(target)
    return dict(by_source)


def _distances(start: str, targets: dict[str, list[str]]) -> dict[str, int]:
    """The fewest links to each other synset that can be reached: relation_closure, in memory."""
    distances = {start: 0}
    queue = deque([start])
    while queue:
        source = queue.popleft()
        for target in targets.get(source, ()):
            if target not in distances:
                distances[target] = distances[source] + 1
                queue.append(target)
    del distances[start]
    return distances


def _paths_of(db: Database, id: str) -> Sequence[Row]:
    try:
        return query_rows(db, PATHS, [id])[id]
    except InvalidInputException as error:
        raise LexstoreError(str(error).removeprefix("Invalid Input Error: ")) from error


def _all_paths(connection: DuckDBPyConnection) -> dict[str, Row]:
    """Every synset's paths. It is empty if one has too many, as the others must still answer."""
    try:
        return rows_by_key(connection, PATHS)
    except InvalidInputException:
        return {}


def _shortest_ways_down(paths: list[list[str]]) -> dict[str, list[list[str]]]:
    """For each name on a synset's paths, the shortest ways from there down to the synset."""
    ways: dict[str, list[list[str]]] = {}
    for path in paths:
        for start, name in enumerate(path):
            way = path[start:]
            if name not in ways or len(way) < len(ways[name][0]):
                ways[name] = [way]
            elif len(way) == len(ways[name][0]):
                ways[name].append(way)
    return ways
