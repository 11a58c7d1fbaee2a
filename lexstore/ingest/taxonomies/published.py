"""Telling OBO and SKOS files from tables, and handing each to its reader."""

import re
from pathlib import PurePath

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import obo, skos
from lexstore.ingest.taxonomies.concepts import Taxonomy
from lexstore.tabular.decoding import decode

BINARY_TABLES = (b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")
BYTES_SEARCHED = 100_000
SUFFIXES = {".obo": "obo", ".ttl": "turtle", ".rdf": "rdf-xml", ".jsonld": "json-ld"}
MARKS = {
    "obo": re.compile(r"^(format-version:|\[Term\]\s*$)", re.MULTILINE),
    "turtle": re.compile(r"^(@prefix |@base |PREFIX \S*: *<|<\w+:\S*>\s+(a|<\w+:\S*>)\s)", re.M),
    "rdf-xml": re.compile(r"\A\s*<.*22-rdf-syntax-ns#", re.DOTALL),
    "json-ld": re.compile(r'\A\s*[\[{].*"@(context|graph|id)"', re.DOTALL),
}


def parse(name: str, data: bytes) -> Taxonomy | None:
    """The concepts of an OBO or SKOS file, or None if the file is neither."""
    start = data[:BYTES_SEARCHED].decode("utf-8-sig", "replace")
    # The content decides before the suffix, which is often wrong or missing.
    marked = (format for format, mark in MARKS.items() if mark.search(start))
    format = next(marked, SUFFIXES.get(PurePath(name).suffix.lower()))
    if format is None or data.startswith(BINARY_TABLES):
        return None
    text = decode(name, data)
    taxonomy = obo.parse(name, text) if format == "obo" else skos.parse(name, text, format)
    if not taxonomy.concepts:
        raise LexstoreError(
            f"{name} holds no SKOS concepts or OBO terms. If it is an OWL ontology, name its "
            "OBO release instead."
        )
    return taxonomy
