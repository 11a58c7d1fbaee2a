"""What RDF statements say of a concept, apart from its place: its texts, scheme and successors."""

from collections.abc import Iterable, Mapping

from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.rdf import Graph, Text, Texts

ENGLISH = "en"
# Where there is a list of groups, the first group in which a concept has a text is used.
LABELS = [("skos:prefLabel", "skosxl:prefLabel"), ("rdfs:label",), ("dcterms:title",)]
DEFINITIONS = [("skos:definition",), ("skos:scopeNote",)]
EXAMPLES = ("skos:example",)
SYNONYMS = {
    "exact": ("skos:altLabel", "skosxl:altLabel"),
    "hidden": ("skos:hiddenLabel", "skosxl:hiddenLabel"),
}


def labels_of(graph: Graph) -> Texts:
    labels: Texts = {}
    for properties in reversed(LABELS):
        labels |= graph.texts(*properties)
    return labels


def deprecated(graph: Graph) -> list[str]:
    flags = graph.pairs("owl:deprecated")
    return [id for id, flag in flags if flag.strip().lower() in ("true", "1")]


def describe(
    concepts: Mapping[str, Concept], graph: Graph, labels: Texts, language: str = ENGLISH
) -> None:
    """Fill in all but the parents. A concept with no label in `language` is read in another."""
    synonyms = {scope: graph.texts(*properties) for scope, properties in SYNONYMS.items()}
    definitions = [graph.texts(*properties) for properties in DEFINITIONS]
    examples = graph.texts(*EXAMPLES)
    for id, concept in concepts.items():
        names = labels.get(id) or [name for each in synonyms.values() for name in each.get(id, ())]
        tag, concept.label = preferred(names, language)
        readable = {_without_region(tag), language, ""}
        if len(names) > 1 and id in labels:
            for name in _in(readable, names):
                concept.add_synonym(name)
        for scope, texts in synonyms.items():
            if id in texts:
                for name in _in(readable, texts[id]):
                    concept.add_synonym(name, scope)
        for texts in definitions:
            if id in texts and not concept.definition:
                concept.definition = _definition(texts[id], tag, readable)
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
        return _without_region(tag) not in (language, ""), tag != language, tag

    return min(texts, key=rank, default=("", ""))


def _definition(texts: list[Text], label_tag: str, readable: set[str]) -> str:
    """The texts of the one tag that is nearest to the label's. Other tags say the same again."""

    def distance(tag: str) -> tuple[bool, bool, str]:
        return tag != label_tag, _without_region(tag) != _without_region(label_tag), tag

    tags = [tag for tag, _ in texts if _without_region(tag) in readable]
    nearest = min(tags, key=distance, default=None)
    return "; ".join(dict.fromkeys(text for tag, text in texts if tag == nearest))


def _in(languages: set[str], texts: Iterable[Text]) -> list[str]:
    return list(dict.fromkeys(text for tag, text in texts if _without_region(tag) in languages))


def _without_region(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0]


def _add_successors(concepts: Mapping[str, Concept], graph: Graph) -> None:
    replacements = graph.pairs("dcterms:isReplacedBy", "obo:IAO_0100001")
    replacements += [(old, new) for new, old in graph.pairs("dcterms:replaces")]
    for old, new in dict.fromkeys(replacements):
        if old in concepts:
            concepts[old].replaced_by.append(new)
