"""What the exporters of taxonomies read: the concepts as records, and the file that they came from.

A file that goes back in its own format needs only `history.differences`. Any other is written from
`all_concepts` and `other_links`.
"""

import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from lexstore.history.differences import differences
from lexstore.history.records import (
    COLUMNS,
    concepts_in_tables,
    is_taxonomy,
    read_concepts,
)
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.languages import stored_language
from lexstore.tabular.decoding import XML_ENCODING, decode

# SKOS forbids a concept to be related to one that is above or below it.
OTHER_LINKS = """
    select source_id, relation, target_id
    from relations
    where relation = 'domain_topic' or (
        relation = 'similar'
        and not exists (
            from hypernym_closure where synset_id = source_id and ancestor_id = target_id
        )
        and not exists (
            from hypernym_closure where synset_id = target_id and ancestor_id = source_id
        )
    )
    order by source_id, position, target_id
"""


class Link(NamedTuple):
    relation: str
    """domain_topic or similar."""
    target_id: str


def all_concepts(connection: DuckDBPyConnection) -> dict[str, Concept]:
    """Every concept as it is now, obsolete ones too, by id.

    A taxonomy's are in the order of its release, with the new ones last. A wordnet's are sorted.
    """
    changed = {after.id: after for _, after in differences(connection)}
    if is_taxonomy(connection):
        release = f"select {COLUMNS} from release_concepts order by number"
        return read_concepts(connection, release) | changed
    # A wordnet's tables hold edits made in SQL, which its log lacks, but no scopes or annotations.
    concepts = dict(sorted(concepts_in_tables(connection).items()))
    for id in changed.keys() & concepts.keys():
        concepts[id] = replace(
            concepts[id],
            synonym_scopes=changed[id].synonym_scopes,
            annotations=changed[id].annotations,
            translations=changed[id].translations,
        )
    return concepts


def other_links(connection: DuckDBPyConnection) -> dict[str, list[Link]]:
    """The links that do not name a parent, by concept id. Each `domain_id` is among them."""
    links = defaultdict(list)
    for id, relation, target_id in connection.execute(OTHER_LINKS).fetchall():
        links[id].append(Link(relation, target_id))
    return dict(links)


class HierarchySource(NamedTuple):
    """What the hierarchy was ingested from. A wordnet has no `content`."""

    name: str
    version: str
    license: str
    format: str
    content: bytes
    language: str | None = None
    """The working language. None if nothing stated one, as in a store of version 0.2.0."""

    def text(self) -> str:
        return decode(self.name, self.content)

    def write_edited(self, path: Path, text: str) -> None:
        """Keep the line ends and the encoding, so that a diff shows only the edits."""
        declared = XML_ENCODING.match(self.content)
        encoding = declared[1].decode() if declared else json.detect_encoding(self.content)
        original = self.content.decode(encoding, "replace")
        is_crlf = 2 * original.count("\r\n") > original.count("\n")
        path.write_text(text, encoding, "xmlcharrefreplace", newline="\r\n" if is_crlf else "\n")


def source_of(connection: DuckDBPyConnection) -> HierarchySource:
    query = """
        select name, version, license, ifnull(taxonomy_format, 'wordnet'), ifnull(content, '')
        from wordnet left join taxonomy_source on true
    """
    source = HierarchySource(*connection.execute(query).fetchall()[0])
    return source._replace(language=stored_language(connection))
