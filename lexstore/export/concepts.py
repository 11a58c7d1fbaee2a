"""The store's hierarchy as statements about concepts, for the formats of taxonomies."""

import codecs
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, TypeAlias

from duckdb import DuckDBPyConnection

from lexstore.tabular.decoding import decode

Statement: TypeAlias = tuple[str, str, str | None]
"""(property, text, None) for a literal, or (property, target's id, target's name) for a link."""

INSTANCE_OF = "isothes:broaderInstantial"
PARENTS = ("skos:broader", INSTANCE_OF)
STATEMENTS = """
    with link_properties (relation, property) as (
        values ('hypernym', 'skos:broader'), ('instance_hypernym', 'isothes:broaderInstantial'),
            ('domain_topic', 'dcterms:subject'), ('similar', 'skos:related')
    ),
    concepts as (from synsets where {wanted}),
    words as (
        select *, synset_id in (select id from concepts)
            and position = min(position) over (partition by synset_id) as is_label
        from senses where {wanted}
    ),
    -- SKOS forbids a concept to be related to one that is above or below it.
    exported_links as (
        from (from relations where {wanted}) as link
        where relation <> 'similar' or (
            not exists (
                from hypernym_closure where synset_id = source_id and ancestor_id = target_id
            )
            and not exists (
                from hypernym_closure where synset_id = target_id and ancestor_id = source_id
            )
        )
    ),
    statements (id, section, position, property, value, target_name) as (
        select id, 0, 0, 'rdf:type', 'skos:Concept', null from concepts
        union all select synset_id, 1, 0, 'skos:prefLabel', lemma, null from words where is_label
        union all select id, 2, 0, 'skos:definition', definition, null from concepts
        union all select synset_id, 3, position, 'skos:altLabel', lemma, null
            from words where not is_label
        union all select source_id, 4, position, property, target_id, name
            from exported_links
            join link_properties using (relation) join synsets on id = target_id
        union all select distinct synset_id, 5, 0, 'dcterms:subject', domain, null
            from accepted_senses where domain_id is null
        union all select synset_id, 6, position, 'skos:example', example, null
            from examples where {wanted}
        union all select distinct synset_id, 7, 0, 'skos:notation', own_id, null
            from accepted_senses where operation = 'attach' and own_id <> synset_id
    )
    select id, property, value, target_name from statements
    where value <> ''
    order by id, section, position, value
"""


def statements_of(store: DuckDBPyConnection, only_accepted: bool) -> dict[str, list[Statement]]:
    """The statements by concept id. An ingested concept that only gained words has no rdf:type."""
    query = STATEMENTS.format(wanted="origin = 'accepted'" if only_accepted else "true")
    concepts = groupby(store.execute(query).fetchall(), key=itemgetter(0))
    return {id: [row[1:] for row in rows] for id, rows in concepts}


class HierarchySource(NamedTuple):
    """What the hierarchy was ingested from. Only SKOS and OBO files have their `content` kept."""

    name: str
    version: str
    license: str
    format: str
    content: bytes

    def text(self) -> str:
        return decode(self.name, self.content)

    def write_edited(self, path: Path, text: str) -> None:
        """Keep the line ends and the byte-order mark, so that a diff shows only the edits."""
        encoding = "utf-8-sig" if self.content.startswith(codecs.BOM_UTF8) else "utf-8"
        is_crlf = 2 * self.content.count(b"\r\n") > self.content.count(b"\n")
        path.write_text(text, encoding, newline="\r\n" if is_crlf else "\n")


def source_of(connection: DuckDBPyConnection) -> HierarchySource:
    query = """
        select name, version, license, ifnull(taxonomy_format, 'wordnet'), ifnull(content, '')
        from wordnet left join taxonomy_source on true
    """
    return HierarchySource(*connection.execute(query).fetchall()[0])
