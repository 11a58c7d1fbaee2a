"""The hierarchy of a SKOS thesaurus: which resources are concepts, and their parents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from lexstore.ingest.taxonomies import rdf_concepts
from lexstore.ingest.taxonomies.concepts import (
    OTHER_LINKS,
    OWL_THING,
    Concept,
    LeftOut,
    Parent,
)
from lexstore.ingest.taxonomies.rdf import Graph, Texts, is_blank

Link: TypeAlias = tuple[str, str]
"""The lower resource and the upper one."""

# Each link may be stated upwards or downwards.
DIRECT = [
    ("skos:broader", "skos:narrower"),
    ("isothes:broaderGeneric", "isothes:narrowerGeneric"),
    ("isothes:broaderPartitive", "isothes:narrowerPartitive"),
    ("isothes:superOrdinate", "isothes:subordinateArray"),
]
INSTANTIAL = [("isothes:broaderInstantial", "isothes:narrowerInstantial")]
TRANSITIVE = [("skos:broaderTransitive", "skos:narrowerTransitive")]
MAPPINGS = [f"skos:{kind}Match" for kind in ("broad", "narrow", "related", "close", "exact")]
COLLECTION_TYPES = (
    "skos:Collection",
    "skos:OrderedCollection",
    "isothes:ThesaurusArray",
    "isothes:ConceptGroup",
)
COLLECTIONS = "collections, which only group concepts"
BLANK_CONCEPTS = "concepts that have no URI, whose children go under their parents"
LINKS_TO_SCHEMES = "broader and narrower links of concept schemes"
UNKNOWN_RESOURCES = "resources that have a prefLabel, but no type, scheme or link"


class SkosHierarchy:
    """The concepts, obsolete ones included, with their stated parents and as yet no texts.

    `implied` has the links that are transitive, or that pass through a collection. A concept that
    is a blank node has no id to keep, so it is passed through in the same way.
    """

    def __init__(self, graph: Graph, labels: Texts) -> None:
        self._graph = graph
        self._instantial = _links(graph, INSTANTIAL)
        self._direct = _links(graph, DIRECT) | self._instantial
        self._transitive = _links(graph, TRANSITIVE)
        members = graph.pairs("skos:member") + graph.items("skos:memberList")
        self._memberships = [(member, collection) for collection, member in members]

        typed = dict.fromkeys(graph.of_type("skos:Concept"))
        collections = graph.of_type(*COLLECTION_TYPES) + [each for each, _ in members]
        self._collections = dict.fromkeys(id for id in collections if id not in typed)
        self._schemes = {id for id in graph.of_type("skos:ConceptScheme") if id not in typed}
        self.groups = {*self._collections, *self._schemes}

        self._untyped = labels.keys() - graph.typed()
        ids = typed | dict.fromkeys(self._implied_ids(labels))
        uppers = [upper for _, upper in [*self._direct, *self._transitive]]
        self.blank_concepts = dict.fromkeys(
            id for id in [*ids, *uppers] if is_blank(id) and id not in self.groups
        )
        self.groups.update(self.blank_concepts)
        self.concepts = {id: Concept(id) for id in ids if id not in self.groups}
        self._add_parents()
        self.left_out = self._left_out(labels)

    def _implied_ids(self, labels: Texts) -> Iterator[str]:
        """Not every vocabulary states the type of its concepts, but SKOS's properties imply it."""
        graph = self._graph
        links = [*self._direct, *self._transitive]
        yield from (lower for lower, _ in links)
        yield from (top for top, _ in graph.pairs("skos:topConceptOf"))
        yield from (top for _, top in graph.pairs("skos:hasTopConcept"))
        # A resource that is only mentioned belongs to another vocabulary.
        mentioned = [upper for _, upper in links if upper not in OWL_THING]
        mentioned += [member for member, _ in self._memberships]
        mentioned += [id for link in graph.pairs("skos:related") for id in link]
        yield from (id for id in mentioned if id in labels)
        # These may be said of anything, so a resource of another type is no concept.
        described = [id for id, _ in graph.pairs("skos:inScheme", *MAPPINGS)]
        described += rdf_concepts.deprecated(graph)
        yield from (id for id in described if id in self._untyped)

    def _add_parents(self) -> None:
        for link in self._direct:
            child, parent = link
            if self._is_usable(child, parent):
                self.concepts[child].parents.append(Parent(parent, 0, link in self._instantial))
        grouped = [(child, above) for child, _, above in self.through_collections()]
        implied = [*self._transitive, *grouped]
        self.implied = [
            (child, Parent(above)) for child, above in implied if self._is_usable(child, above)
        ]

    def _is_usable(self, child: str, parent: str) -> bool:
        """A root may name itself or owl:Thing as its parent."""
        if parent == child or parent in OWL_THING:
            return False
        return child in self.concepts and parent not in self.groups

    def through_collections(self) -> Iterator[tuple[str, str, str]]:
        """Each member, its collection, and a concept that the collection, and so it, is under."""
        passed = {*self._collections, *self.blank_concepts}
        if not passed:
            return
        above = defaultdict(list)
        for lower, upper in [*self._direct, *self._memberships]:
            if lower in passed or upper in passed:
                above[lower].append(upper)
        for id, uppers in above.items():
            for collection in (upper for upper in uppers if upper in passed):
                reached = [collection]
                for upper in reached:
                    if upper in passed:
                        reached += [each for each in above.get(upper, ()) if each not in reached]
                    else:
                        yield id, collection, upper

    def _left_out(self, labels: Texts) -> LeftOut:
        graph, links = self._graph, [*self._direct, *self._transitive]
        other_links = graph.pairs("skos:related", *MAPPINGS)
        other_links += [link for link in self._memberships if link[1] in self.concepts]
        unknown = self._untyped - self.concepts.keys() - self.groups
        labelled = [id for id, _ in graph.pairs("skos:prefLabel")] if unknown else []
        # A blank node can be found in the file only by its label.
        blank_labels = [labels[id][0][1] if id in labels else id for id in self.blank_concepts]
        ids = {
            BLANK_CONCEPTS: blank_labels,
            COLLECTIONS: list(self._collections),
            LINKS_TO_SCHEMES: [link[0] for link in links if not self._schemes.isdisjoint(link)],
            OTHER_LINKS: [subject for subject, _ in other_links],
            UNKNOWN_RESOURCES: [id for id in dict.fromkeys(labelled) if id in unknown],
        }
        return {what: list(map(Parent, found)) for what, found in ids.items() if found}


def _links(graph: Graph, properties: Iterable[tuple[str, str]]) -> dict[Link, None]:
    """The distinct links, in the order of the file."""
    links: list[Link] = []
    for upward, downward in properties:
        links += graph.links(upward)
        links += [(lower, upper) for upper, lower in graph.links(downward)]
    return dict.fromkeys(links)
