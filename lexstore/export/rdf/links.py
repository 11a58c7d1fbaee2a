"""The statements that give a concept its type, its scheme and its parents."""

from collections.abc import Iterator
from itertools import islice

from lexstore.export.hierarchy import Hierarchy
from lexstore.export.rdf.edit import GraphEdit
from lexstore.export.rdf.habits import Habits
from lexstore.export.rdf.patch import commonest
from lexstore.export.rdf.triples import TYPE, Triple
from lexstore.ingest.taxonomies import skos
from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.ingest.taxonomies.owl import is_own
from lexstore.ingest.taxonomies.rdf import is_blank, uri
from lexstore.ingest.taxonomies.rdf_properties import SUPERSEDED_BY, uris
from lexstore.ingest.taxonomies.rdf_reader import Vocabulary

CONCEPT = uri("skos:Concept")
CLASSES = uris("owl:Class", "rdfs:Class")
INDIVIDUAL = uri("owl:NamedIndividual")
SUBCLASS_OF = uri("rdfs:subClassOf")
IN_SCHEME, TOP_CONCEPT_OF = uris("skos:inScheme", "skos:topConceptOf")
HAS_TOP_CONCEPT = uri("skos:hasTopConcept")


class LinkWriter:
    def __init__(
        self,
        edit: GraphEdit,
        habits: Habits,
        vocabulary: Vocabulary,
        now: Hierarchy,
        release: Hierarchy,
    ) -> None:
        self._edit = edit
        self._habits = habits
        self._vocabulary = vocabulary
        self._concepts = now.concepts
        self._release = release
        graph = vocabulary.graph
        pairs = skos.DIRECT + skos.INSTANTIAL
        self._upward = {each for name, _ in pairs for each in graph.subproperties(name)}
        self._downward = {each for _, name in pairs for each in graph.subproperties(name)}
        if habits.is_ontology:
            self._upward |= {SUBCLASS_OF, TYPE}
        self._typed_concepts = set(graph.of_type("skos:Concept"))
        class_types = [type for id, type in graph.types if type in CLASSES and not is_blank(id)]
        self._class_type = commonest(class_types, CLASSES[0])
        schemes = [scheme for _, scheme in graph.pairs(IN_SCHEME, TOP_CONCEPT_OF)]
        schemes += [scheme for scheme, _ in graph.pairs(HAS_TOP_CONCEPT)]
        named = [each for each in schemes or graph.of_type("skos:ConceptScheme") if ":" in each]
        self.usual_scheme = commonest(named, None)
        self._unlinked: dict[str, None] = {}

    def declare(self, concept: Concept) -> None:
        """Give a concept the type that its relatives have."""
        id = concept.id
        if self._is_class_like(id):
            if not _is_individual(concept):
                self._edit.add(id, TYPE, self._class_type)
            # RDFS has no type for individuals, and needs none while they have a class.
            elif self._class_type == CLASSES[0] or id in self._unlinked:
                self._edit.add(id, TYPE, INDIVIDUAL)
        if self._is_skos_like(id):
            self._edit.add(id, TYPE, CONCEPT)

    def move(self, before: Concept | None, after: Concept) -> None:
        old = before.parents if before else []
        is_moved = before is None or set(old) != set(after.parents) or after.is_obsolete
        if is_moved and self._is_skos_like(after.id):
            self._write_schemes(after, was_root=before is not None and not old)
        for parent in old:
            if parent not in after.parents:
                for written_id in self.written_ids(after.id, parent.id):
                    self.unlink(after.id, written_id)
        for parent in after.parents:
            if parent not in old:
                self.link(after.id, parent)
        if old and not after.parents and not after.is_obsolete:
            self._keep_at_top(after.id)

    def make_obsolete(self, concept: Concept) -> None:
        edit, habits, id = self._edit, self._habits, concept.id
        if habits.obsolete_class and not _is_individual(self._vocabulary.concepts.get(id, concept)):
            edit.add(id, SUBCLASS_OF, habits.obsolete_class)
        for flag in edit.about(id, uris("owl:deprecated")):
            edit.remove(flag)
        if not (concept.replaced_by and habits.replaced_by in SUPERSEDED_BY):
            edit.add(id, "owl:deprecated", habits.deprecated)
        for successor in concept.replaced_by:
            edit.add(id, habits.replaced_by, successor)

    def link(self, id: str, parent: Parent) -> None:
        edit, habits = self._edit, self._habits
        is_class_like = self._is_class_like(id) and self._is_class_like(parent.id)
        if is_class_like:
            edit.add(id, TYPE if parent.is_instance else SUBCLASS_OF, parent.id)
            if self._is_only_an_individual(parent.id):
                edit.add(parent.id, TYPE, self._class_type)
            if not (
                self._is_skos_like(id) and any(map(self._vocabulary.graph.count, habits.upward))
            ):
                return
        elif parent.is_instance:
            edit.add(id, "isothes:broaderInstantial", parent.id)
        for predicate in habits.upward:
            edit.add(id, predicate, parent.id)
        for predicate in habits.downward:
            edit.add(parent.id, predicate, id)
        if not is_class_like and id in self._vocabulary.classes:
            # Only of a SKOS concept does `broader` name a parent.
            edit.add(id, TYPE, CONCEPT)

    def unlink(self, id: str, parent_id: str) -> None:
        is_blank_concept = parent_id in self._vocabulary.skos.blank_concepts
        for triple in self.statements(id, parent_id):
            self._edit.remove(triple, keep_object=is_blank_concept)
        self._unlinked |= dict.fromkeys([id, parent_id])

    def statements(self, id: str, parent_id: str) -> list[Triple]:
        """Those that say outright that a concept has this parent."""
        upward = [each for each in self._edit.about(id, self._upward) if each.object == parent_id]
        downward = self._edit.mentions(id, self._downward)
        return upward + [each for each in downward if each.subject == parent_id]

    def declare_unlinked(self) -> None:
        """A resource with no type may have been a concept only by the links that it has lost."""
        edit = self._edit
        for id in (id for id in self._unlinked if id in self._vocabulary.concepts):
            # In an ontology, rdf:type is one of the upward links.
            is_stated = edit.about(id, self._upward) or edit.mentions(id, self._downward)
            if not (is_stated or id in self._typed_concepts):
                self.declare(self._vocabulary.concepts[id])

    def written_ids(self, id: str, parent_id: str) -> list[str]:
        """The file may name a parent by an obsolete id that leads to it."""
        read = self._vocabulary.concepts.get(id, Concept())
        return [
            parent_id,
            *(p.id for p in read.parents if self._release.meaning(p.id) == parent_id),
        ]

    def _keep_at_top(self, id: str) -> None:
        """A class that is also an individual is read as an instance if it has no superclass."""
        types = self._edit.objects(id, TYPE) if id in self._vocabulary.classes else []
        if any(type != id and is_own(str(type)) for type in types):
            self._edit.add(id, SUBCLASS_OF, uri("owl:Thing"))

    def _write_schemes(self, concept: Concept, was_root: bool) -> None:
        edit, habits, id = self._edit, self._habits, concept.id
        own = self._schemes(id)
        above = next(filter(None, map(self._schemes, islice(self._lineage(id), 1, None))), [])
        schemes = above or own or ([self.usual_scheme] if self.usual_scheme else [])
        if concept.is_obsolete or (was_root and concept.parents):
            for triple in edit.about(id, [TOP_CONCEPT_OF]) + edit.mentions(id, [HAS_TOP_CONCEPT]):
                edit.remove(triple)
            self._unlinked[id] = None
        if habits.uses(IN_SCHEME) and set(schemes).isdisjoint(edit.objects(id, IN_SCHEME)):
            for scheme in schemes:
                edit.add(id, IN_SCHEME, scheme)
        for scheme in schemes if not concept.parents and not concept.is_obsolete else ():
            if habits.uses(TOP_CONCEPT_OF):
                edit.add(id, TOP_CONCEPT_OF, scheme)
            if habits.uses(HAS_TOP_CONCEPT):
                edit.add(scheme, HAS_TOP_CONCEPT, id)

    def _schemes(self, id: str) -> list[str]:
        schemes = [str(each) for each in self._edit.objects(id, IN_SCHEME, TOP_CONCEPT_OF)]
        schemes += [each.subject for each in self._edit.mentions(id, [HAS_TOP_CONCEPT])]
        return [scheme for scheme in dict.fromkeys(schemes) if not is_blank(scheme)]

    def _lineage(self, id: str) -> Iterator[str]:
        """The concept, its first parent, and so on up. In a new file, they set no example."""
        yield id
        while not self._habits.is_new and id in self._concepts and self._concepts[id].parents:
            id = self._concepts[id].parents[0].id
            yield id

    def _nearest_in_file(self, id: str) -> str | None:
        return next((each for each in self._lineage(id) if each in self._vocabulary.concepts), None)

    def _is_only_an_individual(self, id: str) -> bool:
        if id in self._vocabulary.concepts:
            return id not in self._vocabulary.classes
        return _is_individual(self._concepts[id])

    def _is_skos_like(self, id: str) -> bool:
        """In an ontology, a branch may be of SKOS concepts, or of classes that are also such."""
        if not self._habits.is_ontology:
            return True
        relative = self._nearest_in_file(id)
        is_implied = (
            relative in self._vocabulary.skos.concepts and relative not in self._vocabulary.classes
        )
        return is_implied or relative in self._typed_concepts

    def _is_class_like(self, id: str) -> bool:
        """Whether it is a class or an individual."""
        if not self._habits.is_ontology:
            return False
        return self._nearest_in_file(id) in self._vocabulary.classes or not self._is_skos_like(id)


def _is_individual(concept: Concept) -> bool:
    return bool(concept.parents) and all(parent.is_instance for parent in concept.parents)
