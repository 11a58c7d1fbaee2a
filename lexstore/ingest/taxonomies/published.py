"""Telling OBO and SKOS files from tables, and handing each to its reader."""

import re
from pathlib import PurePath

from lexstore.ingest.taxonomies import obo, skos
from lexstore.ingest.taxonomies.concepts import Taxonomy
from lexstore.tabular.decoding import decode

BINARY_TABLES = (b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")
CHARACTERS_SEARCHED = 100_000
SUFFIXES = {".obo": "obo", ".ttl": "turtle", ".rdf": "rdf-xml", ".jsonld": "json-ld"}
MARKS = {
    "obo": re.compile(r"^(format-version:|\[Term\]\s*$)", re.MULTILINE),
    "turtle": re.compile(r"^(@prefix |@base |PREFIX \S*: *<|<\w+:\S*>\s+(a|<\w+:\S*>)\s)", re.M),
    "rdf-xml": re.compile(r"\A\s*<.*22-rdf-syntax-ns#", re.DOTALL),
    "json-ld": re.compile(r'\A\s*[\[{].*"@(context|graph|id)"', re.DOTALL),
}


def detect(name: str, text: str) -> str | None:
    """The content decides before the suffix, which is often wrong or missing."""
    start = text[:CHARACTERS_SEARCHED]
    found = (format for format, mark in MARKS.items() if mark.search(start))
    return next(found, SUFFIXES.get(PurePath(name).suffix.lower()))


def parse(name: str, data: bytes) -> Taxonomy | None:
    """The concepts of an OBO or SKOS file, or None if the file is neither."""
    if data.startswith(BINARY_TABLES):
        return None
    format = detect(name, data[:CHARACTERS_SEARCHED].decode("utf-8-sig", "replace"))
    if format is None:
        return None
    text = decode(name, data)
    return obo.parse(name, text) if format == "obo" else skos.parse(name, text, format)
