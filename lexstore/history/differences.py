"""How the hierarchy now differs from its release: what an export must change in the user's file."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.history.change import replay
from lexstore.history.log import applied_changes
from lexstore.history.records import released_concepts
from lexstore.history.sql_edits import find_edits, has_unlogged_edits
from lexstore.ingest.taxonomies.concepts import Concept


class Difference(NamedTuple):
    """`before` is None for a new concept. No concept of a release is ever deleted."""

    before: Concept | None
    after: Concept


def differences(connection: DuckDBPyConnection) -> list[Difference]:
    """The net effect of the log, in the order in which the concepts were first changed."""
    changes = applied_changes(connection)
    if has_unlogged_edits(connection):
        changes += find_edits(connection).changes
    ids = list(dict.fromkeys(change.synset_id for change in changes))
    released = released_concepts(connection, ids)
    current = replay(changes, released)
    return [
        Difference(released.get(id), concept)
        for id in ids
        if (concept := current[id]) and concept != released.get(id)
    ]
