"""Checking that changed concepts leave a sound hierarchy: no lost parent, and no cycle."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.db.queries import is_among
from lexstore.history.change import Concepts, is_live, parent_ids

LABELS_SHOWN = 8
# An accepted adjective has a parent in its record, but no hypernym link.
CHILDREN = """
    select synset_id, parent_id from hypernyms where {is_wanted}
    union
    from (select id, unnest(parents) as parent_id from changed_concepts where pos in ('a', 'r'))
    where {is_wanted}
    order by all
"""
LINKS_ABOVE = """
    with recursive above (id) as (
        select id from synsets where {is_wanted}
        union
        select parent_id from above join hypernyms on synset_id = id
    )
    select synset_id, list(parent_id) from hypernyms semi join above on id = synset_id group by all
"""
LABELS = """
    select id, ifnull(lemma, id)
    from synsets left join (from senses where position = 1 and {is_word}) on synset_id = id
    where {is_synset}
"""


class Fault(NamedTuple):
    """`ids` are a concept and the one that it lost, or a cycle with each before its parent."""

    kind: Literal["lost parent", "lost replacement", "cycle"]
    ids: list[str]


def find_faults(
    connection: DuckDBPyConnection, changed: Concepts, moved: Collection[str]
) -> list[Fault]:
    """What would be wrong if these concepts replaced the stored ones.

    Only a move can close a cycle, so cycles are looked for from the `moved` concepts alone.
    """
    parents = {id: parent_ids(concept) for id, concept in changed.items() if is_live(concept)}
    gone = changed.keys() - parents.keys()
    named = {parent for ids in parents.values() for parent in ids} - changed.keys()
    lost = gone | (named - _existing(connection, "synsets", named))
    links = [(child, parent) for child, ids in parents.items() for parent in ids]
    links += [link for link in stored_children(connection, gone) if link[0] not in changed]
    faults = [Fault("lost parent", [child, parent]) for child, parent in links if parent in lost]
    faults += _lost_replacements(connection, changed)
    if moved:
        query = LINKS_ABOVE.format(is_wanted=is_among("id", named))
        stored = {id: ids for id, ids in connection.execute(query).fetchall() if id not in gone}
        faults += _cycles(stored | parents, moved)
    return faults


def stored_children(connection: DuckDBPyConnection, ids: Collection[str]) -> list[tuple[str, str]]:
    """The links to these concepts, each as the child's id and the parent's."""
    if not ids:
        return []
    return connection.execute(CHILDREN.format(is_wanted=is_among("parent_id", ids))).fetchall()


def labels_of(connection: DuckDBPyConnection, ids: Sequence[str], changed: Concepts) -> list[str]:
    """For messages. A concept that is neither changed nor stored goes by its id."""
    query = LABELS.format(is_word=is_among("synset_id", ids), is_synset=is_among("id", ids))
    labels = dict(connection.execute(query).fetchall())
    labels |= {id: concept.label for id in ids if (concept := changed.get(id))}
    return [labels.get(id, id) for id in ids]


def describe_cycle(labels: Sequence[str]) -> str:
    """`labels` are those of the concepts on a cycle, each followed by its parent."""
    shown = [*labels[:LABELS_SHOWN], *["…"] * (len(labels) > LABELS_SHOWN)]
    return "a cycle: " + " under ".join([*shown, labels[0]])


def _existing(connection: DuckDBPyConnection, table: str, ids: Collection[str]) -> set[str]:
    if not ids:
        return set()
    query = f"select id from {table} where {is_among('id', ids)}"
    return {id for (id,) in connection.execute(query).fetchall()}


def _lost_replacements(connection: DuckDBPyConnection, changed: Concepts) -> list[Fault]:
    replaced = [(id, heir) for id, each in changed.items() if each for heir in each.replaced_by]
    others = {heir for _, heir in replaced} - changed.keys()
    existing = _existing(connection, "current_concepts", others)
    existing |= {id for id, concept in changed.items() if concept}
    return [Fault("lost replacement", [*pair]) for pair in replaced if pair[1] not in existing]


def _cycles(parents: Mapping[str, list[str]], starts: Collection[str]) -> Iterator[Fault]:
    reported: set[str] = set()
    for start in starts:
        if start not in reported and (cycle := _path_back(parents, start)):
            reported.update(cycle)
            yield Fault("cycle", cycle)


def _path_back(parents: Mapping[str, list[str]], start: str) -> list[str] | None:
    """A way up from a concept that leads back to it, if there is one."""
    paths = {start: [start]}
    waiting = [start]
    while waiting:
        id = waiting.pop()
        for parent in parents.get(id, ()):
            if parent == start:
                return paths[id]
            if parent not in paths:
                paths[parent] = [*paths[id], parent]
                waiting.append(parent)
    return None
