"""Reading OWL and RDFS, and the ids of new classes."""

import json

import pytest

from lexstore import LexstoreError
from lexstore.ingest.taxonomies import published

PREFIXES = """@prefix : <http://example.org/o#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
@prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix schema: <https://schema.org/> .
"""
CLASSES = ":a a owl:Class . :b a owl:Class . :c a owl:Class . "
EX = "http://example.org/o#"


def read(statements):
    return published.parse("tree.ttl", (PREFIXES + statements).encode())


def outline(tree):
    """Each label, with < before each superclass and : before each class of an individual."""
    return ", ".join(
        concept.label
        + "".join(
            f" {':' if parent.is_instance else '<'} {tree.concepts[parent.id].label}"
            for parent in concept.parents
        )
        for _, concept in sorted(tree.concepts.items())
    )


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        (":b rdfs:subClassOf :a, :b, owl:Thing, [ owl:someValuesFrom :c ] .", "a, b < a, c"),
        (":b owl:equivalentClass [ owl:intersectionOf (:a [ owl:hasValue :c ]) ] .", "a, b < a, c"),
        (":b owl:equivalentClass :a, [ owl:unionOf (:a :c) ] .", "a, b, c"),
        (
            ":c rdfs:subClassOf :b ; owl:equivalentClass [ owl:intersectionOf (:a []) ] ."
            ":b rdfs:subClassOf :a .",
            "a, b < a, c < b",
        ),
        (":x a :a . :y a owl:NamedIndividual, :b . :z a :other .", "a, b, c, x : a, y : b"),
        (":b a :b, :c ; rdfs:subClassOf :a . :c a :a .", "a, b < a, c : a"),
        (":p a owl:ObjectProperty ; rdfs:label 'p' ; rdfs:subPropertyOf :q .", "a, b, c"),
        (":b skos:broader :c ; rdfs:subClassOf :a .", "a, b < a, c"),
        (":b a skos:Concept ; skos:broader :c ; rdfs:subClassOf :a .", "a, b < a < c, c"),
        (
            ":x a skos:Concept . :y skos:broader :x . :b rdfs:subClassOf :a .",
            "a, b < a, c, x, y < x",
        ),
        (
            ":AmpStory a rdfs:Class . :HTMLPage_part a owl:Class .",
            "Amp Story, HTML Page part, a, b, c",
        ),
        (":AmpStory a rdfs:Class ; rdfs:label 'AmpStory' .", "Amp Story, a, b, c"),
        (
            ":GenBank a owl:Class ; rdfs:label 'GenBank' . :aB a owl:Class ; rdfs:label 'a b' .",
            "GenBank, a, a b, b, c",
        ),
    ],
)
def test_concepts_and_parents(statements, expected):
    tree = read(CLASSES + statements)
    assert (tree.format, outline(tree)) == ("owl-turtle", expected)


def test_the_classes_that_describe_a_thesaurus_are_no_concepts(caplog):
    tree = read(""":Topic a owl:Class ; rdfs:subClassOf skos:Concept . :Editor a owl:Class .
        :x a :Topic ; skos:prefLabel "x" . :y skos:broader :x ; skos:prefLabel "y" .""")
    assert (tree.format, outline(tree)) == ("turtle", "x, y < x")
    tree.checked_concepts()
    assert "leaves out classes, as the file is mainly a SKOS thesaurus (1 in all)" in caplog.text


@pytest.mark.parametrize(
    "statements",
    [
        ':a owl:deprecated true ; rdfs:label "obsolete a" ; obo:IAO_0100001 "X:1" .',
        ":a rdfs:subClassOf owl:DeprecatedClass ; oio:replacedBy obo:X_1 .",
        ":a rdfs:subClassOf oio:ObsoleteClass ; obo:IAO_0100001 obo:X_1 .",
        ":a schema:supersededBy obo:X_1 .",
    ],
)
def test_ways_of_deprecating(statements):
    tree = read(f"{CLASSES} oio:ObsoleteClass a owl:Class . obo:X_1 a owl:Class . {statements}")
    assert outline(tree) == "b, c, X_1"
    [old] = tree.obsolete.values()
    assert (old.label, old.replaced_by) == ("a", ["http://purl.obolibrary.org/obo/X_1"])


@pytest.mark.parametrize(
    ("statements", "definition", "synonyms"),
    [
        (':a rdfs:comment "d" ; skos:altLabel "s" .', "d", {"s": "exact"}),
        (':a rdfs:comment "c" ; :definition "d" ; :synonym "s" .', "d", {"s": "exact"}),
        (':a obo:IAO_0000115 "d" ; oio:hasNarrowSynonym "s" .', "d", {"s": "narrow"}),
        (':a rdfs:comment "a remark" . :b obo:IAO_0000115 "d" .', "", {}),
        (':p rdfs:subPropertyOf skos:altLabel . :a :p "s" .', "", {"s": "exact"}),
        (
            'oio:hasBroadSynonym rdfs:subPropertyOf skos:altLabel . :a oio:hasBroadSynonym "s" .',
            "",
            {"s": "broad"},
        ),
    ],
)
def test_texts(statements, definition, synonyms):
    concept = read(CLASSES + statements).concepts[f"{EX}a"]
    assert concept.definition == definition
    assert {s: concept.synonym_scopes.get(s, "exact") for s in concept.synonyms} == synonyms


@pytest.mark.parametrize(
    ("content", "syntax"),
    [
        ("# Note\nPrefix(:=<http://a.org/>)\nOntology(<http://a.org/>)", "functional syntax"),
        ("Prefix: : <http://a.org/>\nOntology: <http://a.org/>\nClass: A", "Manchester syntax"),
        ('<?xml version="1.0"?><Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML"),
    ],
)
def test_other_syntaxes_are_named(content, syntax):
    with pytest.raises(LexstoreError, match=f"a.owl is in .*{syntax}.* robot convert"):
        published.parse("a.owl", content.encode())


IMPORTS = " ".join(f'obo:CHEBI_{n} a owl:Class ; rdfs:label "c{n}" .' for n in range(1, 6))


@pytest.mark.parametrize(
    ("own", "row", "expected"),
    [
        ("obo:envo.owl a owl:Ontology . obo:ENVO_0007 a owl:Class .", {}, "obo/ENVO_0008"),
        (
            "obo:envo.owl a owl:Ontology . obo:ENVO_0007 a owl:Class .",
            {"id": "ENVO:0050"},
            "obo/ENVO_0050",
        ),
        ("<http://example.org/o> a owl:Ontology . :SeaWater a owl:Class .", {}, "/o#SaltWater"),
        (
            "<http://example.org/files/x.owl> a owl:Ontology . :X_01 a owl:Class ."
            ":X_02 a owl:ObjectProperty .",
            {},
            "/o#X_03",
        ),
    ],
)
def test_a_new_class_is_in_the_ontologys_own_namespace(ingested, own, row, expected):
    store = ingested("tree.ttl", PREFIXES + IMPORTS + own)
    store.accept([{"term": "salt water", "parent": "c1"} | row])
    assert store.synset("salt water").synset_id.endswith(expected)


def test_a_class_can_be_named_as_the_file_writes_it(ingested):
    store = ingested("tree.ttl", f"{PREFIXES} :AmpStory a rdfs:Class ; rdfs:label 'AmpStory' .")
    store.accept([{"term": "Web Story", "parent": "AmpStory"}])
    assert [sense.name for sense in store.lookup("AmpStory")] == ["Amp Story"]
    [path] = store.export(store.path.parent / "out", only="owl")
    assert 'rdfs:label "WebStory"' in path.read_text()


def test_equivalent_named_classes_are_counted(caplog):
    read(CLASSES + ":b owl:equivalentClass :a, [ owl:unionOf (:a :c) ] .").checked_concepts()
    assert "each of which keeps its own parents (1 in all)" in caplog.text


def test_an_export_names_a_merged_class_that_a_restriction_still_has(ingested, caplog):
    restriction = ":a rdfs:subClassOf [ owl:someValuesFrom :b ] . :d rdfs:subClassOf :a ."
    store = ingested("restricted.ttl", PREFIXES + CLASSES + restriction)
    store.edit("b", same_as="c")
    store.edit("d", same_as="c")
    store.export(store.path.parent / "out", only="owl")
    assert f"made obsolete: b [{EX}b]. Correct them" in caplog.text


def test_json_ld_comes_back_with_one_indented_node_for_each_class(ingested):
    nodes = [{"@id": EX + name, "@type": "http://www.w3.org/2002/07/owl#Class"} for name in "ab"]
    store = ingested("two.jsonld", json.dumps(nodes))
    store.edit("a", parents=["b"])
    [path] = store.export(store.path.parent / "out", only="owl")
    written = json.loads(path.read_text())
    assert [(node["@id"], *node["@type"]) for node in written] == [
        (node["@id"], node["@type"]) for node in nodes
    ]
    assert written[0]["http://www.w3.org/2000/01/rdf-schema#subClassOf"] == [{"@id": EX + "b"}]
    assert path.read_text().startswith("[\n  {\n")
