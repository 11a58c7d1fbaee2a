"""Writing the hierarchy as SKOS or OWL. A file that came so is changed only where the store is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from duckdb import DuckDBPyConnection

from lexstore.export.concepts import HierarchySource, all_concepts, other_links, source_of
from lexstore.export.hierarchy import Hierarchy
from lexstore.export.rdf.edit import GraphEdit
from lexstore.export.rdf.habits import Habits
from lexstore.export.rdf.implied_links import ImpliedLinks
from lexstore.export.rdf.links import LinkWriter
from lexstore.export.rdf.patch import LayoutError, Patch, commonest
from lexstore.export.rdf.texts import TextWriter, write_annotations
from lexstore.export.rdf.translations import TranslationWriter
from lexstore.export.rdf.triples import (
    LANGUAGE_TAGS,
    TYPE,
    Literal,
    Triple,
    is_same_graph,
    renamed,
    serialized,
    stable_names,
    tag_spellings,
    triple_of,
)
from lexstore.export.rdf.turtle_editor import edit_turtle
from lexstore.export.rdf.uris import UriMaker
from lexstore.export.rdf.xml_editor import edit_xml
from lexstore.export.restored_links import warn_of_restored_links
from lexstore.history.differences import Difference, differences
from lexstore.ingest.taxonomies import rdf
from lexstore.ingest.taxonomies.concepts import Concept
from lexstore.ingest.taxonomies.languages import LanguageChoice
from lexstore.ingest.taxonomies.rdf import OTHER_PREFIXES, OWL_FORMAT, PREFIXES, Graph, uri
from lexstore.ingest.taxonomies.rdf_reader import Vocabulary
from lexstore.progress import warn
from lexstore.tabular.language_codes import ENGLISH

SUFFIXES = {"turtle": "ttl", "rdf-xml": "rdf", "json-ld": "jsonld"}
EDITORS = {"turtle": edit_turtle, "rdf-xml": edit_xml}
OTHER_LINKS = {"domain_topic": "dcterms:subject", "similar": "skos:related"}
REFERENCES = [
    *map(uri, ["owl:someValuesFrom", "owl:allValuesFrom", "owl:hasValue", "owl:onClass"]),
    *map(uri, ["owl:equivalentClass", "owl:disjointWith", "owl:complementOf", "rdf:first"]),
    *map(uri, ["rdfs:domain", "rdfs:range", "skos:related"]),
]
BUILT_IN = (PREFIXES["rdf"], PREFIXES["rdfs"], PREFIXES["owl"])


def rdf_suffixes(came_as: str) -> dict[str, str]:
    """The suffixes of the SKOS and OWL files of a hierarchy. Its own format keeps its syntax."""
    if not came_as.startswith(OWL_FORMAT):
        return {"skos": SUFFIXES.get(came_as, "ttl"), "owl": "owl"}
    own = SUFFIXES[came_as.removeprefix(OWL_FORMAT)]
    return {"skos": "skos.ttl" if own == "ttl" else "ttl", "owl": "owl" if own == "rdf" else own}


def write_skos(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    if source.format in rdf.SYNTAXES:
        _write_back(connection, path, source)
    else:
        _convert(connection, path, source, lexicon_id, is_ontology=False)


def write_owl(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    source = source_of(connection)
    if source.format.startswith(OWL_FORMAT):
        _write_back(connection, path, source)
    else:
        _convert(connection, path, source, lexicon_id, is_ontology=True)


def _write_back(connection: DuckDBPyConnection, path: Path, source: HierarchySource) -> None:
    if changed := differences(connection):
        write_changed(path, source, all_concepts(connection), changed)
    else:
        path.write_bytes(source.content)


def write_changed(
    path: Path,
    source: HierarchySource,
    concepts: Mapping[str, Concept],
    changed: Sequence[Difference],
) -> None:
    """Write an RDF file with the differences applied. `concepts` are all, as they are now."""
    text, syntax = source.text(), source.format.removeprefix(OWL_FORMAT)
    parser = rdf.statements(text, syntax)
    quads = list(parser)
    triples = list(map(triple_of, quads))
    edit = GraphEdit(triples)
    vocabulary = Vocabulary(Graph(quads), language=_language_of(source))
    habits = Habits(vocabulary, triples, source.language)
    _write_changes(edit, vocabulary, habits, concepts, changed)
    if syntax in EDITORS:
        if edited := _edited_text(text, syntax, triples, edit):
            source.write_edited(path, edited)
            return
        warn(
            f"The changes could not be made in the text of {source.name}, so it is written anew. "
            "It has the same statements and the changes, but not its comments or its layout."
        )
    written = serialized(_in_graphs(quads, triples, edit), syntax, parser.prefixes)
    spellings = tag_spellings(text, syntax)
    path.write_bytes(
        LANGUAGE_TAGS[syntax].sub(lambda t: spellings.get(t[0], t[0]), written).encode()
    )


def _edited_text(text: str, syntax: str, triples: Sequence[Triple], edit: GraphEdit) -> str | None:
    """The text with the edit made in it, if parsing that gives exactly the intended graph."""
    names = stable_names(triples)
    patch = Patch(renamed(edit.removed, names), renamed(edit.added, names))
    try:
        edited = EDITORS[syntax](text, patch)
        found = list(map(triple_of, rdf.statements(edited, syntax)))
    except (LayoutError, SyntaxError):
        return None
    intended = [*(triple for triple in triples if triple not in edit.removed), *edit.added]
    return edited if is_same_graph(found, intended) else None


def _in_graphs(
    quads: Sequence[Any], triples: Sequence[Triple], edit: GraphEdit
) -> dict[Triple, str]:
    """The intended triples, with the name of the graph of each. New ones join the largest."""
    names = ["" if type(q.graph_name) is ox.DefaultGraph else q.graph_name.value for q in quads]
    kept = {t: name for t, name in zip(triples, names, strict=True) if t not in edit.removed}
    graphs = kept | dict.fromkeys(edit.added, commonest(names, ""))
    # A serializer starts a new description whenever the graph, subject or predicate changes.
    descriptions: dict[tuple[str, str], list[Triple]] = defaultdict(list)
    for triple, name in graphs.items():
        descriptions[name, triple.subject].append(triple)
    return {
        triple: name
        for (name, _), description in descriptions.items()
        for triple in sorted(description, key=lambda each: (each.predicate != TYPE, each.predicate))
    }


def _convert(
    connection: DuckDBPyConnection,
    path: Path,
    source: HierarchySource,
    lexicon_id: str,
    is_ontology: bool,
) -> None:
    """Write a hierarchy that came in another format, as if each concept were added to no file."""
    uris, edit = UriMaker(source, lexicon_id), GraphEdit([])
    head = uris.namespace
    edit.add(head, TYPE, uri("owl:Ontology" if is_ontology else "skos:ConceptScheme"))
    about = {"dcterms:title": source.name, "owl:versionInfo": source.version}
    for predicate, text in (about | {"dcterms:rights": source.license}).items():
        if text:
            edit.add(head, predicate, Literal(text))
    originals = all_concepts(connection)
    concepts = {each.id: each for each in map(uris.converted, originals.values())}
    added = [Difference(None, concept) for concept in concepts.values()]
    for id, links in other_links(connection).items():
        for relation, target_id in links:
            edit.add(uris.of(id), OTHER_LINKS[relation], uris.of(target_id))
    for id, concept in originals.items():
        if id not in (uris.of(id), concept.label):
            edit.add(uris.of(id), "skos:notation", Literal(id))
    vocabulary = Vocabulary(Graph([]), is_ontology, _language_of(source))
    habits = Habits(vocabulary, [], source.language)
    _write_changes(edit, vocabulary, habits, concepts, added, head)
    order = {subject: number for number, subject in enumerate([head, *concepts])}
    triples = sorted(
        edit.added, key=lambda t: (order.get(t.subject, 0), t.subject, t.predicate != TYPE)
    )
    prefixes = PREFIXES | ({"obo": OTHER_PREFIXES["obo"]} if is_ontology else {})
    syntax = "rdf-xml" if is_ontology else "turtle"
    path.write_bytes(serialized(dict.fromkeys(triples, ""), syntax, prefixes).encode())


def _language_of(source: HierarchySource) -> LanguageChoice:
    return LanguageChoice(stored=source.language or ENGLISH)


def _write_changes(
    edit: GraphEdit,
    vocabulary: Vocabulary,
    habits: Habits,
    concepts: Mapping[str, Concept],
    changed: Sequence[Difference],
    scheme: str | None = None,
) -> None:
    now = Hierarchy(concepts)
    release = now.without(changed)
    stated = [
        (id, parent.id) for id, each in vocabulary.concepts.items() for parent in each.parents
    ]
    warn_of_restored_links(stated, release, now)
    links = LinkWriter(edit, habits, vocabulary, now, release)
    links.usual_scheme = scheme or links.usual_scheme
    for before, after in changed:
        # A parent from another vocabulary has no description in this one until it is changed.
        if after.id not in vocabulary.concepts:
            links.declare(after)
        earlier = before or Concept()
        TextWriter(edit, habits, vocabulary.properties, earlier, after).write()
        if after.translations != earlier.translations:
            TranslationWriter(edit, habits, vocabulary.properties, earlier, after).write()
        links.move(before, after)
        if after.is_obsolete and not (before and before.is_obsolete):
            links.make_obsolete(after)
        write_annotations(edit, habits, after)
    ImpliedLinks(edit, links, now, release).write(vocabulary)
    links.declare_unlinked()
    _warn_of_obsolete_references(edit, changed)
    has_declarations = habits.is_new or vocabulary.graph.of_type("owl:AnnotationProperty")
    if vocabulary.is_ontology and has_declarations:
        _declare_properties(edit, vocabulary.graph)


def _warn_of_obsolete_references(edit: GraphEdit, changed: Sequence[Difference]) -> None:
    """Such a statement may not hold of the replacement, so it is for the user to rewrite."""
    named = [
        f"{after.label} [{after.id}]"
        for before, after in changed
        if before and after.is_obsolete and not before.is_obsolete
        if edit.mentions(after.id, REFERENCES)
    ]
    if named:
        warn(
            "Restrictions, other axioms or related links still name these concepts, which you "
            f"merged or made obsolete: {'; '.join(named)}. Correct them in the export."
        )


def _declare_properties(edit: GraphEdit, graph: Graph) -> None:
    """OWL wants a declaration of each property, so one that is new to the file gets one."""
    for predicate in dict.fromkeys(triple.predicate for triple in edit.added):
        if not (predicate.startswith(BUILT_IN) or graph.count(predicate) or edit.about(predicate)):
            edit.add(predicate, TYPE, uri("owl:AnnotationProperty"))
