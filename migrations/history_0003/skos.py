"""SKOS as version 0.2.0 read it. The file was accepted then, so nothing is checked.

Deprecated concepts, hidden labels and schemes, which that version did not tell, are read too.
"""

import re
from collections import defaultdict

import pyoxigraph as ox

from .records import Record
from .text import tidy

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "rdf-xml": ox.RdfFormat.RDF_XML,
    "json-ld": ox.RdfFormat.JSON_LD,
}
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
DCTERMS = "http://purl.org/dc/terms/"
ISOTHES = "http://purl.org/iso25964/skos-thes#"
HOLDS_TEXT = (SKOSXL + "literalForm", RDF + "value")
LINKS = {
    SKOS + "{}": "hypernym",
    ISOTHES + "{}Generic": "hypernym",
    ISOTHES + "{}Instantial": "instance_hypernym",
}

# A language tag, which may be empty, and a text in that language.
Text = tuple[str, str]
Texts = dict[str, list[Text]]


class _Graph:
    def __init__(self, text: str, format: str) -> None:
        text = re.sub(r"\A(\s*)<\?xml[^>]*\?>", r"\1", text, count=1)
        self._statements: dict[str, list[tuple[str, str, str | None]]] = defaultdict(list)
        for quad in ox.parse(text, SYNTAXES[format], base_iri="file:///taxonomy"):
            subject, object = quad.subject, quad.object
            if isinstance(subject, ox.Triple) or isinstance(object, ox.Triple):
                continue
            # The language is None for a resource, and "" for a literal with no language tag.
            language = (object.language or "") if isinstance(object, ox.Literal) else None
            self._statements[quad.predicate.value].append((subject.value, object.value, language))

    def pairs(self, predicate: str) -> list[tuple[str, str]]:
        return [(subject, object) for subject, object, _ in self._statements[predicate]]

    def texts(self, *predicates: str) -> Texts:
        """Each subject's texts. A SKOS-XL label or a note may be a resource that holds the text."""
        held = {} if predicates == HOLDS_TEXT else self.texts(*HOLDS_TEXT)
        texts: Texts = defaultdict(list)
        for predicate in predicates:
            for subject, object, language in self._statements[predicate]:
                if language is None:
                    texts[subject] += held.get(object, [])
                elif text := tidy(object):
                    texts[subject].append((language, text))
        return {subject: found for subject, found in texts.items() if found}


def read_skos(text: str, format: str) -> list[Record]:
    graph = _Graph(text, format)
    labels = graph.texts(DCTERMS + "title") | graph.texts(RDFS + "label")
    labels |= graph.texts(SKOS + "prefLabel", SKOSXL + "prefLabel")
    links = _links(graph)
    flags = graph.pairs(OWL + "deprecated")
    deprecated = {id for id, flag in flags if flag.lower() in ("true", "1")}

    ids = [id for id, type in graph.pairs(RDF + "type") if type == SKOS + "Concept"]
    ids += [child for child, _ in links]
    ids += [parent for _, parent in links if parent in labels or parent in deprecated]
    records = {id: Record(id, is_obsolete=id in deprecated) for id in ids}
    for (child, parent), relation in links.items():
        records[child].parents[parent] = relation
    schemes = graph.pairs(SKOS + "inScheme") + graph.pairs(SKOS + "topConceptOf")
    schemes += [(id, scheme) for scheme, id in graph.pairs(SKOS + "hasTopConcept")]
    for id, scheme in schemes:
        if id in records:
            records[id].scheme = records[id].scheme or scheme
    for id, replacement in graph.pairs(DCTERMS + "isReplacedBy"):
        if id in records:
            records[id].replaced_by.append(replacement)
    _add_texts(graph, labels, records)
    return list(records.values())


def _links(graph: _Graph) -> dict[tuple[str, str], str]:
    """The relation of each child to each of its parents."""
    links: dict[tuple[str, str], str] = {}
    for predicate, relation in LINKS.items():
        downward = graph.pairs(predicate.format("narrower"))
        links |= dict.fromkeys(graph.pairs(predicate.format("broader")), relation)
        links |= {(child, parent): relation for parent, child in downward}
    return links


def _add_texts(graph: _Graph, labels: Texts, records: dict[str, Record]) -> None:
    alternatives = graph.texts(SKOS + "altLabel", SKOSXL + "altLabel")
    hidden = graph.texts(SKOS + "hiddenLabel")
    definitions = graph.texts(SKOS + "definition")
    scope_notes = graph.texts(SKOS + "scopeNote")
    examples = graph.texts(SKOS + "example")
    for id, record in records.items():
        exact = labels.get(id, []) + alternatives.get(id, [])
        names = labels.get(id) or exact + hidden.get(id, []) or [("", "")]
        language, record.label = min(names, key=_preference)
        notes = _in(language, definitions.get(id)) or _in(language, scope_notes.get(id))
        record.definition = "; ".join(notes)
        record.examples = _in(language, examples.get(id))
        for synonym in _in(language, exact):
            record.add_synonym(synonym, "exact")
        for synonym in _in(language, hidden.get(id)):
            record.add_synonym(synonym, "hidden")


def _is_english(language: str) -> bool:
    return language.partition("-")[0] in ("en", "")


def _preference(text: Text) -> tuple[bool, bool, str]:
    """Sorts plain English first, then no language, other kinds of English, and other languages."""
    language, _ = text
    return not _is_english(language), language != "en", language


def _in(language: str, texts: list[Text] | None) -> list[str]:
    """The distinct texts that are in English or in this language."""
    return list({text: None for tag, text in texts or () if tag == language or _is_english(tag)})
