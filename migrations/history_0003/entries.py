"""The entries of older acceptances. Each states a sense whole, and the latest one holds."""

from typing import NamedTuple

from duckdb import DuckDBPyConnection

from .records import Record

# Entries of later versions have scopes.
ENTRIES = """
    select
        acceptance_id, serial,
        min((acceptance_id::bigint << 32) + position) over (partition by serial),
        operation, synset_id, term, pos, ifnull(definition, ''), synonyms, examples,
        [target_id] || other_parents, ifnull(relation, 'hypernym'), own_id, domain, domain_id
    from acceptance_entries
    where scopes is null
    order by acceptance_id, position
"""


class Entry(NamedTuple):
    acceptance_id: int
    serial: str
    first_accepted: int
    """Sorts senses by when they were first accepted."""
    operation: str
    synset_id: str
    term: str
    pos: str
    definition: str
    synonyms: list[str]
    examples: list[str]
    targets: list[str]
    relation: str
    own_id: str | None
    domain: str | None
    domain_id: str | None

    @property
    def is_concept(self) -> bool:
        return self.operation == "attach"

    @property
    def words(self) -> list[str]:
        return [self.term, *self.synonyms]

    def as_record(self) -> Record:
        notation = self.own_id if self.own_id != self.synset_id else None
        annotations = {"domain": self.domain, "domain_id": self.domain_id, "notation": notation}
        return Record(
            id=self.synset_id,
            pos=self.pos,
            label=self.term,
            definition=self.definition,
            synonyms=self.synonyms,
            examples=self.examples,
            parents=dict.fromkeys(self.targets, self.relation),
            annotations={name: value for name, value in annotations.items() if value},
        )


def read_entries(connection: DuckDBPyConnection) -> list[Entry]:
    return [Entry(*row) for row in connection.execute(ENTRIES).fetchall()]
