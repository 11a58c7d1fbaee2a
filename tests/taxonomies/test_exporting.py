"""SKOS and OBO exports, as other libraries read them."""

import difflib

import obonet
import pytest
import rdflib
from helpers import rows
from rdflib import SKOS, Literal, URIRef
from rdflib.compare import graph_diff, to_isomorphic
from small_taxonomies import LINKS, OBO, PREFIXES, TURTLE, upward_links

from lexstore import Store

HOSTILE = 'a <b> & "c" \\n {d="e"} ! f'
NEW = [
    {"term": "fen", "definition": HOSTILE, "parent": "wetland"},
    {"term": "woods", "same_as": "forest"},
]
H = rdflib.Namespace("http://example.org/h#")
XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")


def exported(store, format):
    [path] = store.export(store.path.parent / "out", only=format)
    return path


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_obo_file_only_gains_lines(ingested, newline):
    original = OBO.replace("\n", newline).encode()
    store = ingested("tree.obo", original)
    assert exported(store, "obo").read_bytes() == original
    store.accept(NEW)
    path, id = exported(store, "obo"), store.synset("fen").synset_id
    before, after = (data.decode().split(newline) for data in (original, path.read_bytes()))
    after = [line for line in after if not line.startswith("creation_date: ")]
    assert sorted(line for line in difflib.ndiff(before, after) if line[0] in "+-") == sorted([
        '+ synonym: "woods" EXACT []',
        "+ ",
        "+ [Term]",
        f"+ id: {id}",
        "+ name: fen",
        "+ namespace: places",
        r'+ def: "a <b> & \"c\" \\n {d=\"e\"} ! f" []',
        "+ is_a: HAB:001 ! wetland",
    ])  # fmt: skip
    graph = obonet.read_obo(path)
    assert graph.has_edge(id, "HAB:001", "is_a")
    assert graph.nodes["HAB:002"]["synonym"] == ['"woods" EXACT []']


@pytest.mark.parametrize(
    ("suffix", "syntax"), [(".ttl", "turtle"), (".rdf", "xml"), (".jsonld", "json-ld")]
)
@pytest.mark.slow
def test_a_skos_file_only_gains_statements(ingested, suffix, syntax):
    original = rdflib.Graph().parse(data=TURTLE)
    store = ingested(f"tree{suffix}", original.serialize(format=syntax))
    store.accept(NEW)
    path = exported(store, "skos")
    assert path.name == f"taxonomy{suffix}"
    _, lost, gained = graph_diff(to_isomorphic(original), to_isomorphic(rdflib.Graph().parse(path)))
    assert not lost
    fen = gained.value(None, SKOS.prefLabel, Literal("fen", "en"))
    assert fen.startswith(str(H))
    assert set(gained) >= {
        (fen, rdflib.RDF.type, SKOS.Concept),
        (fen, SKOS.definition, Literal(HOSTILE, "en")),
        (fen, SKOS.inScheme, H.scheme),
        (fen, SKOS.broader, H.Wetland),
        (H.Wetland, SKOS.narrower, fen),
        (H.Forest, SKOS.altLabel, Literal("woods", "en")),
    }
    label = gained.value(H.Forest, XL.altLabel)
    assert gained.value(label, XL.literalForm) == Literal("woods", "en")


def test_all_that_was_accepted_goes_out(ingested):
    store = ingested("tree.obo", OBO)
    carr = {"id": "HAB:900", "term": "carr", "parent": "wetland; forest", "synonyms": "fen wood"}
    carr |= {"example": "an alder carr", "domain": "ecology"}
    pantanal = {"id": "HAB:901", "term": "Pantanal", "parent": "wetland", "relation": "instance"}
    store.accept([carr, pantanal])
    ontology = obonet.read_obo(exported(store, "obo"))
    assert set(ontology.successors("HAB:900")) == {"HAB:001", "HAB:002"}
    assert ontology.nodes["HAB:900"]["property_value"] == [
        'IAO:0000112 "an alder carr" xsd:string',
        'http://purl.org/dc/terms/subject "ecology" xsd:string',
    ]
    instances = {each["name"]: each["instance_of"] for each in ontology.graph["instances"]}
    assert instances == {"Everglades": "HAB:003", "Pantanal": "HAB:001"}
    graph = rdflib.Graph().parse(exported(store, "skos"))
    assert set(graph.predicate_objects(URIRef("http://purl.obolibrary.org/obo/HAB_900"))) >= {
        (SKOS.altLabel, Literal("fen wood", "en")),
        (SKOS.example, Literal("an alder carr", "en")),
        (rdflib.DCTERMS.subject, Literal("ecology", "en")),
    }


def test_turtle_keeps_its_text_and_its_lack_of_language_tags(ingested):
    original = f'{PREFIXES}# Kept.\n:a a skos:Concept ; skos:prefLabel "forest" . # No line end.'
    store = ingested("tree.ttl", original)
    store.accept(NEW[1:])
    path = exported(store, "skos")
    assert path.read_text().replace(' skos:altLabel "woods" ;', "") == original
    assert set(rdflib.Graph().parse(path)) - set(rdflib.Graph().parse(data=original)) == {
        (H.a, SKOS.altLabel, Literal("woods"))
    }


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [("a.obo", OBO, "skos"), ("a.ttl", TURTLE, "obo")],
    ids=["obo to skos", "skos to obo"],
)
@pytest.mark.slow
def test_a_tree_survives_the_other_format(ingested, tmp_path, name, content, format):
    store = ingested(name, content)
    store.accept([{"term": HOSTILE, "definition": HOSTILE, "parent": "wetland"}])
    again = Store(tmp_path / "again.duckdb")
    again.ingest_taxonomy(exported(store, format))
    assert upward_links(again) == LINKS | {(HOSTILE, "hypernym", "wetland")}
    assert again.synset(HOSTILE).definition == HOSTILE
    assert again.synset("Swamp").lemmas == ("Swamp", "wet forest", "wetland")


def test_names_that_serve_as_ids_become_valid_ones(ingested):
    store = ingested("tree.csv", "term,parent\nFood & drink,\ntea: green,Food & drink\n")
    graph = rdflib.Graph().parse(exported(store, "skos"))
    child, parent = "lexstore:tea%3A%20green", "lexstore:Food%20%26%20drink"
    assert (URIRef(f"urn:{child}"), SKOS.broader, URIRef(f"urn:{parent}")) in graph
    assert list(obonet.read_obo(exported(store, "obo")).edges) == [(child, parent, "is_a")]


def test_a_wordnet_goes_out_in_both_formats(mini):
    query = "select source_id, target_id from relations where relation = 'hypernym'"
    links = {(f"lexstore:{child}", f"lexstore:{parent}") for child, parent in rows(mini, query)}
    assert set(obonet.read_obo(exported(mini, "obo")).edges()) == links
    graph = rdflib.Graph().parse(exported(mini, "skos"))
    assert {(a[4:], b[4:]) for a, b in graph.subject_objects(SKOS.broader)} >= links
    dog = mini.synset("dog.n.01")
    uri = URIRef(f"urn:lexstore:{dog.synset_id}")
    assert graph.value(uri, SKOS.definition) == Literal(dog.definition, "en")


def test_a_plain_export_includes_the_taxonomys_own_format(ingested, tmp_path):
    names = {path.name for path in ingested("tree.obo", OBO).export(tmp_path / "out")}
    assert names >= {"taxonomy.obo", "wordnet.xml", "synsets.parquet"}
