"""The hierarchy of an OWL or RDFS ontology: its named classes, and their individuals."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from lexstore.ingest.taxonomies.concepts import Concept, LeftOut, Parent
from lexstore.ingest.taxonomies.rdf import STANDARD, Graph, is_blank, local_name, uri

CLASS_TYPES = ("owl:Class", "rdfs:Class", "owl:DeprecatedClass")
# What is under one of these is obsolete.
OBSOLETE_CLASSES = (uri("owl:DeprecatedClass"), uri("oboInOwl:ObsoleteClass"))
PROPERTY_TYPES = (
    "rdf:Property",
    "owl:ObjectProperty",
    "owl:DatatypeProperty",
    "owl:AnnotationProperty",
)
# A class that refines one of these describes a thesaurus, and is no part of its subject.
SKOS_TYPES = ("skos:Concept", "skos:ConceptScheme", "skos:Collection", "skosxl:Label")
RESTRICTIONS = "restrictions and other classes that have no name"
EQUIVALENCES = "equivalences between named classes, each of which keeps its own parents"
WORD_BOUNDARY = re.compile(r"_+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z])")
CODE = re.compile(r"[A-Za-z]+_\d+")
OBSOLETE_PREFIX = re.compile(r"obsolete[ _](?=.)", re.IGNORECASE)


class Intersection(NamedTuple):
    """A statement that a class is, or is under, the intersection of some members."""

    id: str
    predicate: str
    node: str
    members: list[str]

    @property
    def genera(self) -> list[str]:
        return [member for member in self.members if is_own(member)]


def is_own(resource: str) -> bool:
    """Whether it has a URI, and is not a term of the languages in which ontologies are written."""
    return not is_blank(resource) and not resource.startswith(STANDARD)


def named_classes(graph: Graph, labelled: Collection[str]) -> dict[str, None]:
    """A superclass that is neither declared nor labelled belongs to another vocabulary."""
    links = graph.pairs("rdfs:subClassOf")
    ids = graph.of_type(*CLASS_TYPES, derived=False)
    ids += [lower for lower, _ in links]
    ids += [upper for _, upper in links if upper in labelled]
    of_skos = {each for type in SKOS_TYPES for each in graph.subclasses(type)}
    # Some ontologies put their whole tree under skos:Concept, and then it has no members.
    if not graph.of_type(*(each for each in of_skos if is_own(each)), derived=False):
        of_skos = set()
    return dict.fromkeys(id for id in ids if is_own(id) and id not in of_skos)


def intersections(graph: Graph) -> Iterator[Intersection]:
    members = defaultdict(list)
    for node, member in graph.items("owl:intersectionOf"):
        members[node].append(member)
    for predicate in ("owl:equivalentClass", "rdfs:subClassOf"):
        for id, node in graph.pairs(predicate):
            if node in members and is_blank(node):
                yield Intersection(id, uri(predicate), node, members[node])
    # The first version of OWL gave the members to the class itself.
    for id in filter(is_own, members):
        yield Intersection(id, uri("owl:intersectionOf"), id, members[id])


class OwlHierarchy:
    """The concepts, obsolete ones included, with their stated parents and as yet no texts.

    `implied` has the links to the genus of an intersection.
    """

    def __init__(self, graph: Graph, classes: Collection[str]) -> None:
        self._graph = graph
        self.concepts = {id: Concept(id) for id in classes}
        self.left_out: LeftOut = defaultdict(list)
        self._add_superclasses()
        for id, other in graph.pairs("owl:equivalentClass"):
            if id != other and id in classes and other in classes:
                self.left_out[EQUIVALENCES].append(Parent(id))
        self.implied = [
            (each.id, Parent(genus))
            for each in intersections(graph)
            for genus in each.genera
            if each.id in classes and genus != each.id
        ]
        self._add_individuals(classes, {id for id, _ in self.implied})

    def _add_superclasses(self) -> None:
        for id, superclass in dict.fromkeys(self._graph.pairs("rdfs:subClassOf")):
            if id not in self.concepts:
                continue
            if is_blank(superclass):
                self.left_out[RESTRICTIONS].append(Parent(id))
            elif superclass != id and is_own(superclass):
                self.concepts[id].parents.append(Parent(superclass))

    def _add_individuals(self, classes: Collection[str], with_genus: set[str]) -> None:
        """A class may be an individual too. If it has a superclass, that gives its place."""
        graph = self._graph
        declared = dict.fromkeys(filter(is_own, graph.of_type("owl:NamedIndividual")))
        placed = {id for id, upper in graph.pairs("rdfs:subClassOf") if not is_blank(upper)}
        skipped = {*placed, *with_genus, *graph.of_type(*PROPERTY_TYPES, "owl:Ontology")}
        for id, type in dict.fromkeys(graph.types):
            if (type in classes or id in declared) and id not in skipped and is_own(id):
                concept = self.concepts.setdefault(id, Concept(id))
                if type != id and is_own(type):
                    concept.parents.append(Parent(type, is_instance=True))


def as_words(name: str) -> str:
    """AmpStory and amp_story are two words each, but BFO_0000040 is a code."""
    name = unquote(name)
    return name if CODE.fullmatch(name) else " ".join(WORD_BOUNDARY.sub(" ", name).split())


def has_names_as_labels(labels: Iterable[tuple[str, str]]) -> bool:
    """Whether the labels of these ids run their words together, as the URIs do."""
    joined = spaced = 0
    for id, label in labels:
        name = local_name(id)
        if label == name:
            joined += as_words(name) != name
        elif " " in label:
            spaced += label.lower() == as_words(name).lower()
    return joined > spaced


def name_concepts(concepts: Mapping[str, Concept]) -> None:
    """A concept with no label, or with a label that only repeats its name, goes by that name."""
    labels_are_names = has_names_as_labels((id, each.label) for id, each in concepts.items())
    for id, concept in concepts.items():
        if not concept.label or (labels_are_names and concept.label == local_name(id)):
            concept.label = as_words(local_name(id))
            if concept.label in concept.synonyms:
                concept.synonyms.remove(concept.label)
                concept.synonym_scopes.pop(concept.label, None)
