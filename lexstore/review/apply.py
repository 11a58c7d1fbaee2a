"""Bringing the wordnet's accepted rows into step with the history of acceptances.

Accepting, moving and undoing are all this one operation. No ingested row is ever altered.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeVar

from duckdb import DuckDBPyConnection

from lexstore.db.changes import wordnet_changed
from lexstore.db.connect import first_row
from lexstore.db.queries import Given, Queries
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES
from lexstore.review.history import AcceptedSense, current_senses

Node = TypeVar("Node")

# If a synset has one parent, a cycle leaves it out of `synsets`. With several, it may be there.
MAY_BE_DETACHED = """
    select
        exists (from reached_senses where len(other_parents) > 0)
        or exists (from reached_senses anti join synsets on id = synset_id)
"""
MISSING_TARGETS = """
    select unnest([target_id] || other_parents) from reached_senses
    except select id from synsets
    except select synset_id from reached_senses where operation = 'attach'
"""
SCRIPT_TABLES = ("reached", "related", "reached_senses", "new_words", "relinked")


class DetachedError(Exception):
    """A change would cut accepted senses off from the wordnet: by a cycle, or a lost target."""

    def __init__(self, senses: list[AcceptedSense], lost_id: str | None = None) -> None:
        self.senses, self.lost_id = senses, lost_id


@contextmanager
def changing_senses(connection: DuckDBPyConnection, serials: Given) -> Iterator[None]:
    """Update the wordnet after a block that changes the history of these senses."""
    script = Path(__file__).with_suffix(".sql").read_text("utf-8")
    current = "from current_entries('changed_serials')"
    with Queries(connection).keep(changed_serials=serials, changed=current):
        yield
        connection.execute(f"insert into changed {current}")
        connection.execute(script.format(categories=list(CATEGORIES)))
        if first_row(connection, MAY_BE_DETACHED) == (True,):
            _check_attached(connection)
        wordnet_changed(connection, "from reached")
        connection.execute("".join(f"drop table {table};" for table in SCRIPT_TABLES))


def _check_attached(connection: DuckDBPyConnection) -> None:
    senses = current_senses(connection, "from reached_senses").values()
    attached = {sense.synset_id: sense for sense in senses if sense.operation == "attach"}
    if cycle := find_cycle({id: sense.targets for id, sense in attached.items()}):
        raise DetachedError([attached[id] for id in cycle])
    if lost := Queries(connection).column(f"{MISSING_TARGETS} order by all"):
        raise DetachedError([sense for sense in senses if lost[0] in sense.targets], lost[0])


def find_cycle(parents: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """The nodes of one cycle, each followed by its parent. It is empty if there is no cycle."""
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        return list(error.args[1][:0:-1])
    return []


def describe_cycle(terms: list[str]) -> str:
    return "a cycle: " + " under ".join([*terms[:8], *["…"] * bool(terms[8:]), terms[0]])
