"""The statements of an RDF file. pyoxigraph parses them, and fetches no imports or contexts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from html.parser import HTMLParser
from typing import Any, TypeAlias

import pyoxigraph as ox

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import rdf_xml
from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.tabular.values import tidy

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "rdf-xml": ox.RdfFormat.RDF_XML,
    "json-ld": ox.RdfFormat.JSON_LD,
}
OWL_FORMAT = "owl-"
"""The format of a thesaurus is its syntax. That of an ontology has this before its syntax."""
PREFIXES = {
    "rdf": rdf_xml.RDF,
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "dcterms": "http://purl.org/dc/terms/",
    "isothes": "http://purl.org/iso25964/skos-thes#",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
STANDARD = tuple(PREFIXES.values())
# Exports declare PREFIXES. These are only read.
OTHER_PREFIXES = {
    "obo": "http://purl.obolibrary.org/obo/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "schema": "https://schema.org/",
}
# The base for relative URIs. Using the file's own path would change every id when the file moved.
BASE = "file:///taxonomy"
HOLDS_TEXT = ("skosxl:literalForm", "rdf:value")
MARKUP_TYPES = (f"{rdf_xml.RDF}XMLLiteral", f"{rdf_xml.RDF}HTML")
UNCLOSED_URI = re.compile(r"<[^>\n]*+\n")
WORD_BREAKING_TAG = re.compile(r"(\w+:)?(p|br|div|li|[ou]l|d[dt]|t[dhr]|h\d|blockquote)")

Text: TypeAlias = tuple[str, str]
"""A language tag in lower case, which may be empty, and a text in that language."""
Texts: TypeAlias = dict[str, list[Text]]


@cache
def uri(name: str) -> str:
    """The URI that a name such as skos:broader stands for. A URI stands for itself."""
    prefix, _, local = name.partition(":")
    namespace = PREFIXES.get(prefix) or OTHER_PREFIXES.get(prefix)
    return namespace + local if namespace else name


def local_name(resource: str) -> str:
    """The last part of a URI."""
    return re.split("[/#:]", resource.rstrip("/#"))[-1]


def statements(text: str, format: str) -> ox.QuadParser:
    """Published files have URIs with spaces, and made-up language tags. Both are read."""
    if format == "rdf-xml":
        text = rdf_xml.plain_xml(text)
    return ox.parse(text, SYNTAXES[format], base_iri=BASE, lenient=True)


def is_blank(resource: str) -> bool:
    return ":" not in resource


class Graph:
    """A file's statements, by a predicate such as skos:broader. A resource is its URI."""

    def __init__(self, quads: Iterable[Any]) -> None:
        # Taking a quad apart is slow, so that waits until its predicate is asked for.
        quads_by_node: dict[ox.NamedNode, list[Any]] = defaultdict(list)
        for quad in quads:
            quads_by_node[quad.predicate].append(quad)
        self._quads = {node.value: found for node, found in quads_by_node.items()}
        self._pairs: dict[str, list[tuple[str, str]]] = {}
        self.predicates = self._quads.keys()
        self.types = self.pairs("rdf:type")
        self._subclasses = self._derived("rdfs:subClassOf")
        self._subproperties = self._derived("rdfs:subPropertyOf")

    def pairs(self, *predicates: str) -> list[tuple[str, str]]:
        """The subject and the object of each statement."""
        found = []
        for predicate in map(uri, predicates):
            if predicate not in self._pairs:
                objects = self._objects(predicate)
                self._pairs[predicate] = [(subject, object.value) for subject, object in objects]
            found += self._pairs[predicate]
        return found

    def count(self, predicate: str) -> int:
        return len(self._quads.get(uri(predicate), ()))

    def links(self, predicate: str) -> list[tuple[str, str]]:
        """As `pairs`, with those of the properties that the file derives from this one."""
        return self.pairs(*self.subproperties(predicate))

    def subproperties(self, name: str) -> list[str]:
        """The URIs of the property, and of those that the file derives from it."""
        return _with_derived(name, self._subproperties)

    def subclasses(self, name: str) -> list[str]:
        return _with_derived(name, self._subclasses)

    def of_type(self, *names: str, derived: bool = True) -> list[str]:
        """The members of these classes and, by default, of those that are derived from them."""
        wanted = set(map(uri, names))
        if derived:
            wanted.update(each for name in names for each in self.subclasses(name))
        return [subject for subject, type in self.types if type in wanted]

    def typed(self) -> set[str]:
        return {subject for subject, _ in self.types}

    def items(self, predicate: str) -> list[tuple[str, str]]:
        """Each subject with each item of the RDF list that is its object."""
        firsts, rests = dict(self.pairs("rdf:first")), dict(self.pairs("rdf:rest"))
        items = []
        for subject, node in self.pairs(predicate):
            seen = set()
            while node in firsts and node not in seen:
                seen.add(node)
                items.append((subject, firsts[node]))
                node = rests.get(node, "")
        return items

    def texts(self, *predicates: str) -> Texts:
        """Each subject's texts. A SKOS-XL label or a note may be a resource that holds the text."""
        held: Texts | None = {} if predicates == HOLDS_TEXT else None
        texts: Texts = defaultdict(list)
        for predicate in predicates:
            for subject, object in self._objects(uri(predicate)):
                if type(object) is not ox.Literal:
                    if held is None:
                        held = self.texts(*HOLDS_TEXT)
                    texts[subject] += held.get(object.value, [])
                elif text := _text_of(object):
                    texts[subject].append(((object.language or "").lower(), text))
        return {subject: found for subject, found in texts.items() if found}

    def _objects(self, predicate: str) -> Iterator[tuple[str, Any]]:
        for quad in self._quads.get(predicate, ()):
            if type(object := quad.object) is not ox.Triple:
                yield quad.subject.value, object

    def _derived(self, derivation: str) -> dict[str, list[str]]:
        """The standard terms keep their own meanings, even if the file holds their definitions."""
        derived = defaultdict(list)
        for special, general in self.pairs(derivation):
            if not special.startswith(STANDARD):
                derived[general].append(special)
        return derived


def _with_derived(name: str, derived: dict[str, list[str]]) -> list[str]:
    found, seen = [uri(name)], {uri(name)}
    for general in found:
        for special in derived.get(general, ()):
            if special not in seen:
                seen.add(special)
                found.append(special)
    return found


def read_graph(name: str, text: str, format: str) -> Graph:
    try:
        quads = statements(text, format)
        may_be_unclosed = format == "turtle" and UNCLOSED_URI.search(text)
        return Graph(_with_uris_checked(quads) if may_be_unclosed else quads)
    except SyntaxError as error:
        where = f"{name}, line {error.lineno}" if error.lineno else name
        reason = re.sub(r"^Parser error [^:]*: ", "", " ".join(error.msg.split()))
    if "remote context" in reason:
        raise LexstoreError(
            f"{name} takes its @context from another file, and lexstore fetches nothing. "
            "Paste the context into the file, or save the vocabulary as Turtle."
        )
    raise LexstoreError(
        f"{where}: this is not valid {SYNTAXES[format].name} ({reason}). "
        "Correct the file, or export it again."
    )


def _with_uris_checked(quads: ox.QuadParser) -> Iterator[ox.Quad]:
    """After a URI with no closing >, a lenient parser takes whole statements to be part of it."""
    for quad in quads:
        for node in quad:
            if isinstance(node, ox.NamedNode) and "\n" in node.value:
                raise SyntaxError(f"the URI <{node.value.split()[0]} is not closed")
        yield quad


def where(name: str, text: str, resource: Concept | Parent) -> str:
    """RDF parsers give no lines. Find the one that describes a resource, or else mentions it."""
    local = local_name(resource.id)
    mention = rf'(?:{re.escape(resource.id)}|[:#";<]{re.escape(local)})(?![\w/-])'
    # Each match runs from the resource's last part to the end of a line that may be about it.
    candidates = list(re.finditer(rf"{re.escape(local)}(?![\w-]).*", text))
    for opening in (r"^[^\s@]*?", r'(?:about=|rdf:ID=|^\s*"@?id": *)\S*?', ""):
        pattern = re.compile(opening + mention)
        for found in candidates:
            start = text.rfind("\n", 0, found.start()) + 1
            if pattern.search(text[start : found.end()]):
                line = text.count("\n", 0, start) + 1
                return f"{name}, line {line}"
    return name


def _text_of(literal: ox.Literal) -> str:
    text = literal.value
    return plain_text(text, literal.datatype.value) if "<" in text or "&" in text else tidy(text)


def plain_text(text: str, datatype: str) -> str:
    """A literal's text as the store has it."""
    if datatype in MARKUP_TYPES:
        parser = _TextOfMarkup()
        parser.feed(text)
        parser.close()
        text = "".join(parser.pieces)
    return tidy(text)


class _TextOfMarkup(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if WORD_BREAKING_TAG.fullmatch(tag):
            self.pieces.append(" ")
