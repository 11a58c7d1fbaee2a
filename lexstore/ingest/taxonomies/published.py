"""Telling OBO, SKOS and OWL files from tables, and handing each to its reader."""

import json
import re
from dataclasses import replace
from pathlib import PurePath

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import obo, rdf, rdf_reader
from lexstore.ingest.taxonomies.concepts import Taxonomy
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice
from lexstore.ingest.taxonomies.rdf_xml import xml_format
from lexstore.tabular.decoding import decode

BINARY_TABLES = (b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")
BYTES_SEARCHED = 100_000
SUFFIXES = {
    ".obo": "obo",
    ".ttl": "turtle",
    ".rdf": "rdf-xml",
    ".owl": "rdf-xml",
    ".jsonld": "json-ld",
}
UNREAD_SYNTAXES = {
    "owl-xml": "OWL/XML syntax",
    "functional": "OWL's functional syntax",
    "manchester": "OWL's Manchester syntax",
}
FUNCTIONAL_START = re.compile(r"(?:\s*+#.*+)*+\s*+(?:Prefix\s*\(\s*\S*:\s*=|Ontology\s*\(\s*<)")
MANCHESTER_START = re.compile(r"(?:\s*+#.*+)*+\s*+(?:Prefix:\s*\S*:\s*<|Ontology:\s*<)")
# Comments and header clauses, up to the format's version or the first stanza.
OBO_START = re.compile(
    r"(?:\s*+(?:!|[\w-]++:).*+)*?\s*+(?:format-version:|\[(?:Term|Typedef|Instance)\] *+[!\n])"
)
TURTLE_DIRECTIVE = re.compile(r"(?:\s*+#.*+)*+\s*+(?:@prefix\s|@base\s|PREFIX\s+\S*:\s*<)")
JSON_LD_START = re.compile(r'\s*[\[{].*"@(context|graph|id)"\s*:', re.DOTALL)


def parse(name: str, data: bytes, language: LanguageChoice = ANY_LANGUAGE) -> Taxonomy | None:
    """The concepts of an OBO, SKOS or OWL file, or None if the file is none of these."""
    if data.startswith(BINARY_TABLES):
        return None
    # The content decides before the suffix, which is often wrong or missing.
    format = _format_of(data) or SUFFIXES.get(PurePath(name).suffix.lower())
    if format is None:
        return None
    if format in UNREAD_SYNTAXES:
        raise LexstoreError(
            f"{name} is in {UNREAD_SYNTAXES[format]}, which lexstore does not read. Save it as "
            "RDF/XML or Turtle: in Protégé with File > Save as, or with "
            "robot convert --input FILE --format owl --output NEW.owl."
        )
    text = decode(name, data)
    if format == "obo":
        taxonomy = replace(obo.parse(name, text), language=language.wanted)
    else:
        taxonomy = rdf_reader.parse(name, text, format, language)
    if not taxonomy.concepts:
        imports = " Merge its imports into it: none is fetched." if taxonomy.has_imports else ""
        raise LexstoreError(f"{name} holds no SKOS concepts, OWL classes or OBO terms.{imports}")
    return taxonomy


def _format_of(data: bytes) -> str | None:
    """The format whose grammar the start of the file follows."""
    # The marks of every format are ASCII, so only the width of a character matters here.
    start = data[:BYTES_SEARCHED].decode(json.detect_encoding(data), "replace").replace("\r", "\n")
    if format := xml_format(start):
        return format
    if FUNCTIONAL_START.match(start):
        return "functional"
    if MANCHESTER_START.match(start):
        return "manchester"
    if OBO_START.match(start):
        return "obo"
    if JSON_LD_START.match(start):
        return "json-ld"
    if TURTLE_DIRECTIVE.match(start) or _opens_with_a_triple(start):
        return "turtle"
    return None


def _opens_with_a_triple(start: str) -> bool:
    try:
        first = next(rdf.statements(start, "turtle"), None)
    except SyntaxError:
        return False
    # Three XML tags in a row also read as a triple, but of relative URIs.
    return first is not None and first.predicate.value.startswith(("http:", "https:", "urn:"))
