"""Bringing the wordnet's accepted rows into step with the history of acceptances.

Accepting, moving and undoing are all this one operation. No ingested row is ever altered.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db.changes import wordnet_changed
from lexstore.db.queries import Given, Queries
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES
from lexstore.review.history import AcceptedSense, current_senses

Node = TypeVar("Node")

DETACHED = """
    select serial from related
    semi join reached using (synset_id)
    anti join synsets on id = synset_id
"""


class DetachedError(Exception):
    """A change would cut accepted senses off from the wordnet: by a cycle, or else an `orphan`."""

    def __init__(self, senses: list[AcceptedSense]) -> None:
        synsets = {sense.synset_id: sense for sense in senses if sense.operation == "attach"}
        parents = {sense: synsets.get(sense.target_id) for sense in senses}
        self.cycle = find_cycle({sense: parent for sense, parent in parents.items() if parent})
        self.orphan = min(senses, key=lambda sense: parents[sense] is not None)


@contextmanager
def changing_senses(connection: DuckDBPyConnection, serials: Given) -> Iterator[None]:
    """Update the wordnet after a block that changes the history of these senses."""
    script = Path(__file__).with_suffix(".sql").read_text("utf-8")
    current = "from current_entries('changed_serials')"
    with Queries(connection).keep(changed_serials=serials, changed=current):
        yield
        connection.execute(f"insert into changed {current}")
        connection.execute(script.format(categories=list(CATEGORIES)))
        if detached := current_senses(connection, DETACHED):
            raise DetachedError(list(detached.values()))
        wordnet_changed(connection, "from reached")
        connection.execute("drop table reached; drop table related; drop table new_words")


def find_cycle(parents: Mapping[Node, Node]) -> list[Node]:
    """The nodes of one cycle, each followed by its parent. It is empty if there is no cycle."""
    try:
        TopologicalSorter({node: [parent] for node, parent in parents.items()}).prepare()
    except CycleError as error:
        return list(error.args[1][:0:-1])
    return []


def describe_cycle(terms: list[str]) -> str:
    return "a cycle: " + " under ".join([*terms[:8], *["…"] * bool(terms[8:]), terms[0]])
