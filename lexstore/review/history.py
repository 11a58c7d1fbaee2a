"""The history of acceptances, and keeping the wordnet's accepted rows in step with it.

Accepting, moving and undoing all change the history, and then derive the same rows from it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pyarrow as pa
from duckdb import ConstraintException, DuckDBPyConnection

from lexstore.db.changes import wordnet_changed
from lexstore.db.database import Database
from lexstore.db.queries import Given, Queries, numbered
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES
from lexstore.review.rows import ENTRY_FIELDS, HistoryEntry

CURRENT = f"""
    select {", ".join(ENTRY_FIELDS)}
    from (select *, [target_id] || other_parents as targets from current_entries('wanted'))
    order by serial
"""
NEW_ACCEPTANCE = """
    insert into acceptances
    select coalesce(max(acceptance_id), 0) + 1, ?, now() at time zone 'UTC' from acceptances
    returning acceptance_id
"""
NEW_ENTRIES = """
    insert into acceptance_entries by name
    select
        * exclude (item, targets), ? as acceptance_id, item + 1 as position,
        targets[1] as target_id, targets[2:] as other_parents
    from entries
"""
ACCEPTANCES = """
    select
        acceptance_id, source, accepted_at,
        count(*) filter (operation = 'attach') as attached,
        count(*) filter (operation = 'merge') as merged,
        count(*) filter (operation = 'withdraw') as withdrawn
    from acceptances
    join acceptance_entries using (acceptance_id)
    group by all
    order by acceptance_id
"""
# The next two queries read `reached_senses`, a temporary table that history.sql creates.
REACHED_PARENTS = """
    select serial from reached_senses
    where operation = 'attach'
        and synset_id in (select unnest([target_id] || other_parents) from reached_senses)
"""
LOST_TARGETS = """
    select lost_id, term
    from (select *, unnest([target_id] || other_parents) as lost_id from reached_senses)
    anti join synsets on id = lost_id
    where lost_id not in (select synset_id from reached_senses where operation = 'attach')
    order by lost_id, serial
"""


class LostTargetError(Exception):
    """A change would remove the synset at which a term is accepted."""

    def __init__(self, synset_id: str, term: str) -> None:
        self.synset_id, self.term = synset_id, term


def acceptances(db: Database) -> pa.Table:
    return db.read().sql(ACCEPTANCES).to_arrow_table()


def current_entries(
    connection: DuckDBPyConnection, serials: Given = "from acceptance_entries"
) -> list[HistoryEntry]:
    """The senses that are accepted now: all, or those with these serial numbers."""
    return [HistoryEntry(*values) for values in Queries(connection).rows(CURRENT, wanted=serials)]


def record(connection: DuckDBPyConnection, source: str, entries: Sequence[HistoryEntry]) -> int:
    """Add an acceptance to the history and the wordnet, and return its number."""
    table = pa.table({name: [getattr(entry, name) for entry in entries] for name in ENTRY_FIELDS})
    with changing_senses(connection, table.select(["serial"])):
        (acceptance_id,) = Queries(connection).column(NEW_ACCEPTANCE, source)
        Queries(connection).rows(NEW_ENTRIES, acceptance_id, entries=numbered(table))
    return int(acceptance_id)


def undo(db: Database, acceptance_id: int | None, all_of_them: bool) -> list[int]:
    """Remove acceptances from the history, as if they had never been made."""
    with db.write() as connection:
        made = Queries(connection).column("select acceptance_id from acceptances order by all")
        if not made:
            raise LexstoreError("Nothing has been accepted, so there is nothing to undo.")
        if acceptance_id not in (None, *made):
            raise LexstoreError(
                f"There is no acceptance {acceptance_id}. `Store.acceptances()` lists them."
            )
        undone = made if all_of_them else [int(acceptance_id or made[-1])]
        chosen = f"where acceptance_id between {undone[0]} and {undone[-1]}"
        try:
            with changing_senses(connection, f"select serial from acceptance_entries {chosen}"):
                connection.execute(f"delete from acceptance_entries {chosen}")
                connection.execute(f"delete from acceptances {chosen}")
            return undone
        except LostTargetError as error:
            fault = f"{error.term} would lose the synset that it was accepted at"
        except CycleError as error:
            fault = f"there would be {describe_cycle(cycle_of(error))}"
        except ConstraintException as error:
            if "foreign key" in str(error):
                raise
            fault = "two synsets would have one id"
        raise LexstoreError(
            f"Acceptance {undone[0]} cannot be undone alone: {fault}. Undo the later ones first."
        )


@contextmanager
def changing_senses(connection: DuckDBPyConnection, serials: Given) -> Iterator[None]:
    """Update the wordnet after a block that changes the history of these senses.

    Raises CycleError or LostTargetError if the change would cut a sense off from the wordnet.
    """
    script = Path(__file__).with_suffix(".sql").read_text("utf-8")
    current = "from current_entries('changed_serials')"
    with Queries(connection).keep(changed_serials=serials, changed=current) as queries:
        yield
        connection.execute(f"insert into changed {current}")
        connection.execute(script.format(categories=list(CATEGORIES)))
        at = {entry.synset_id: entry for entry in current_entries(connection, REACHED_PARENTS)}
        parents = {entry: [at[id] for id in entry.targets if id in at] for entry in at.values()}
        TopologicalSorter(parents).prepare()
        if lost := queries.rows(LOST_TARGETS):
            raise LostTargetError(*lost[0])
        wordnet_changed(connection, "from reached")


def cycle_of(error: CycleError) -> list[HistoryEntry]:
    """The senses on the cycle, each followed by its parent."""
    return list(reversed(error.args[1][1:]))


def describe_cycle(cycle: Sequence[HistoryEntry]) -> str:
    terms = [entry.term for entry in cycle[:8]] + ["…"] * (len(cycle) > 8)
    return "a cycle: " + " under ".join([*terms, terms[0]])
