"""Writing the hierarchy as SKOS. An ingested SKOS file keeps every statement, and its syntax."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as ox
from duckdb import DuckDBPyConnection

from lexstore.export.concepts import ExportedConcept, HierarchySource, concepts_of, source_of
from lexstore.ingest.taxonomies import skos
from lexstore.ingest.taxonomies.skos import BASE, PREFIXES, SYNTAXES, Graph, term

PREDICATES = {
    "hypernym": ["skos:broader"],
    "instance_hypernym": ["skos:broader", "isothes:broaderInstantial"],
    "domain_topic": ["dcterms:subject"],
    "similar": ["skos:related"],
}
OBO_ID = re.compile(r"([A-Za-z]\w*):(\w+)")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Statement = tuple[ox.NamedNode, str, ox.NamedNode | ox.Literal]


def suffix(source: HierarchySource) -> str:
    return "." + SYNTAXES.get(source.format or "", ox.RdfFormat.TURTLE).file_extension


def write_skos(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    if source.format in SYNTAXES:
        _write_with_additions(path, source, source.format, concepts_of(connection, True))
        return
    scheme = ox.NamedNode(f"urn:{lexicon_id}:")
    style = Style(scheme.value, source.format, schemes=[scheme])
    about = {"dcterms:title": source.name, "owl:versionInfo": source.version}
    about["dcterms:rights"] = source.license
    head = [ox.Quad(scheme, term("rdf:type"), term("skos:ConceptScheme"))]
    head += [ox.Quad(scheme, term(key), ox.Literal(text)) for key, text in about.items() if text]
    quads = chain(head, style.quads(concepts_of(connection, False)))
    ox.serialize(quads, path, ox.RdfFormat.TURTLE, prefixes=PREFIXES)


def _write_with_additions(
    path: Path, source: HierarchySource, format: str, concepts: list[ExportedConcept]
) -> None:
    text = source.text()
    parser = skos.statements(text, format)
    original = list(parser)
    added = list(Style.of(Graph(original), format).quads(concepts))
    prefixes = parser.prefixes
    # Turtle can be continued, which keeps its comments and its layout. But other readers resolve
    # its relative URIs against another base, and would not connect them with the additions.
    if format == "turtle" and not any(BASE in str(quad) for quad in added):
        more = ox.serialize(added, format=SYNTAXES[format], prefixes=prefixes) or b""
        source.write_edited(path, f"{text}\n{more.decode()}" if added else text)
    else:
        ox.serialize(original + added, path, SYNTAXES[format], prefixes=prefixes)


@dataclass(frozen=True)
class Style:
    """How a vocabulary describes its concepts, so that new ones are described alike."""

    namespace: str
    format: str | None
    schemes: list[ox.NamedNode]
    language: str | None = "en"
    has_narrower: bool = True
    has_label_resources: bool = False

    @classmethod
    def of(cls, graph: Graph, format: str) -> "Style":
        labels = graph.texts("skos:prefLabel", "skosxl:prefLabel")
        languages = Counter(min(texts, key=skos.preference)[0] for texts in labels.values())
        namespaces = Counter(re.sub("[^/#:]*$", "", uri) for uri in labels)
        schemes = Counter(scheme for _, scheme in graph.pairs("skos:inScheme") if ":" in scheme)
        return cls(
            max(namespaces, key=namespaces.__getitem__, default=f"{BASE}#"),
            format,
            [ox.NamedNode(scheme) for scheme, _ in schemes.most_common(1)],
            max(languages, key=languages.__getitem__, default="") or None,
            has_narrower=bool(graph.pairs("skos:narrower")),
            has_label_resources=bool(graph.pairs("skosxl:prefLabel")),
        )

    def quads(self, concepts: list[ExportedConcept]) -> Iterator[ox.Quad]:
        for concept in concepts:
            for subject, predicate, object in self._statements(concept):
                yield ox.Quad(subject, term(predicate), object)

    def _statements(self, concept: ExportedConcept) -> Iterator[Statement]:
        node = self._uri(concept.id)
        parents = [target for relation, target, _ in concept.links if "hypernym" in relation]
        if concept.is_new:
            yield node, "rdf:type", term("skos:Concept")
            for scheme in self.schemes:
                yield node, "skos:inScheme" if parents else "skos:topConceptOf", scheme
            if concept.id not in (node.value, *concept.labels):
                yield node, "skos:notation", ox.Literal(concept.id)
        for place, label in enumerate(concept.labels):
            kind = "prefLabel" if concept.is_new and not place else "altLabel"
            yield node, f"skos:{kind}", self._text(label)
            if self.has_label_resources:
                resource = ox.NamedNode(f"{node.value}-label-{quote(label, safe='')}")
                yield node, f"skosxl:{kind}", resource
                yield resource, "rdf:type", term("skosxl:Label")
                yield resource, "skosxl:literalForm", self._text(label)
        if concept.definition:
            yield node, "skos:definition", self._text(concept.definition)
        for property, text in concept.notes:
            yield node, property, ox.Literal(text) if "notation" in property else self._text(text)
        for relation, target, _ in concept.links:
            for predicate in PREDICATES[relation]:
                yield node, predicate, self._uri(target)
        for parent in parents if self.has_narrower else ():
            yield self._uri(parent), "skos:narrower", node

    def _uri(self, id: str) -> ox.NamedNode:
        if self.format == "obo" and (parts := OBO_ID.fullmatch(id)):
            return ox.NamedNode(f"http://purl.obolibrary.org/obo/{parts[1]}_{parts[2]}")
        if self.format in SYNTAXES or id.startswith(("http:", "https:", "urn:")):
            with suppress(ValueError):
                return ox.NamedNode(id)
        return ox.NamedNode(self.namespace + quote(id, safe=""))

    def _text(self, text: str) -> ox.Literal:
        return ox.Literal(NOT_IN_XML.sub(" ", text), language=self.language)
