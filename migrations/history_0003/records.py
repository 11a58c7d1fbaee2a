"""A concept as one record, and reading such records from the ingested rows."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

INGESTED = """
    with concepts as (
        from synsets where origin <> 'accepted' and ($every or id in (select unnest($ids::text[])))
    ),
    words as (
        select synset_id as id, list(lemma order by position) as lemmas
        from senses where origin <> 'accepted' and synset_id in (select id from concepts)
        group by all
    ),
    uses as (
        select synset_id as id, list(example order by position) as examples
        from examples where origin <> 'accepted' and synset_id in (select id from concepts)
        group by all
    ),
    links as (
        select source_id as id, list((target_id, relation) order by position) as parents
        from relations
        where origin <> 'accepted' and relation in ('hypernym', 'instance_hypernym')
            and source_id in (select id from concepts) and target_id in (select id from synsets)
        group by all
    )
    select
        id, replace(pos, 's', 'a'), definition,
        ifnull(lemmas, [id]), ifnull(examples, []), ifnull(parents, [])
    from concepts left join words using (id) left join uses using (id) left join links using (id)
    order by id
"""


@dataclass(slots=True)
class Record:
    id: str
    pos: str = "n"
    label: str = ""
    definition: str = ""
    synonyms: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    parents: dict[str, str] = field(default_factory=dict)
    """The relation to each parent: hypernym or instance_hypernym."""
    scopes: dict[str, str] = field(default_factory=dict)
    """The scope of each synonym that has one. Any other is exact."""
    scheme: str = ""
    is_obsolete: bool = False
    replaced_by: list[str] = field(default_factory=list)
    annotations: dict[str, str] = field(default_factory=dict)

    def add_synonym(self, synonym: str, scope: str) -> None:
        """A synonym that is given twice keeps its first scope, unless the second is exact."""
        if synonym in ("", self.label):
            return
        if synonym not in self.synonyms:
            self.synonyms.append(synonym)
        if synonym not in self.scopes or scope == "exact":
            self.scopes[synonym] = scope


def form_of(word: str) -> str:
    return word.lower().replace("_", " ")


def spellings(words: Iterable[str]) -> dict[str, str]:
    """The first spelling of each form, which is the one that the table `senses` holds."""
    firsts: dict[str, str] = {}
    for word in words:
        firsts.setdefault(form_of(word), word)
    return firsts


def ingested_records(
    connection: DuckDBPyConnection, ids: Collection[str] | None = None
) -> dict[str, Record]:
    """The concepts without what was accepted, but with edits made in SQL: all, or these."""
    rows = connection.execute(INGESTED, {"every": ids is None, "ids": list(ids or ())}).fetchall()
    return {
        id: Record(id, pos, words[0], definition, words[1:], examples, dict(parents))
        for id, pos, definition, words, examples, parents in rows
    }
