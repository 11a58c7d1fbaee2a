"""Concepts as SKOS statements."""

from collections.abc import Iterator
from typing import TypeAlias

from duckdb import DuckDBPyConnection

from lexstore.export.concepts import Link, all_concepts, other_links
from lexstore.history.differences import differences
from lexstore.ingest.taxonomies.concepts import Concept

Statement: TypeAlias = tuple[str, str, str | None]
"""(property, text, None) for a literal, or (property, target's id, target's label) for a link."""

INSTANCE_OF = "isothes:broaderInstantial"
PARENTS = ("skos:broader", INSTANCE_OF)
LINK_PROPERTIES = {"domain_topic": "dcterms:subject", "similar": "skos:related"}


def statements_of(store: DuckDBPyConnection, only_accepted: bool) -> dict[str, list[Statement]]:
    """The statements by concept id. An ingested concept that only gained words has no rdf:type."""
    concepts, links = all_concepts(store), other_links(store)
    pairs = differences(store) if only_accepted else [(None, each) for each in concepts.values()]
    result = {}
    for before, after in pairs:
        if not after.is_obsolete:
            stated = list(_statements(before, [], concepts)) if before else []
            present = _statements(after, links.get(after.id, []), concepts)
            result[after.id] = [each for each in present if each[1] and each not in stated]
    return result


def _statements(
    concept: Concept, links: list[Link], concepts: dict[str, Concept]
) -> Iterator[Statement]:
    yield "rdf:type", "skos:Concept", None
    yield "skos:prefLabel", concept.label, None
    yield "skos:definition", concept.definition, None
    for synonym in concept.synonyms:
        yield "skos:altLabel", synonym, None
    for parent in concept.parents:
        property = INSTANCE_OF if parent.is_instance else "skos:broader"
        yield property, parent.id, concepts[parent.id].label
    for relation, target_id in links:
        yield LINK_PROPERTIES[relation], target_id, concepts[target_id].label
    if "domain_id" not in concept.annotations:
        yield "dcterms:subject", concept.annotations.get("domain", ""), None
    for example in concept.examples:
        yield "skos:example", example, None
    yield "skos:notation", concept.annotations.get("notation", ""), None
