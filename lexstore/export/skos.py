"""Writing the hierarchy as SKOS. An ingested SKOS file keeps every statement, and its syntax."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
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
        body = Style(source.format, scheme.value, scheme.value).triples(concepts)
        ox.serialize(_quads(chain(head, body)), path, ox.RdfFormat.TURTLE, prefixes=PREFIXES)
        return
    text, syntax = source.text(), SYNTAXES[source.format]
    parser = skos.statements(text, source.format)
    original = list(parser)
    added = list(_quads(Style.of(Graph(original), source.format).triples(concepts)))
    # Appending to a Turtle file keeps its comments and layout. That is not possible if the
    # additions refer to the file's relative URIs, which other readers would resolve against a
    # different base.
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

    def triples(self, concepts: dict[str, list[Statement]]) -> Iterator[Triple]:
        for id, statements in concepts.items():
            node = self._uri(id)
            parents = [self._uri(value) for key, value, _ in statements if key in PARENTS]
            for property, value, target_name in statements:
                if property == "rdf:type":
                    yield node, property, term(value)
                    if self.scheme:
                        link = "skos:inScheme" if parents else "skos:topConceptOf"
                        yield node, link, ox.NamedNode(self.scheme)
                    if id != node.value and ("skos:prefLabel", id, None) not in statements:
                        yield node, "skos:notation", self._text("skos:notation", id)
                elif target_name is None:
                    yield node, property, self._text(property, value)
                else:
                    yield node, property, self._uri(value)
                if property == INSTANCE_OF:
                    yield node, "skos:broader", self._uri(value)
                elif self.has_label_resources and property.endswith("Label"):
                    label = ox.NamedNode(f"{node.value}-label-{quote(value, safe='')}")
                    yield node, property.replace("skos:", "skosxl:"), label
                    yield label, "rdf:type", term("skosxl:Label")
                    yield label, "skosxl:literalForm", self._text(property, value)
            for parent in parents if self.has_narrower else ():
                yield parent, "skos:narrower", node

    def _text(self, property: str, text: str) -> ox.Literal:
        language = None if property == "skos:notation" else self.language or None
        return ox.Literal(NOT_IN_XML.sub(" ", text), language=language)

    def _uri(self, id: str) -> ox.NamedNode:
        if self.format == "obo" and (parts := OBO_ID.fullmatch(id)):
            return ox.NamedNode(f"http://purl.obolibrary.org/obo/{parts[1]}_{parts[2]}")
        if self.format in SYNTAXES or id.startswith(("http:", "https:", "urn:")):
            with suppress(ValueError):
                return ox.NamedNode(id)
        return ox.NamedNode(self.namespace + quote(id, safe=""))


def _quads(triples: Iterable[Triple]) -> Iterator[ox.Quad]:
    return (ox.Quad(subject, term(property), value) for subject, property, value in triples)
