"""The record of acceptances: what stands, adding to it, and checking that it hangs together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import insert, table_of


class Entry(NamedTuple):
    """A row of `acceptance_entries`."""

    serial: str
    source_run: int | None
    sense_id: str | None
    term: str
    pos: str
    definition: str | None
    operation: str
    target_id: str

    @property
    def form(self) -> str:
        return form_of(self.term)

    @property
    def synset_id(self) -> str:
        """The synset that the sense is in."""
        return f"{self.serial}-{self.pos}" if self.operation == "attach" else self.target_id


Standing: TypeAlias = Mapping[str, Entry]
"""The senses that stand accepted, by serial, in the order in which they first were."""

ENTRIES = pa.schema(dict.fromkeys(Entry._fields, pa.string()) | {"source_run": pa.int32()})


def form_of(term: str) -> str:
    return term.lower().replace("_", " ")


def standing(connection: DuckDBPyConnection) -> Standing:
    columns = ", ".join(Entry._fields)
    query = f"select {columns} from acceptance_entries order by acceptance_id, position"
    return after({}, [Entry(*row) for row in connection.execute(query).fetchall()])


def after(before: Standing, entries: Sequence[Entry]) -> Standing:
    latest = {**before, **{entry.serial: entry for entry in entries}}
    return {serial: entry for serial, entry in latest.items() if entry.operation != "withdraw"}


def record(connection: DuckDBPyConnection, source: str, entries: Sequence[Entry]) -> int:
    ((acceptance_id,),) = connection.execute(
        "insert into acceptances "
        "select coalesce(max(acceptance_id), 0) + 1, ?, now() at time zone 'UTC' from acceptances "
        "returning acceptance_id",
        [source],
    ).fetchall()
    rows = table_of(entries, ENTRIES)
    rows = rows.append_column("position", pa.arange(1, len(rows) + 1))
    insert(connection, "acceptance_entries", rows, acceptance_id=acceptance_id)
    return int(acceptance_id)


def original_ids(connection: DuckDBPyConnection) -> set[str]:
    ids = connection.sql("select id from synsets where origin <> 'accepted'").to_arrow_table()
    return set(ids["id"].to_pylist())


def new_synsets(senses: Standing) -> dict[str, Entry]:
    return {entry.synset_id: entry for entry in senses.values() if entry.operation == "attach"}


def orphans(senses: Standing, original_ids: Collection[str]) -> list[Entry]:
    """The senses whose target is neither the wordnet's own nor an accepted synset."""
    new = new_synsets(senses)
    return [
        e for e in senses.values() if e.target_id not in new and e.target_id not in original_ids
    ]


def cycles(senses: Standing) -> Iterator[list[Entry]]:
    """Each ring of accepted synsets that lie under one another."""
    unvisited = new_synsets(senses)
    for start in list(unvisited):
        path: dict[str, Entry] = {}
        synset_id = start
        while synset_id in unvisited:
            path[synset_id] = unvisited.pop(synset_id)
            synset_id = path[synset_id].target_id
        if synset_id in path:
            yield list(path.values())[list(path).index(synset_id) :]


def describe_cycle(terms: Sequence[str]) -> str:
    return " under ".join([*terms[:8], *["…"] * bool(terms[8:]), terms[0]])
