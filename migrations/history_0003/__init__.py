"""Revision 0003's steps that give an older store a release and a log of changes.

What a released revision does must never change, so this package imports no code from lexstore. It
has its own copies of the rules that 0.2.0 applied. Do not bring them up to date.
"""

from duckdb import DuckDBPyConnection

from .acceptances import History
from .changes import Change, changes_of_sql
from .entries import read_entries
from .records import ingested_records
from .references import name_candidates, refer_to_concepts_by_id, retire_lost_ids
from .release import read_release
from .saving import mark_rows_that_the_release_lacks, save_changed_concepts, save_log, save_release

__all__ = ["fill_history"]


def fill_history(connection: DuckDBPyConnection) -> None:
    """The wordnet's rows keep what they say. The release and the log now explain them."""
    ((format,),) = connection.execute("select max(taxonomy_format) from wordnet").fetchall()
    entries = read_entries(connection)
    edits: list[Change] = []
    if format is None:
        release = ingested = ingested_records(connection, {entry.synset_id for entry in entries})
    else:
        ingested = ingested_records(connection)
        release = read_release(connection, format, ingested)
        # An accepted concept may have taken the id of one that SQL deleted. It then counts as an
        # edit of that one, which the next change finds and logs.
        reused = release.keys() & {entry.synset_id for entry in entries if entry.is_concept}
        ingested = {id: release[id] for id in sorted(reused)} | ingested
        edits = changes_of_sql(release, ingested)
        save_release(connection, release.values())
        if edits:
            mark_rows_that_the_release_lacks(connection)
        refer_to_concepts_by_id(connection)

    # SQL could edit ingested rows only, and acceptances built on those, so its edits come first.
    history = History(ingested, entries, is_taxonomy=format is not None)
    save_log(connection, [*edits, *history.changes])
    save_changed_concepts(connection, release, ingested | history.concepts)
    retire_lost_ids(connection)
    name_candidates(connection)
