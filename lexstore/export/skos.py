"""Writing the hierarchy as SKOS. An ingested SKOS file keeps every statement, and its syntax."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import mode
from urllib.parse import quote

import pyoxigraph as ox
from duckdb import DuckDBPyConnection

from lexstore.export.concepts import INSTANCE_OF, PARENTS, Statement, source_of, statements_of
from lexstore.ingest.taxonomies import skos
from lexstore.ingest.taxonomies.skos import BASE, PREFIXES, SYNTAXES, Graph, term

OBO_ID = re.compile(r"([A-Za-z]\w*):(\w+)")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_skos(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    concepts = statements_of(connection, only_accepted=source.format in SYNTAXES)
    if source.format not in SYNTAXES:
        scheme = ox.NamedNode(f"urn:{lexicon_id}:")
        about = {"dcterms:title": source.name, "owl:versionInfo": source.version}
        about["dcterms:rights"] = source.license
        head = [_quad(scheme, "rdf:type", term("skos:ConceptScheme"))]
        head += [_quad(scheme, key, ox.Literal(text)) for key, text in about.items() if text]
        quads = Style(source.format, scheme.value, scheme.value).quads(concepts)
        ox.serialize(chain(head, quads), path, ox.RdfFormat.TURTLE, prefixes=PREFIXES)
        return
    text, syntax = source.text(), SYNTAXES[source.format]
    parser = skos.statements(text, source.format)
    original = list(parser)
    added = list(Style.of(Graph(original), source.format).quads(concepts))
    # Turtle can be continued, which keeps its comments and its layout. But other readers resolve
    # its relative URIs against another base, and would not connect them with the additions.
    if source.format == "turtle" and not any(BASE in str(quad) for quad in added):
        more = ox.serialize(added, format=syntax, prefixes=parser.prefixes) or b""
        source.write_edited(path, f"{text}\n{more.decode()}" if added else text)
    else:
        ox.serialize(original + added, path, syntax, prefixes=parser.prefixes)


@dataclass(frozen=True)
class Style:
    """How a vocabulary describes its concepts, so that new ones are described alike."""

    format: str
    namespace: str
    scheme: str
    language: str = "en"
    has_narrower: bool = True
    has_label_resources: bool = False

    @classmethod
    def of(cls, graph: Graph, format: str) -> "Style":
        labels = graph.texts("skos:prefLabel", "skosxl:prefLabel")
        return cls(
            format,
            mode([re.sub("[^/#:]*$", "", uri) for uri in labels] or [f"{BASE}#"]),
            mode([scheme for _, scheme in graph.pairs("skos:inScheme") if ":" in scheme] or [""]),
            mode([min(texts, key=skos.preference)[0] for texts in labels.values()] or [""]),
            has_narrower=bool(graph.pairs("skos:narrower")),
            has_label_resources=bool(graph.pairs("skosxl:prefLabel")),
        )

    def quads(self, concepts: dict[str, list[Statement]]) -> Iterator[ox.Quad]:
        uri = cache(self._uri)
        for id, statements in concepts.items():
            node, properties = uri(id), {property: value for property, value, _ in statements}
            parents = [uri(value) for property, value, _ in statements if property in PARENTS]
            if "rdf:type" in properties:
                yield _quad(node, "rdf:type", term("skos:Concept"))
                if self.scheme:
                    link = "skos:inScheme" if parents else "skos:topConceptOf"
                    yield _quad(node, link, ox.NamedNode(self.scheme))
                if id not in (node.value, properties.get("skos:prefLabel")):
                    yield from self._text(node, "skos:notation", id)
            for property, value, target_name in statements:
                if property == INSTANCE_OF:
                    yield _quad(node, "skos:broader", uri(value))
                if target_name is not None:
                    yield _quad(node, property, uri(value))
                elif property != "rdf:type":
                    yield from self._text(node, property, value)
            if self.has_narrower:
                yield from (_quad(parent, "skos:narrower", node) for parent in parents)

    def _text(self, node: ox.NamedNode, property: str, text: str) -> Iterator[ox.Quad]:
        language = None if property == "skos:notation" else self.language or None
        literal = ox.Literal(NOT_IN_XML.sub(" ", text), language=language)
        yield _quad(node, property, literal)
        if self.has_label_resources and property.endswith("Label"):
            label = ox.NamedNode(f"{node.value}-label-{quote(text, safe='')}")
            yield _quad(node, property.replace("skos:", "skosxl:"), label)
            yield _quad(label, "rdf:type", term("skosxl:Label"))
            yield _quad(label, "skosxl:literalForm", literal)

    def _uri(self, id: str) -> ox.NamedNode:
        if self.format == "obo" and (parts := OBO_ID.fullmatch(id)):
            return ox.NamedNode(f"http://purl.obolibrary.org/obo/{parts[1]}_{parts[2]}")
        if self.format in SYNTAXES or id.startswith(("http:", "https:", "urn:")):
            with suppress(ValueError):
                return ox.NamedNode(id)
        return ox.NamedNode(self.namespace + quote(id, safe=""))


def _quad(subject: ox.NamedNode, property: str, value: ox.NamedNode | ox.Literal) -> ox.Quad:
    return ox.Quad(subject, term(property), value)
