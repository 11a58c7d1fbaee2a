"""The history of acceptances, from which the wordnet's accepted rows are derived."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Given, Queries, insert, table_of


class AcceptedSense(NamedTuple):
    """A row of `acceptance_entries`. The serial number stays the same through all edits."""

    serial: str
    term: str
    pos: str
    definition: str | None
    operation: str
    target_id: str
    sense_id: str | None
    source_run: int | None
    review_key: str | None

    @property
    def synset_id(self) -> str:
        """The synset that the sense is in."""
        return f"{self.serial}-{self.pos}" if self.operation == "attach" else self.target_id


SCHEMA = pa.schema(dict.fromkeys(AcceptedSense._fields, pa.string()) | {"source_run": pa.int32()})


def current_senses(connection: DuckDBPyConnection, serials: Given) -> dict[str, AcceptedSense]:
    """Those of these senses that are accepted now, by serial number."""
    query = f"select {', '.join(SCHEMA.names)} from current_entries('wanted') order by serial"
    return {row[0]: AcceptedSense(*row) for row in Queries(connection).rows(query, wanted=serials)}


def record(connection: DuckDBPyConnection, source: str, senses: Sequence[AcceptedSense]) -> int:
    """Add an acceptance, and return its number."""
    (acceptance_id,) = Queries(connection).column(
        "insert into acceptances "
        "select coalesce(max(acceptance_id), 0) + 1, ?, now() at time zone 'UTC' from acceptances "
        "returning acceptance_id",
        source,
    )
    rows = table_of(senses, SCHEMA).append_column("position", pa.arange(1, len(senses) + 1))
    insert(connection, "acceptance_entries", rows, acceptance_id=acceptance_id)
    return int(acceptance_id)
