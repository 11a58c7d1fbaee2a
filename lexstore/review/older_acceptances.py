"""Undoing an acceptance that was made before the log, in version 0.1.0 or 0.2.0.

Each of those stated its senses whole, and the upgrade logged the differences between them. Without
one of them the differences are others, so the upgrade's own code works them out again.
"""

from dataclasses import asdict, replace
from itertools import takewhile

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.db.migrate import revision_module
from lexstore.history import log
from lexstore.history.change import Change, ConflictError, replay
from lexstore.history.records import is_taxonomy, released_concepts

# Only the entries of those versions lack scopes.
IS_OLDER = "acceptance_id in (select acceptance_id from acceptance_entries where scopes is null)"


def are_among(connection: DuckDBPyConnection, chosen: str) -> bool:
    """Whether any chosen acceptance is older. Once a new release has altered them, none counts."""
    if not first_row(connection, f"from acceptances where {chosen} and {IS_OLDER}"):
        return False
    return _derived(connection) == _logged(connection)


def log_again(connection: DuckDBPyConnection) -> list[Change]:
    """Log the older acceptances that remain, and return the changes whose concepts this affects.

    Raises ConflictError if one of their senses would have no synset.
    """
    logged, derived = _logged(connection), _derived(connection)
    if derived == logged:
        return []
    for change in derived:
        if change.status == "waiting" and change not in logged:
            raise ConflictError(change)

    times = dict(
        connection.execute("select acceptance_id, accepted_at from acceptances").fetchall()
    )
    older = [replace(change, changed_at=times[change.acceptance_id]) for change in derived]
    edits = _edits_before_the_upgrade(connection)
    later = log.read_log(connection, f"({IS_OLDER}) is not true")[len(edits) :]
    whole_log = enumerate([*edits, *older, *later], start=1)
    log.replace_log(connection, [replace(change, change_id=id) for id, change in whole_log])
    return [*logged, *derived, *later]


def _logged(connection: DuckDBPyConnection) -> list[Change]:
    changes = log.read_log(connection, IS_OLDER)
    return [replace(change, change_id=0, changed_at=None) for change in changes]


def _derived(connection: DuckDBPyConnection) -> list[Change]:
    """The changes that the upgrade would log for the older entries that there are now."""
    upgrade = revision_module("0003").history_package()
    entries = upgrade.read_entries(connection)
    ids = {entry.synset_id for entry in entries}
    edits = [change for change in _edits_before_the_upgrade(connection) if change.synset_id in ids]
    ingested = {
        id: upgrade.Record(id, label=each.label, synonyms=each.synonyms, examples=each.examples)
        for id, each in replay(edits, released_concepts(connection, ids)).items()
        if each and not each.is_obsolete
    }
    history = upgrade.History(ingested, entries, is_taxonomy(connection))
    return [Change(**asdict(change)) for change in history.changes]


def _edits_before_the_upgrade(connection: DuckDBPyConnection) -> list[Change]:
    """An upgraded log starts with the edits that were made in SQL."""
    edits = takewhile(lambda change: change.acceptance_id is None, log.read_log(connection))
    return list(edits)
