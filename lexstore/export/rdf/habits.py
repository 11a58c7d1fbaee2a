"""How a vocabulary describes its concepts, so that changes are written alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from lexstore.export.rdf.patch import commonest
from lexstore.export.rdf.triples import Literal, Triple
from lexstore.ingest.taxonomies import owl, skos
from lexstore.ingest.taxonomies.rdf import OTHER_PREFIXES, PREFIXES, local_name, uri
from lexstore.ingest.taxonomies.rdf_concepts import is_foreign, preferred
from lexstore.ingest.taxonomies.rdf_properties import REPLACED_BY, uris
from lexstore.ingest.taxonomies.rdf_reader import Vocabulary
from lexstore.tabular.language_codes import ENGLISH, main_language, standard_tag

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LIKE_A_LABEL = re.compile("(label|name|title)$", re.IGNORECASE)
OBO_NAMESPACES = (PREFIXES["oboInOwl"], f"{OTHER_PREFIXES['obo']}IAO_")
CREATORS = uris("dcterms:creator", "dc:creator", "oboInOwl:created_by")
DATES = uris("dcterms:created", "oboInOwl:creation_date")
SOURCES = uris("dcterms:source", "dc:source", "obo:IAO_0000119")


class Habits:
    """A vocabulary with no statements has the habits of the files that lexstore writes anew."""

    def __init__(
        self, vocabulary: Vocabulary, triples: Sequence[Triple], stated_language: str | None
    ) -> None:
        """Without a `stated_language`, new texts get the tag that most labels have."""
        self._vocabulary = vocabulary
        self._graph = graph = vocabulary.graph
        self.is_new = not triples
        self.is_ontology = vocabulary.is_ontology
        self._is_like_obo = self.is_ontology and (
            self.is_new or any(each.startswith(OBO_NAMESPACES) for each in graph.predicates)
        )
        self._uses: Counter[str] = Counter()
        self._literals: dict[str, list[Literal]] = defaultdict(list)
        self._label_uses: Counter[str] = Counter()
        self._untagged: dict[str, bool] = {}
        self._survey(triples)

        self.language = language = vocabulary.language
        labels = {
            id: preferred(vocabulary.labels.get(id, []), language) for id in vocabulary.concepts
        }
        # A text with no tag passes for English, so only English may go without one.
        self._may_be_untagged = main_language(language) == ENGLISH
        tags = [tag for tag, text in labels.values() if text and (tag or self._may_be_untagged)]
        if stated_language:
            tags = [tag for tag in tags if not is_foreign(tag, language)]
        self._tag = commonest(tags, language.lower())
        self.labels_are_names = self.is_ontology and owl.has_names_as_labels(
            (id, text) for id, (_, text) in labels.items()
        )
        self.has_label_resources = bool(graph.count("skosxl:prefLabel"))
        self.has_plain_labels = bool(self._label_uses) or not self.has_label_resources
        self.labels = _usual(self._label_uses) or [self._default("skos:prefLabel", "rdfs:label")]
        self._choose_for_texts()
        self._choose_for_links()
        self._choose_for_obsolete({id: text for id, (_, text) in labels.items()})
        self.creator = self._most_used(CREATORS) or CREATORS[0]
        self.created = self._most_used(DATES) or DATES[0]
        self.source = self._most_used(SOURCES) or SOURCES[0]
        annotated = {predicate for _, predicate in graph.pairs("owl:annotatedProperty")}
        self.has_sources_in_axioms = self._is_like_obo and self.definition in annotated

    def text(self, predicate: str, text: str, label_tag: str | None = None) -> Literal:
        """Only here does a new text get its language tag. A new concept has no `label_tag`."""
        tag = label_tag or self._tag
        is_readable = label_tag != "" or not is_foreign(tag, self.language)
        if not is_readable or (self._may_be_untagged and self._is_untagged(predicate)):
            tag = ""
        return Literal(NOT_IN_XML.sub(" ", text), tag)

    def translated(self, text: str, lang: str) -> Literal:
        return Literal(NOT_IN_XML.sub(" ", text), self._tags_in_use.get(lang, lang.lower()))

    def is_foreign(self, tag: str) -> bool:
        """Whether a text is in another language than the one that changes are written in."""
        return is_foreign(tag, self.language) and is_foreign(tag, self._tag)

    @cached_property
    def _tags_in_use(self) -> dict[str, str]:
        """The file's own spelling of each standard tag, such as deu for de."""
        tags = Counter(each.language for found in self._literals.values() for each in found)
        return {standard_tag(tag): tag for tag, _ in reversed(tags.most_common())}

    def value(self, predicate: str, text: str, datatype: str = "") -> Literal:
        """A value in no language, with the datatype that the property mostly has in the file."""
        datatypes = (literal.datatype for literal in self._literals.get(uri(predicate), ()))
        return Literal(NOT_IN_XML.sub(" ", text), "", commonest(datatypes, uri(datatype)))

    def uses(self, predicate: str) -> bool:
        return self.is_new or bool(self._graph.count(predicate))

    @cached_property
    def has_numbers_as_notations(self) -> bool:
        notations = self._literals.get(uri("skos:notation"), ())
        return commonest((notation.text.isdigit() for notation in notations), False)

    def _survey(self, triples: Iterable[Triple]) -> None:
        concepts = self._vocabulary.concepts
        label_like = {each for each in self._graph.predicates if LIKE_A_LABEL.search(each)}
        label_like -= {
            each for group in self._vocabulary.properties.synonyms.values() for each in group
        }
        for subject, predicate, object in triples:
            if subject not in concepts:
                continue
            self._uses[predicate] += 1
            if isinstance(object, Literal):
                self._literals[predicate].append(object)
                label = concepts[subject].label
                if predicate in label_like and object.text in (label, local_name(subject)):
                    self._label_uses[predicate] += 1

    def _choose_for_texts(self) -> None:
        properties = self._vocabulary.properties
        # In a thesaurus, a scope note is read for want of a definition, but is not one.
        groups = properties.definitions if self.is_ontology else []
        own = self._most_used(each for group in groups for each in group)
        self.definition = own or self._default("skos:definition", obo="obo:IAO_0000115")
        own = self._most_used(properties.examples)
        self.example = own or self._default("skos:example", obo="obo:IAO_0000112")
        self.synonyms = {scope: group[0] for scope, group in properties.synonyms.items()}
        plain = [each for each in properties.synonyms["exact"] if each != uri("skosxl:altLabel")]
        own = self._most_used(plain)
        self.synonyms["exact"] = own or self._default(
            "skos:altLabel", obo="oboInOwl:hasExactSynonym"
        )

    def _choose_for_links(self) -> None:
        graph = self._graph
        upward = [each for name, _ in skos.DIRECT[:-1] for each in graph.subproperties(name)]
        downward = [each for _, name in skos.DIRECT[:-1] for each in graph.subproperties(name)]
        usual = _usual(Counter({each: graph.count(each) for each in upward + downward}))
        usual = usual or [upward[0], *(downward[:1] if self.is_new else ())]
        self.upward = [each for each in usual if each in upward]
        self.downward = [each for each in usual if each in downward]

    def _choose_for_obsolete(self, labels: dict[str, str]) -> None:
        graph = self._graph
        obsolete = labels.keys() & self._vocabulary.deprecated.keys()
        own = self._most_used(REPLACED_BY)
        self.replaced_by = own or self._default("dcterms:isReplacedBy", obo="obo:IAO_0100001")
        flags = (each for each in self._literals[uri("owl:deprecated")] if each.text == "true")
        self.deprecated = commonest(flags, Literal("true", "", uri("xsd:boolean")))
        bins = {
            id: bin for id, bin in graph.pairs("rdfs:subClassOf") if bin in owl.OBSOLETE_CLASSES
        }
        self.obsolete_class = commonest(map(bins.get, sorted(obsolete)), None)
        prefixes = (owl.OBSOLETE_PREFIX.match(labels[id]) for id in sorted(obsolete) if labels[id])
        prefix = commonest((found[0] if found else "" for found in prefixes), "")
        self.obsolete_prefix = prefix if self.is_ontology else ""

    def _is_untagged(self, predicate: str) -> bool:
        if predicate not in self._untagged:
            tags = (literal.language for literal in self._literals.get(predicate, ()))
            self._untagged[predicate] = commonest(tags, None) == ""
        return self._untagged[predicate]

    def _most_used(self, predicates: Iterable[str]) -> str | None:
        used = [each for each in predicates if self._uses[each]]
        return max(used, key=self._uses.__getitem__, default=None)

    def _default(self, thesaurus: str, ontology: str = "", obo: str = "") -> str:
        if self._is_like_obo and obo:
            return uri(obo)
        return uri(ontology if self.is_ontology and ontology else thesaurus)


def _usual(counts: Counter[str]) -> list[str]:
    """Those that are about as common as the commonest, as the file states one thing with all."""
    most = max(counts.values(), default=0)
    return [each for each, count in counts.most_common() if 2 * count > most]
