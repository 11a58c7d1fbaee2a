"""Reading an RDF file, whether it is a SKOS thesaurus or an OWL or RDFS ontology."""

from collections.abc import Callable
from functools import partial

from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import owl, rdf, rdf_concepts
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Taxonomy
from lexstore.ingest.taxonomies.implied_links import add_implied_links
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice, language_name
from lexstore.ingest.taxonomies.rdf import Graph
from lexstore.ingest.taxonomies.rdf_properties import THESAURUS, ontology_properties
from lexstore.ingest.taxonomies.skos import BLANK_CONCEPTS, SkosHierarchy
from lexstore.progress import note

CLASSES = "classes, as the file is mainly a SKOS thesaurus"


class Vocabulary:
    """A file's concepts, obsolete ones included, and the properties that describe them."""

    def __init__(
        self,
        graph: Graph,
        is_ontology: bool = False,
        language: LanguageChoice = ANY_LANGUAGE,
        name: str = "",
    ) -> None:
        """`is_ontology` says so of a graph that does not show it, such as an empty one."""
        self.graph = graph
        self.labels = rdf_concepts.labels_of(graph)
        self.deprecated = dict.fromkeys(rdf_concepts.deprecated(graph))
        self.skos = SkosHierarchy(graph, self.labels)
        self.classes = owl.named_classes(graph, self.labels)
        self.is_ontology = is_ontology or self._is_mainly_classes()
        self.properties = ontology_properties(graph) if self.is_ontology else THESAURUS
        self.concepts = self.skos.concepts
        self.left_out = self.skos.left_out
        self._implied = self.skos.implied
        if self.is_ontology:
            self._add_classes()
        elif others := [id for id in self.classes if id not in self.concepts]:
            self.left_out[CLASSES] = list(map(Parent, others))
        tags = ([tag for tag, _ in self.labels.get(id, ())] for id in self.concepts)
        self.language = language.among(name, tags)
        rdf_concepts.describe(self.concepts, graph, self.labels, self.properties, self.language)
        for id in self.deprecated.keys() & self.concepts.keys():
            self.concepts[id].is_obsolete = True
        add_implied_links(self.concepts, self._implied)
        if self.is_ontology:
            owl.name_concepts(self.concepts)

    def _is_mainly_classes(self) -> bool:
        only_concepts = self.skos.concepts.keys() - self.classes.keys()
        if len(self.classes) <= len(only_concepts):
            return False
        has_broader = any(concept.parents for concept in self.skos.concepts.values())
        subclass_links = self.graph.pairs("rdfs:subClassOf")
        return not (has_broader or self.skos.implied) or any(
            owl.is_own(upper) for _, upper in subclass_links
        )

    def _add_classes(self) -> None:
        """SKOS concepts stay. Said of a mere class, `broader` is a remark, and names no parent."""
        hierarchy = owl.OwlHierarchy(self.graph, self.classes)
        self.concepts = hierarchy.concepts
        self.left_out |= hierarchy.left_out
        typed = set(self.graph.of_type("skos:Concept"))
        kept = {
            id: c for id, c in self.skos.concepts.items() if id in typed or id not in self.classes
        }
        for id, concept in kept.items():
            parents = self.concepts.setdefault(id, Concept(id)).parents
            known = {parent.id for parent in parents}
            parents += [parent for parent in concept.parents if parent.id not in known]
        self._implied = hierarchy.implied + [link for link in self._implied if link[0] in kept]


def parse(name: str, text: str, syntax: str, language: LanguageChoice) -> Taxonomy:
    graph = rdf.read_graph(name, text, syntax)
    where = partial(rdf.where, name, text)
    vocabulary = Vocabulary(graph, language=language, name=name)
    concepts, labels = vocabulary.concepts, vocabulary.labels
    if vocabulary.skos.blank_concepts and not concepts:
        first = vocabulary.left_out[BLANK_CONCEPTS][0]
        raise LexstoreError(f"{where(first)}: no concept has a URI. Give each one.")
    deprecated = vocabulary.deprecated
    others = {*labels, *deprecated, *vocabulary.skos.groups, *graph.typed()} - concepts.keys()
    head_type = "owl:Ontology" if vocabulary.is_ontology else "skos:ConceptScheme"
    head = next(iter(graph.of_type(head_type)), "")
    if vocabulary.is_ontology:
        for concept in concepts.values():
            concept.scheme = "" if rdf.is_blank(head) else head
    obsolete = {id: concepts.pop(id) for id in deprecated if id in concepts}
    if vocabulary.is_ontology:
        for concept in obsolete.values():
            if prefix := owl.OBSOLETE_PREFIX.match(concept.label):
                concept.label = concept.label[prefix.end() :]
    _note_labels_in_other_languages(vocabulary, where)
    titles = labels.get(head) or graph.texts("dc:title").get(head, [])
    return Taxonomy(
        rdf.OWL_FORMAT + syntax if vocabulary.is_ontology else syntax,
        concepts,
        where,
        obsolete=obsolete,
        other_ids={id for id in others if not rdf.is_blank(id)},
        left_out=vocabulary.left_out,
        has_imports=bool(graph.pairs("owl:imports")),
        title=rdf_concepts.preferred(titles, vocabulary.language)[1],
        version=dict(graph.pairs("owl:versionIRI", "owl:versionInfo")).get(head, ""),
        license=dict(graph.pairs("dcterms:license")).get(head, ""),
        language=vocabulary.language,
    )


def _note_labels_in_other_languages(
    vocabulary: Vocabulary, where: Callable[[Concept], str]
) -> None:
    language, labels = vocabulary.language, vocabulary.labels
    lacking = [
        concept
        for id, concept in vocabulary.concepts.items()
        if concept.translations and id in labels
        if all(rdf_concepts.is_foreign(tag, language) for tag, _ in labels[id])
    ]
    if lacking:
        note(
            f"{where(lacking[0])}: {lacking[0].label} has no label in {language_name(language)}. "
            f"Such concepts ({len(lacking):,} in all) are read in another language."
        )
