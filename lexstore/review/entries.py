"""Entries: what each acceptance said of each sense. They tell a row that was accepted before."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from operator import attrgetter
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, numbered, table_of
from lexstore.history.records import TRANSLATIONS, as_translations
from lexstore.ingest.taxonomies.concepts import Translation


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of `acceptance_entries`, with `target_id` and `other_parents` as one list.

    Entries are equal if they say the same of the sense, wherever they came from.
    """

    term: str
    pos: str
    definition: str | None
    operation: str
    relation: str | None
    targets: list[str]
    synset_id: str
    own_id: str | None
    synonyms: list[str]
    scopes: list[str]
    examples: list[str]
    domain: str | None
    domain_id: str | None
    definition_source: str | None
    serial: str = field(compare=False)
    sense_id: str | None = field(compare=False)
    source_run: int | None = field(compare=False)
    review_key: str | None = field(compare=False)
    translations: tuple[Translation, ...] = ()
    accepted_at: datetime | None = field(default=None, compare=False)

    @property
    def words(self) -> dict[str, str]:
        """The scope of its term and of each synonym."""
        return dict(zip((self.term, *self.synonyms), self.scopes, strict=True))


FIELDS = [each.name for each in fields(Entry)]
STORED_FIELDS = FIELDS[:-1]
LISTS = ("targets", "synonyms", "scopes", "examples")
TYPES = dict.fromkeys(LISTS, pa.list_(pa.string())) | {"source_run": pa.int32()}
TYPES["translations"] = TRANSLATIONS
SCHEMA = pa.schema({name: TYPES.get(name, pa.string()) for name in STORED_FIELDS})
LATEST = f"""
    select {", ".join(FIELDS)}
    from (
        select
            * replace (ifnull(scopes, ['exact' for _ in [term] || synonyms]) as scopes),
            [target_id] || other_parents as targets
        from acceptance_entries join acceptances using (acceptance_id)
        where serial in (select serial from acceptance_entries where {{condition}})
        qualify acceptance_id = max(acceptance_id) over (partition by serial)
    )
    order by acceptance_id, position
"""
INSERT = """
    insert into acceptance_entries by name
    select
        * exclude (item, targets), {acceptance_id} as acceptance_id, item + 1 as position,
        targets[1] as target_id, targets[2:] as other_parents
    from entries
"""


def latest_entries(connection: DuckDBPyConnection, condition: str = "true") -> list[Entry]:
    """The latest entry of each sense that has ever had one for which an SQL condition holds."""
    rows = connection.execute(LATEST.format(condition=condition)).fetchall()
    return [_entry(dict(zip(FIELDS, row, strict=True))) for row in rows]


def _entry(stored: dict[str, Any]) -> Entry:
    stored["translations"] = as_translations(stored["translations"])
    return Entry(**stored)


def save_entries(
    connection: DuckDBPyConnection, entries: Sequence[Entry], acceptance_id: int
) -> None:
    rows = numbered(table_of(map(attrgetter(*STORED_FIELDS), entries), SCHEMA))
    Queries(connection).rows(INSERT.format(acceptance_id=acceptance_id), entries=rows)
