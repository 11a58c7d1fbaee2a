"""Writing the hierarchy as SKOS. An ingested SKOS file keeps every statement, and its syntax."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import mode
from typing import cast
from urllib.parse import quote

import pyoxigraph as ox
from duckdb import DuckDBPyConnection

from lexstore.export.concepts import source_of
from lexstore.export.statements import INSTANCE_OF, PARENTS, Statement, statements_of
from lexstore.ingest.taxonomies import obo, obo_syntax, rdf
from lexstore.ingest.taxonomies.rdf import BASE, PREFIXES, SYNTAXES, Graph, term
from lexstore.ingest.taxonomies.rdf_concepts import preferred

LANGUAGE_TAGS = {
    "turtle": re.compile(r"""(?<=[^\\]["']@)[A-Za-z][\w-]*"""),
    "rdf-xml": re.compile(r"""(?<=xml:lang=["'])[\w-]+"""),
    "json-ld": re.compile(r"""(?<="@language":")[\w-]+|(?<="@language": ")[\w-]+"""),
}
URI_START = re.compile(r"[A-Za-z][A-Za-z\d+.-]*:")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Triple = tuple[ox.NamedNode, str, ox.NamedNode | ox.Literal]


def write_skos(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    concepts = statements_of(connection, only_accepted=source.format in SYNTAXES)
    if source.format not in SYNTAXES:
        scheme = ox.NamedNode(f"urn:{lexicon_id}:")
        about = {"dcterms:title": source.name, "owl:versionInfo": source.version}
        about["dcterms:rights"] = source.license
        head: list[Triple] = [(scheme, "rdf:type", term("skos:ConceptScheme"))]
        head += [(scheme, key, ox.Literal(text)) for key, text in about.items() if text]
        style = Style(source.format, scheme.value, scheme.value)
        if source.format == "obo":
            header = next(obo_syntax.stanzas(source.name, source.text()))
            style.idspaces.update(obo.idspaces(header))
        body = style.triples(concepts)
        ox.serialize(_quads(chain(head, body)), path, ox.RdfFormat.TURTLE, prefixes=PREFIXES)
        return
    text, syntax = source.text(), SYNTAXES[source.format]
    parser = rdf.statements(text, source.format)
    original = list(parser)
    added = list(_quads(Style.of(Graph(original), source.format).triples(concepts)))
    # Appending to a Turtle file keeps its comments and layout. That is not possible if the
    # additions refer to the file's relative URIs, which other readers would resolve against a
    # different base.
    if source.format == "turtle" and not any(BASE in str(quad) for quad in added):
        more = ox.serialize(added, format=syntax, prefixes=parser.prefixes) or b""
        ending = _with_tags_as_in(text, more.decode(), source.format)
        source.write_edited(path, f"{text}\n{ending}" if added else text)
    else:
        whole = ox.serialize(original + added, format=syntax, prefixes=parser.prefixes) or b""
        path.write_bytes(_with_tags_as_in(text, whole.decode(), source.format).encode())


def _with_tags_as_in(original: str, written: str, format: str) -> str:
    """pyoxigraph writes en-GB as en-gb. Give each language tag its spelling in the original."""
    pattern = LANGUAGE_TAGS[format]
    spellings: dict[str, str] = {}
    for tag, _ in Counter(pattern.findall(original)).most_common():
        spellings.setdefault(tag.lower(), tag)
    return pattern.sub(lambda tag: spellings.get(tag[0], tag[0]), written)


@dataclass(frozen=True)
class Style:
    """How a vocabulary describes its concepts, so that new ones are described alike."""

    format: str
    namespace: str
    scheme: str
    language: str = "en"
    has_narrower: bool = True
    has_label_resources: bool = False
    idspaces: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, graph: Graph, format: str) -> "Style":
        labels = graph.texts("skos:prefLabel", "skosxl:prefLabel")
        return cls(
            format,
            mode([re.sub("[^/#:]*$", "", uri) for uri in labels] or [f"{BASE}#"]),
            mode([scheme for _, scheme in graph.pairs("skos:inScheme") if ":" in scheme] or [""]),
            mode([preferred(texts)[0] for texts in labels.values()] or [""]),
            has_narrower=bool(graph.pairs("skos:narrower")),
            has_label_resources=bool(graph.pairs("skosxl:prefLabel")),
        )

    def triples(self, concepts: dict[str, list[Statement]]) -> Iterator[Triple]:
        for id, statements in concepts.items():
            node = self._uri(id)
            parents = [self._uri(value) for key, value, _ in statements if key in PARENTS]
            for property, value, target_name in statements:
                if property == "rdf:type":
                    yield node, property, term(value)
                    if self.scheme:
                        link = "skos:inScheme" if parents else "skos:topConceptOf"
                        yield node, link, _node(self.scheme)
                    if id != node.value and ("skos:prefLabel", id, None) not in statements:
                        yield node, "skos:notation", self._text("skos:notation", id)
                elif target_name is None:
                    yield node, property, self._text(property, value)
                else:
                    yield node, property, self._uri(value)
                if property == INSTANCE_OF:
                    yield node, "skos:broader", self._uri(value)
                elif self.has_label_resources and property.endswith("Label"):
                    label = _node(f"{node.value}-label-{quote(value, safe='')}")
                    yield node, property.replace("skos:", "skosxl:"), label
                    yield label, "rdf:type", term("skosxl:Label")
                    yield label, "skosxl:literalForm", self._text(property, value)
            for parent in parents if self.has_narrower else ():
                yield parent, "skos:narrower", node

    def _text(self, property: str, text: str) -> ox.Literal:
        language = None if property == "skos:notation" else self.language or None
        text = NOT_IN_XML.sub(" ", text)
        try:
            return ox.Literal(text, language=language)
        except ValueError:
            return cast(ox.Literal, rdf.unchecked({"@value": text, "@language": self.language}))

    def _uri(self, id: str) -> ox.NamedNode:
        if self.format in SYNTAXES and URI_START.match(id):
            return _node(id)
        uri = obo.uri_of(id, self.idspaces) if self.format == "obo" else None
        if uri or id.startswith(("http:", "https:", "urn:")):
            with suppress(ValueError):
                return ox.NamedNode(uri or id)
        return _node(self.namespace + quote(id, safe=""))


def _node(uri: str) -> ox.NamedNode:
    """A URI that came from the user's file stays as it was, even if it is not a valid one."""
    try:
        return ox.NamedNode(uri)
    except ValueError:
        return cast(ox.NamedNode, rdf.unchecked({"@id": uri}))


def _quads(triples: Iterable[Triple]) -> Iterator[ox.Quad]:
    return (ox.Quad(subject, term(property), value) for subject, property, value in triples)
