"""Which of a file's properties give labels, definitions, synonyms, examples and replacements."""

from dataclasses import dataclass
from typing import TypeAlias

from lexstore.ingest.taxonomies.rdf import Graph, local_name, uri

Uris: TypeAlias = tuple[str, ...]


def uris(*names: str) -> Uris:
    return tuple(map(uri, names))


LABELS = [uris("skos:prefLabel", "skosxl:prefLabel"), uris("rdfs:label"), uris("dcterms:title")]
OBO_DEFINITIONS = uris("obo:IAO_0000115", "oboInOwl:hasDefinition")
ELUCIDATION = "obo:IAO_0000600"
# SKOS has no property for a synonym that is not exact, so thesauri borrow OBO's.
SYNONYMS = {
    "exact": uris("skos:altLabel", "skosxl:altLabel", "oboInOwl:hasExactSynonym"),
    "narrow": uris("oboInOwl:hasNarrowSynonym"),
    "broad": uris("oboInOwl:hasBroadSynonym"),
    "related": uris("oboInOwl:hasRelatedSynonym"),
    "hidden": uris("skos:hiddenLabel", "skosxl:hiddenLabel"),
}
SUPERSEDED_BY = uris("schema:supersededBy", "http://schema.org/supersededBy")
REPLACED_BY = uris("dcterms:isReplacedBy", "obo:IAO_0100001", "oboInOwl:replacedBy") + SUPERSEDED_BY


@dataclass(frozen=True)
class Properties:
    """Where there is a list of groups, the first group in which a concept has a text is used."""

    labels: list[Uris]
    definitions: list[Uris]
    synonyms: dict[str, Uris]
    """By scope."""
    examples: Uris
    may_go_by_synonym: bool = True
    """Whether a concept with no label takes a synonym for one."""


THESAURUS = Properties(
    LABELS, [uris("skos:definition"), uris("skos:scopeNote")], SYNONYMS, uris("skos:example")
)


def ontology_properties(graph: Graph) -> Properties:
    """OWL has no standard ones but the label, so many ontologies coin their own."""
    groups = [*LABELS, *SYNONYMS.values(), *THESAURUS.definitions, OBO_DEFINITIONS]
    taken = {each for group in groups for each in group}

    def with_own(known: Uris, *names: str) -> Uris:
        """The known properties, those derived from them, and those that have one of the names."""
        derived = [each for general in known for each in graph.subproperties(general)]
        named = [each for each in graph.predicates if local_name(each).lower() in names]
        own = [each for each in (*derived, *sorted(named)) if each not in taken]
        return tuple(dict.fromkeys([*known, *own]))

    definitions = [
        *((each,) for each in with_own(uris("skos:definition") + OBO_DEFINITIONS, "definition")),
        uris(ELUCIDATION),
        *((each,) for each in with_own(uris("dcterms:description"), "description")),
    ]
    # OBO ontologies keep their comments for remarks.
    if graph.predicates.isdisjoint(OBO_DEFINITIONS):
        definitions += [uris("rdfs:comment"), uris("skos:scopeNote")]
    alternatives = SYNONYMS["exact"] + uris("obo:IAO_0000118", "dcterms:alternative")
    return Properties(
        LABELS,
        definitions,
        SYNONYMS | {"exact": with_own(alternatives, "synonym", "alternatename")},
        with_own(uris("skos:example", "obo:IAO_0000112"), "example"),
        may_go_by_synonym=False,
    )
