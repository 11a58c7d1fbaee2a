"""SKOS and OWL exports of an edited store: the lines that change, and the statements by rdflib."""

import difflib
import re
from pathlib import Path

import pytest
import rdflib
from helpers import rows
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal, URIRef
from small_taxonomies import OBO

from lexstore import Store
from lexstore.export.rdf import write

FILES = Path(__file__).parent / "files"
THESAURUS = (FILES / "thesaurus.ttl").read_text()
ONTOLOGY = (FILES / "ontology.owl").read_text("utf-8")
XSD = rdflib.Namespace("http://www.w3.org/2001/XMLSchema#")
T = rdflib.Namespace("http://example.org/t#")
V = rdflib.Namespace("http://example.org/v/")
HAB = rdflib.Namespace("http://purl.obolibrary.org/obo/HAB_")
OBO_IN_OWL = rdflib.Namespace("http://www.geneontology.org/formats/oboInOwl#")
CONTENTS = """
    select 'word', synset_id, lemma from senses
    union all select 'definition', id, definition from synsets
    union all select relation, source_id, target_id from relations where relation like '%hypernym'
    union all select 'obsolete', id, concat(label, replaced_by[1]) from obsolete_concepts
    order by all
"""


def exported(store, format):
    [path] = store.export(store.path.parent / "out", only=format)
    return path


def changed_lines(before, path):
    lines = difflib.ndiff(before.splitlines(), path.read_text("utf-8").splitlines())
    return [
        f"{line[0]} {line[1:].strip()}" for line in lines if line[0] in "+-" and line[1:].strip()
    ]


def reingested(path):
    store = Store(path.with_name("again.duckdb"))
    store.ingest_taxonomy(path)
    return store


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_an_unchanged_store_gives_the_same_bytes_and_a_changed_one_the_same_encoding(
    ingested, encoding
):
    text = ONTOLOGY.replace('"1.0"', f'"1.0" encoding="{encoding}"').replace("\n", "\r\n")
    store = ingested("tree.owl", text.encode(encoding))
    assert exported(store, "owl").read_bytes() == text.encode(encoding)
    store.edit("swamp", label="łęg")
    expected = text.replace(">swamp<", ">łęg<").encode(encoding, "xmlcharrefreplace")
    assert exported(store, "owl").read_bytes() == expected


def test_turtle_changes_only_where_the_store_has(ingested):
    store = ingested("tree.ttl", THESAURUS)
    store.edit("wetland", label="fenland", definition="Wet land.")
    store.sql(
        f"update relations set target_id = '{T.water}' "
        f"where source_id = '{T.bog}' and relation = 'hypernym'",
        write=True,
    )
    path = exported(store, "skos")
    assert sorted(changed_lines(THESAURUS, path)) == sorted([
        '- skos:prefLabel "wetland"@en-GB ;  # as the survey has it',
        '+ skos:prefLabel "fenland"@en-GB ;  # as the survey has it',
        '- skos:scopeNote """Land that is "wet";',
        '- all year."""@en-GB ;',
        '+ skos:scopeNote "Wet land."@en-GB ;',
        "- skos:narrower :bog ;",
        "+ skos:narrower :bog ;",
        "- skos:broaderTransitive :land, :wetland ;",
        "- skos:broader :wetland .",
        "+ skos:broader :water .",
    ])  # fmt: skip
    assert rows(reingested(path), CONTENTS) == rows(store, CONTENTS)


def test_a_merged_top_concept_is_deprecated_and_replaced(ingested):
    store = ingested("tree.ttl", THESAURUS)
    store.edit("water", same_as="land")
    before, after = (
        rdflib.Graph().parse(data=THESAURUS),
        rdflib.Graph().parse(exported(store, "skos")),
    )
    partitive = URIRef("http://purl.org/iso25964/skos-thes#narrowerPartitive")
    named = [{t for t in graph if rdflib.BNode not in map(type, t)} for graph in (before, after)]
    assert named[0] - named[1] == {
        (T.scheme, SKOS.hasTopConcept, T.water),
        (T.water, SKOS.topConceptOf, T.scheme),
        (T.water, partitive, T.shore),
        (T.lake, SKOS.broaderTransitive, T.water),
    }
    assert named[1] - named[0] == {
        (T.water, OWL.deprecated, Literal(True)),
        (T.water, DCTERMS.isReplacedBy, T.land),
        (T.land, SKOS.altLabel, Literal("water", "en-GB")),
        *((child, SKOS.broader, T.land) for child in (T.lake, T.shore)),
        *((T.land, SKOS.narrower, child) for child in (T.lake, T.shore)),
        *((each, SKOS.inScheme, T.scheme) for each in (T.lake, T.shore, T.water)),
    }


def test_a_new_concept_has_its_parents_scheme_and_its_provenance(ingested):
    store = ingested("tree.ttl", (FILES / "two-schemes.ttl").read_text())
    row = {"id": "7", "term": "kayak", "definition": "A narrow boat.", "parent": "boat"}
    store.accept([row | {"source": "https://example.org/boats", "creator": "the editors"}])
    graph = rdflib.Graph().parse(exported(store, "skos"))
    kayak = graph.value(None, SKOS.prefLabel, Literal("kayak", "en"))
    said = dict(graph.predicate_objects(kayak))
    assert said.pop(DCTERMS.created).datatype == XSD.dateTime
    assert said == {
        RDF.type: SKOS.Concept,
        SKOS.prefLabel: Literal("kayak", "en"),
        SKOS.definition: Literal("A narrow boat.", "en"),
        SKOS.inScheme: V.s2,
        SKOS.broader: V.b,
        DCTERMS.source: URIRef("https://example.org/boats"),
        DCTERMS.creator: Literal("the editors"),
    }


def test_a_number_is_a_notation_of_the_files_datatype(ingested):
    store = ingested("tree.ttl", (FILES / "skos-variants.ttl").read_text())
    store.accept([{"id": "3", "term": "teal", "parent": "colour"}])
    graph = rdflib.Graph().parse(exported(store, "skos"))
    teal = graph.value(None, SKOS.prefLabel, Literal("teal", "en-GB"))
    assert graph.value(teal, SKOS.notation) == Literal("3", datatype=V.code)


def test_an_ontology_loses_the_axioms_on_what_is_removed(ingested):
    store = ingested("tree.owl", ONTOLOGY)
    store.edit("forest", obsolete=True, same_as="land")
    names = [path.name for path in store.export(store.path.parent / "all")]
    assert "taxonomy.owl" in names
    path = exported(store, "owl")
    expected = re.sub(r" +<owl:Axiom>\n.*HAB_004(.*\n){5}", "", ONTOLOGY).replace(
        """<rdfs:subClassOf rdf:resource="&obo;HAB_001"/>
        <rdfs:label>forest</rdfs:label>""",
        f"""<rdfs:label>obsolete forest</rdfs:label>
        <owl:deprecated rdf:datatype="{XSD.boolean}">true</owl:deprecated>
        <obo:IAO_0100001 rdf:resource="&obo;HAB_001"/>""",
    )
    assert path.read_text("utf-8") == expected
    assert rows(reingested(path), CONTENTS) == rows(store, CONTENTS)


def test_a_definitions_source_goes_where_the_ontology_keeps_them(ingested):
    store = ingested("tree.owl", ONTOLOGY)
    store.accept([{"term": "fen", "definition": "Peat.", "parent": "wetland", "source": "ISBN:2"}])
    graph = rdflib.Graph().parse(exported(store, "owl"), format="xml")
    axiom = graph.value(None, OWL.annotatedSource, HAB["007"])
    assert graph.value(axiom, OWL.annotatedTarget) == Literal("Peat.")
    assert graph.value(axiom, OBO_IN_OWL.hasDbXref) == Literal("ISBN:2")
    assert (HAB["007"], graph.value(axiom, OWL.annotatedProperty), Literal("Peat.")) in graph


def test_a_genus_is_replaced_by_a_merge_but_not_by_a_move(ingested, caplog):
    store = ingested("tree.owl", ONTOLOGY)
    genus = OWL.equivalentClass / OWL.intersectionOf / RDF.first
    store.edit("wetland", same_as="forest")
    graph = rdflib.Graph().parse(exported(store, "owl"), format="xml")
    assert list(graph.objects(HAB["003"], genus)) == [HAB["004"]]
    store.undo()
    store.edit("swamp", parents="forest")
    graph = rdflib.Graph().parse(exported(store, "owl"), format="xml")
    assert (None, OWL.equivalentClass, None) not in graph
    assert (HAB["003"], RDFS.subClassOf, HAB["004"]) in graph
    assert list(graph.objects(HAB["003"], RDFS.subClassOf / OWL.someValuesFrom)) == [HAB["004"]]
    assert f"as superclasses: swamp [{HAB['003']}]" in caplog.text


@pytest.mark.parametrize("format", ["skos", "owl"])
def test_another_format_keeps_scopes_and_obsolete_concepts(ingested, format):
    store = ingested("tree.obo", OBO.replace("true", "true\nreplaced_by: HAB:003"))
    path = exported(store, format)
    graph = rdflib.Graph().parse(path, format="xml" if format == "owl" else "turtle")
    exact = SKOS.altLabel | OBO_IN_OWL.hasExactSynonym
    assert list(graph.objects(HAB["003"], exact)) == [Literal("wet forest", "en")]
    assert graph.value(HAB["003"], OBO_IN_OWL.hasBroadSynonym) == Literal("wetland", "en")
    assert graph.value(HAB["004"], OWL.deprecated) == Literal(True)
    again = {str(row).replace(HAB, "HAB:") for row in rows(reingested(path), CONTENTS)}
    # An alt_id has no label, and in OWL then goes by its name.
    assert {
        row for row in again ^ set(map(str, rows(store, CONTENTS))) if "020" not in row
    } == set()


def test_relative_uris_stay_relative(ingested):
    original = f'@prefix skos: <{SKOS}> .\n<#a> a skos:Concept ; skos:prefLabel "land" .\n'
    store = ingested("tree.ttl", original)
    store.accept([{"term": "bog", "parent": "land"}])
    assert "<#bog> a skos:Concept ;" in (text := exported(store, "skos").read_text())
    assert text.startswith(original)
    assert "file:" not in text


def test_a_wrong_edit_of_the_text_is_noticed(ingested, caplog, monkeypatch):
    monkeypatch.setitem(write.EDITORS, "turtle", lambda text, patch: text)
    store = ingested("tree.ttl", THESAURUS)
    store.edit("bog", label="quagmire")
    after = rdflib.Graph().parse(exported(store, "skos"))
    assert "written anew" in caplog.text
    assert len(after) == len(rdflib.Graph().parse(data=THESAURUS))
    assert after.value(T.bog, SKOS.prefLabel) == Literal("quagmire", "en-GB")
