"""Writing an OBO file: the ingested one with the changes, or a new one for any other hierarchy."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.export.concepts import all_concepts, other_links, source_of
from lexstore.export.lines import EditedLines
from lexstore.export.obo.changes import apply_changes
from lexstore.export.obo.drafts import escaped_text
from lexstore.export.obo.terms import SUBJECT, Style, Term
from lexstore.history.differences import differences
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.progress import warn

VALID_ID = re.compile(r"https?://[^\s!{},]+|[A-Za-z]\w*:[\w.-]+")
LINK_PROPERTIES = {
    "domain_topic": SUBJECT,
    "similar": "http://www.w3.org/2004/02/skos/core#related",
}


def write_obo(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    if first_row(connection, "from concept_translations limit 1"):
        warn("OBO has one language, so texts in the others are left out. SKOS and OWL have them.")
    if source.format == "obo":
        file = EditedLines(source.name, source.content)
        if changes := differences(connection):
            apply_changes(file, changes, all_concepts(connection))
        path.write_bytes(file.to_bytes())
        return
    header = [("format-version", "1.2"), ("data-version", source.version), ("remark", source.name)]
    header += [("remark", source.license), ("ontology", lexicon_id)]
    lines = [f"{tag}: {escaped_text(text)}" for tag, text in header if text]
    lines += _stanzas(connection, lexicon_id)
    path.write_text("\n".join([*lines, ""]), "utf-8", newline="\n")


def obo_id(id: str, lexicon_id: str) -> str:
    """The id itself if the format allows it, or else one made from it."""
    return id if VALID_ID.fullmatch(id) else f"{lexicon_id}:{quote(id, safe='')}"


def _stanzas(connection: DuckDBPyConnection, lexicon_id: str) -> Iterator[str]:
    concepts, links = all_concepts(connection), other_links(connection)
    style = Style(concepts, written_id=lambda id: obo_id(id, lexicon_id))
    for id, concept in concepts.items():
        term = Term(id, [], style)
        term.update(Concept(id), concept)
        for relation, target_id in links.get(id, ()):
            if target_id != concept.annotations.get("domain_id"):
                term.add("property_value", f"{LINK_PROPERTIES[relation]} {style.link(target_id)}")
        for draft in term.drafts:
            yield from ("", *draft.lines())
