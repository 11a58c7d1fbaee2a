"""The store's hierarchy as concepts, for the formats of taxonomies."""

import codecs
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.tabular.decoding import decode

CONCEPTS = """
    with words as (
        select synset_id as id, list(lemma order by position) as labels
        from senses where {wanted} group by all
    ),
    notes as (
        select synset_id as id, list((property, text) order by property, position, text) as notes
        from (
            select synset_id, 'skos:example' as property, example as text, position
            from examples where {wanted}
            union
            select synset_id, 'dcterms:subject', domain, 0
            from accepted_senses where domain is not null and domain_id is null
            union
            select synset_id, 'skos:notation', own_id, 0
            from accepted_senses where operation = 'attach' and own_id <> synset_id
        )
        group by all
    ),
    links as (
        select source_id as id, list((relation, target_id, name) order by position) as links
        from (from relations where {wanted}) join synsets on id = target_id
        where relation in ('hypernym', 'instance_hypernym', 'domain_topic', 'similar')
        group by all
    )
    select
        id, {wanted} as is_new, case when is_new then definition else '' end,
        ifnull(labels, []), ifnull(notes, []), ifnull(links, [])
    from synsets
    left join words using (id) left join notes using (id) left join links using (id)
    where is_new or labels is not null or notes is not null or links is not null
    order by id
"""


class ExportedConcept(NamedTuple):
    """What a file lacks of a concept. If the concept `is_new`, its first label is preferred."""

    id: str
    is_new: bool
    definition: str
    labels: list[str]
    notes: list[tuple[str, str]]
    """Each is a property, such as skos:example, and its text."""
    links: list[tuple[str, str, str]]
    """Each is a relation, and the id and the name of its target."""


class HierarchySource(NamedTuple):
    """What the hierarchy was ingested from. Only SKOS and OBO files have their `content` kept."""

    name: str
    version: str
    license: str
    format: str | None
    content: bytes | None

    def text(self) -> str:
        return decode(self.name, self.content or b"")

    def write_edited(self, path: Path, text: str) -> None:
        """Keep the line ends and the byte-order mark, so that a diff shows only the edits."""
        content = self.content or b""
        encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        is_crlf = 2 * content.count(b"\r\n") > content.count(b"\n")
        path.write_text(text, encoding, newline="\r\n" if is_crlf else "\n")


def source_of(connection: DuckDBPyConnection) -> HierarchySource:
    query = """
        select name, version, license, taxonomy_format, (select content from taxonomy_source)
        from wordnet
    """
    return HierarchySource(*connection.execute(query).fetchall()[0])


def concepts_of(connection: DuckDBPyConnection, only_accepted: bool) -> list[ExportedConcept]:
    query = CONCEPTS.format(wanted="origin = 'accepted'" if only_accepted else "true")
    return [ExportedConcept(*row) for row in connection.execute(query).fetchall()]
