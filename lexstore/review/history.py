"""The history of acceptances, from which the wordnet's accepted rows are derived."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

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
    other_parents: list[str]
    relation: str | None
    synset_id: str
    own_id: str | None
    synonyms: list[str]
    examples: list[str]
    domain: str | None
    domain_id: str | None
    sense_id: str | None
    source_run: int | None
    review_key: str | None

    @property
    def targets(self) -> list[str]:
        return [self.target_id, *self.other_parents]

    @property
    def content(self) -> tuple[object, ...]:
        """All but the row that it came from."""
        return self[: self._fields.index("sense_id")]

    def with_targets(self, new_ids: Mapping[str, str]) -> Self:
        """The sense after some synsets were given new ids."""
        first, *others = (new_ids.get(target, target) for target in self.targets)
        synset_id = first if self.operation == "merge" else self.synset_id
        return self._replace(target_id=first, other_parents=others, synset_id=synset_id)


SCHEMA = pa.schema(
    dict.fromkeys(AcceptedSense._fields, pa.string())
    | dict.fromkeys(["other_parents", "synonyms", "examples"], pa.list_(pa.string()))
    | {"source_run": pa.int32()}
)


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
