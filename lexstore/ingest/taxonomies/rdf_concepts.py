"""What RDF statements say of a concept, apart from its place: its texts, scheme and successors."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from lexstore.ingest.taxonomies import obo
from lexstore.ingest.taxonomies.concepts import Concept, Translation
from lexstore.ingest.taxonomies.owl import OBSOLETE_CLASSES
from lexstore.ingest.taxonomies.rdf import Graph, Text, Texts
from lexstore.ingest.taxonomies.rdf_properties import (
    LABELS,
    REPLACED_BY,
    SUPERSEDED_BY,
    Properties,
)
from lexstore.tabular.language_codes import ENGLISH, main_language, standard_tag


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
    language: str,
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
        # A concept that lacks a label in the language may still have a definition in it.
        nearest = language.lower() if is_foreign(tag, language) else tag
        for texts in definitions:
            if id in texts and not concept.definition:
                concept.definition = "; ".join(_definitions(texts[id], nearest, readable))
        if id in examples:
            concept.examples = _in(readable, examples[id])
    words = [
        ("hidden" if scope == "hidden" else "synonym", each) for scope, each in synonyms.items()
    ]
    defined = [("definition", texts) for texts in definitions]
    _add_translations(concepts, [("label", labels), *words, *defined], language)
    _add_successors(concepts, graph)
    for id, scheme in graph.pairs("skos:inScheme", "skos:topConceptOf"):
        if id in concepts and not concepts[id].scheme:
            concepts[id].scheme = scheme
    for scheme, id in graph.pairs("skos:hasTopConcept"):
        if id in concepts and not concepts[id].scheme:
            concepts[id].scheme = scheme


def preferred(texts: list[Text], language: str) -> Text:
    """A text in the language or a regional form of it, or with no tag; else in another language."""
    if len(texts) == 1:
        return texts[0]

    own, exact = main_language(language), language.lower()

    def rank(text: Text) -> tuple[bool, bool, bool, bool, str]:
        tag, main = text[0], main_language(text[0])
        # Beside a text in a language other than English, one with no tag is likely to be English.
        is_doubtful = not tag and own != ENGLISH
        return main not in (own, ""), tag != exact, is_doubtful, main not in (ENGLISH, ""), tag

    return min(texts, key=rank, default=("", ""))


def is_foreign(tag: str, language: str) -> bool:
    """A text with no tag counts as one in the working language."""
    return main_language(tag) not in (main_language(language), "")


def readable_languages(label_tag: str, language: str) -> set[str]:
    """The languages, without regions, of the texts that are read for a concept with this label."""
    return {main_language(label_tag), main_language(language), ""}


def definition_tag(tags: Iterable[str], label_tag: str, readable: set[str]) -> str | None:
    """The one tag that is nearest to the label's. Texts with other tags say the same again."""

    def distance(tag: str) -> tuple[bool, bool, str]:
        return tag != label_tag, main_language(tag) != main_language(label_tag), tag

    tags = [tag for tag in tags if main_language(tag) in readable]
    return tags[0] if len(tags) == 1 else min(tags, key=distance, default=None)


def _definitions(texts: list[Text], label_tag: str, readable: set[str]) -> Iterable[str]:
    nearest = definition_tag((tag for tag, _ in texts), label_tag, readable)
    return dict.fromkeys(text for tag, text in texts if tag == nearest)


def _in(languages: set[str], texts: Iterable[Text]) -> list[str]:
    return list(dict.fromkeys(text for tag, text in texts if main_language(tag) in languages))


def _add_translations(
    concepts: Mapping[str, Concept], texts_by_kind: Sequence[tuple[str, Texts]], language: str
) -> None:
    """As in the working language, one property's definitions in a language make one definition."""
    found: dict[str, list[Translation]] = defaultdict(list)
    for kind, texts in texts_by_kind:
        tags = {tag for each in texts.values() for tag, _ in each}
        others = {tag: standard_tag(tag) for tag in tags if is_foreign(tag, language)}
        for id in texts.keys() & concepts.keys() if others else ():
            stated = [
                Translation(others[tag], kind, text) for tag, text in texts[id] if tag in others
            ]
            found[id] += _joined(stated) if kind == "definition" else stated
    for id, translations in found.items():
        concepts[id].add_translations(translations)


def _joined(definitions: Iterable[Translation]) -> list[Translation]:
    by_language = defaultdict(list)
    for each in dict.fromkeys(definitions):
        by_language[each.lang].append(each.text)
    return [
        Translation(lang, "definition", "; ".join(texts)) for lang, texts in by_language.items()
    ]


def _add_successors(concepts: Mapping[str, Concept], graph: Graph) -> None:
    replacements = graph.pairs(*REPLACED_BY)
    replacements += [(old, new) for new, old in graph.pairs("dcterms:replaces")]
    for old, new in dict.fromkeys(replacements):
        if old in concepts:
            # OBO ontologies may give the replacement as a text such as ENVO:00002011.
            successor = new if new in concepts else obo.uri_of(new, {}) or new
            concepts[old].replaced_by.append(successor)
