"""What RDF statements say of a concept, apart from its place: its texts, scheme and successors."""

from collections.abc import Iterable, Mapping
from functools import cache

from lexstore.ingest.taxonomies import obo
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.owl import OBSOLETE_CLASSES
from lexstore.ingest.taxonomies.rdf import Graph, Text, Texts
from lexstore.ingest.taxonomies.rdf_properties import (
    LABELS,
    REPLACED_BY,
    SUPERSEDED_BY,
    Properties,
)

ENGLISH = "en"


def labels_of(graph: Graph) -> Texts:
    labels: Texts = {}
    for properties in reversed(LABELS):
        labels |= graph.texts(*properties)
    return labels


def deprecated(graph: Graph) -> list[str]:
    flags = graph.pairs("owl:deprecated")
    ids = [id for id, flag in flags if flag.strip().lower() in ("true", "1")]
    links = graph.pairs("rdfs:subClassOf", "rdf:type")
    ids += [id for id, upper in links if upper in OBSOLETE_CLASSES]
    return ids + [id for id, _ in graph.pairs(*SUPERSEDED_BY)]


def describe(
    concepts: Mapping[str, Concept],
    graph: Graph,
    labels: Texts,
    properties: Properties,
    language: str = ENGLISH,
) -> None:
    """Fill in all but the parents. A concept with no label in `language` is read in another."""
    synonyms = {scope: graph.texts(*group) for scope, group in properties.synonyms.items()}
    synonyms = {scope: texts for scope, texts in synonyms.items() if texts}
    definitions = [texts for group in properties.definitions if (texts := graph.texts(*group))]
    examples = graph.texts(*properties.examples)
    for id, concept in concepts.items():
        names = labels.get(id, [])
        if not names and properties.may_go_by_synonym:
            names = [name for texts in synonyms.values() for name in texts.get(id, ())]
        tag, concept.label = preferred(names, language)
        readable = readable_languages(tag, language)
        if len(names) > 1 and id in labels:
            for name in _in(readable, names):
                concept.add_synonym(name)
        for scope, texts in synonyms.items():
            if id in texts:
                for name in _in(readable, texts[id]):
                    concept.add_synonym(name, scope)
        for texts in definitions:
            if id in texts and not concept.definition:
                concept.definition = "; ".join(_definitions(texts[id], tag, readable))
        if id in examples:
            concept.examples = _in(readable, examples[id])
    _add_successors(concepts, graph)
    for id, scheme in graph.pairs("skos:inScheme", "skos:topConceptOf"):
        if id in concepts and not concepts[id].scheme:
            concepts[id].scheme = scheme
    for scheme, id in graph.pairs("skos:hasTopConcept"):
        if id in concepts and not concepts[id].scheme:
            concepts[id].scheme = scheme


def preferred(texts: list[Text], language: str = ENGLISH) -> Text:
    """A text in the language; else one with no tag, in a regional form, or in another language."""
    if len(texts) == 1:
        return texts[0]

    def rank(text: Text) -> tuple[bool, bool, str]:
        tag = text[0]
        return without_region(tag) not in (language, ""), tag != language, tag

    return min(texts, key=rank, default=("", ""))


def readable_languages(label_tag: str, language: str = ENGLISH) -> set[str]:
    """The languages, without regions, of the texts that are read for a concept with this label."""
    return {without_region(label_tag), language, ""}


def definition_tag(tags: Iterable[str], label_tag: str, readable: set[str]) -> str | None:
    """The one tag that is nearest to the label's. Texts with other tags say the same again."""

    def distance(tag: str) -> tuple[bool, bool, str]:
        return tag != label_tag, without_region(tag) != without_region(label_tag), tag

    tags = [tag for tag in tags if without_region(tag) in readable]
    return tags[0] if len(tags) == 1 else min(tags, key=distance, default=None)


def _definitions(texts: list[Text], label_tag: str, readable: set[str]) -> Iterable[str]:
    nearest = definition_tag((tag for tag, _ in texts), label_tag, readable)
    return dict.fromkeys(text for tag, text in texts if tag == nearest)


def _in(languages: set[str], texts: Iterable[Text]) -> list[str]:
    return list(dict.fromkeys(text for tag, text in texts if without_region(tag) in languages))


@cache
def without_region(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0]


def _add_successors(concepts: Mapping[str, Concept], graph: Graph) -> None:
    replacements = graph.pairs(*REPLACED_BY)
    replacements += [(old, new) for new, old in graph.pairs("dcterms:replaces")]
    for old, new in dict.fromkeys(replacements):
        if old in concepts:
            # OBO ontologies may give the replacement as a text such as ENVO:00002011.
            successor = new if new in concepts else obo.uri_of(new, {}) or new
            concepts[old].replaced_by.append(successor)
