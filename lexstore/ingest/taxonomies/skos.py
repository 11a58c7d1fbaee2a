"""Reading SKOS. pyoxigraph parses the RDF, and fetches neither imports nor JSON-LD contexts."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Any, TypeAlias
from xml.parsers import expat

import pyoxigraph as ox

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Taxonomy
from lexstore.tabular.values import tidy

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "rdf-xml": ox.RdfFormat.RDF_XML,
    "json-ld": ox.RdfFormat.JSON_LD,
}
PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "dcterms": "http://purl.org/dc/terms/",
    "isothes": "http://purl.org/iso25964/skos-thes#",
}
# The base for relative URIs. Using the file's own path would change every id when the file moved.
BASE = "file:///taxonomy"
HOLDS_TEXT = ("skosxl:literalForm", "rdf:value")

Text: TypeAlias = tuple[str, str]
"""A language tag, which may be empty, and a text in that language."""
Texts: TypeAlias = dict[str, list[Text]]


@cache
def term(name: str) -> ox.NamedNode:
    prefix, _, local = name.partition(":")
    return ox.NamedNode((PREFIXES | {"obo": "http://purl.obolibrary.org/obo/"})[prefix] + local)


def statements(text: str, format: str) -> ox.QuadParser:
    # The text is decoded already, whatever encoding its XML declaration names.
    text = re.sub(r"\A(\s*)<\?xml[^>]*\?>", r"\1", text, count=1)
    return ox.parse(text, SYNTAXES[format], base_iri=BASE)


class Graph:
    """A file's statements, by a predicate such as skos:broader. A resource is its URI."""

    def __init__(self, quads: Iterable[Any]) -> None:
        self._statements: dict[str, list[tuple[str, str, str | None]]] = defaultdict(list)
        for subject, predicate, object, _ in quads:
            # The language is None for a resource, and "" for a literal with no language tag.
            language = object.language or "" if isinstance(object, ox.Literal) else None
            if not isinstance(object, ox.Triple):
                self._statements[predicate.value].append((subject.value, object.value, language))

    def pairs(self, predicate: str) -> list[tuple[str, str]]:
        return [(subject, object) for subject, object, _ in self._statements[term(predicate).value]]

    def of_type(self, name: str) -> list[str]:
        wanted = term(name).value
        return [subject for subject, type in self.pairs("rdf:type") if type == wanted]

    def texts(self, *predicates: str) -> Texts:
        """Each subject's texts. A SKOS-XL label or a note may be a resource that holds the text."""
        held = {} if predicates == HOLDS_TEXT else self.texts(*HOLDS_TEXT)
        texts: Texts = defaultdict(list)
        for predicate in predicates:
            for subject, object, language in self._statements[term(predicate).value]:
                if language is None:
                    texts[subject] += held.get(object, [])
                elif text := tidy(object):
                    texts[subject].append((language, text))
        return {subject: found for subject, found in texts.items() if found}


def parse(name: str, text: str, format: str) -> Taxonomy:
    graph = _graph(name, text, format)
    labels = graph.texts("dcterms:title") | graph.texts("rdfs:label")
    labels |= graph.texts("skos:prefLabel", "skosxl:prefLabel")
    obsolete = {id for id, flag in graph.pairs("owl:deprecated") if flag.lower() in ("true", "1")}
    concepts = _concepts(graph, labels)
    retired = {id: concepts.pop(id, Concept(id)) for id in sorted(obsolete)}
    where = partial(_where, name, text)
    if blank := [Concept(each.label or id) for id, each in concepts.items() if ":" not in id]:
        raise LexstoreError(f"{where(blank[0])}: the concept has no URI. Give it one.")
    scheme = next(iter(graph.of_type("skos:ConceptScheme")), "")
    return Taxonomy(
        format,
        concepts,
        where,
        obsolete=retired,
        has_imports=bool(graph.pairs("owl:imports")),
        title=min(labels.get(scheme, [("", "")]), key=preference)[1],
        version=dict(graph.pairs("owl:versionInfo")).get(scheme, ""),
        license=dict(graph.pairs("dcterms:license")).get(scheme, ""),
    )


def _graph(name: str, text: str, format: str) -> Graph:
    try:
        if format == "rdf-xml":
            # Check the XML with Expat first: pyoxigraph reports no line numbers for XML, expands
            # entities without limit, and accepts a truncated file.
            expat.ParserCreate().Parse(text, True)
        return Graph(statements(text, format))
    except expat.ExpatError as error:
        line, reason = error.lineno, expat.ErrorString(error.code)
    except SyntaxError as error:
        line, reason = error.lineno or 0, re.sub(r"^Parser error [^:]*: ", "", error.msg)
    if "remote context" in reason:
        raise LexstoreError(
            f"{name} takes its @context from another file, and lexstore fetches nothing. "
            "Paste the context into the file, or save the vocabulary as Turtle."
        )
    raise LexstoreError(
        f"{name}{f', line {line}' if line else ''}: this is not valid {SYNTAXES[format].name} "
        f"({reason}). Correct the file, or export it again."
    )


def _concepts(graph: Graph, labels: Texts) -> dict[str, Concept]:
    is_instance = {}
    for kind in ("skos:{}", "isothes:{}Generic", "isothes:{}Instantial"):
        downward = [(child, parent) for parent, child in graph.pairs(kind.format("narrower"))]
        for link in graph.pairs(kind.format("broader")) + downward:
            is_instance[link] = kind.endswith("Instantial")
    # Not every vocabulary states the type of its concepts.
    ids = graph.of_type("skos:Concept") + [child for child, _ in is_instance]
    ids += [parent for _, parent in is_instance if parent in labels]
    concepts = {id: Concept(id) for id in dict.fromkeys(ids)}
    for child, parent in is_instance:
        if child in concepts:
            concepts[child].parents.append(Parent(parent, 0, is_instance[child, parent]))
    synonyms = graph.texts("skos:altLabel", "skosxl:altLabel", "skos:hiddenLabel")
    alternatives = graph.texts("skos:altLabel", "skosxl:altLabel")
    definitions, scope_notes = graph.texts("skos:definition"), graph.texts("skos:scopeNote")
    examples = graph.texts("skos:example")
    for id, concept in concepts.items():
        names = labels.get(id) or synonyms.get(id) or [("", "")]
        language, concept.label = min(names, key=preference)
        notes = _in(language, definitions.get(id)) or _in(language, scope_notes.get(id))
        concept.definition, concept.examples = "; ".join(notes), _in(language, examples.get(id))
        concept.synonyms = _in(language, names + synonyms.get(id, []))
        concept.synonyms.remove(concept.label)
        shown = _in(language, labels.get(id, []) + alternatives.get(id, []))
        concept.synonym_scopes = {text: "hidden" for text in concept.synonyms if text not in shown}
    replacements = graph.pairs("dcterms:isReplacedBy") + graph.pairs("obo:IAO_0100001")
    replacements += [(old, new) for new, old in graph.pairs("dcterms:replaces")]
    for old, new in dict.fromkeys(replacements):
        if old in concepts:
            concepts[old].replaced_by.append(new)
    for id, scheme in graph.pairs("skos:inScheme") + graph.pairs("skos:topConceptOf"):
        if id in concepts and not concepts[id].scheme:
            concepts[id].scheme = scheme
    return concepts


def _is_english(language: str) -> bool:
    """Text with no language tag is taken to be English."""
    return language.partition("-")[0] in ("en", "")


def preference(text: Text) -> tuple[bool, bool, str]:
    """Sorts plain English first, then no language, other kinds of English, and other languages."""
    return not _is_english(text[0]), text[0] != "en", text[0]


def _in(language: str, texts: list[Text] | None) -> list[str]:
    """The distinct texts that are in English or in this language."""
    return list({text: None for tag, text in texts or () if tag == language or _is_english(tag)})


def _where(name: str, text: str, resource: Concept | Parent) -> str:
    """RDF parsers give no lines. Find the one that describes a resource, or else mentions it."""
    local = re.escape(re.split("[/#:]", resource.id.rstrip("/"))[-1])
    mention = rf'(?:{re.escape(resource.id)}|[:#"<]{local})(?![\w/-])'
    for start in (r"^[^\s@]*?", r'(?:about=|rdf:ID=|^\s*"@?id": *)\S*?', ""):
        if found := re.search(start + mention, text, re.MULTILINE):
            line = text.count("\n", 0, found.start()) + 1
            return f"{name}, line {line}"
    return name
