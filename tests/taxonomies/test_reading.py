"""What each format's reader makes of a file, and the faults that it names."""

import gzip
import json
import socket

import pytest
import rdflib
from helpers import rows, saved
from small_taxonomies import LINKS, OBO, PREFIXES, TURTLE, upward_links

from lexstore import LexstoreError, Store
from lexstore.ingest.taxonomies import published, tables


def in_syntax(syntax):
    return rdflib.Graph().parse(data=TURTLE).serialize(format=syntax)


def parents_in(path, content, **columns):
    concepts = tables.read(saved(path / "tree.csv", content), columns).concepts
    return {concept.id: [parent.id for parent in concept.parents] for concept in concepts.values()}


@pytest.mark.parametrize("name", ["tree.obo", "tree.ttl"])
def test_a_tree_fills_the_wordnets_tables(ingested, name):
    store = ingested(name, OBO if name == "tree.obo" else TURTLE)
    assert upward_links(store) == LINKS
    assert rows(store, "select name, pos, definition from synsets order by lower(name)") == [
        ("Everglades", "n", ""),
        ("forest", "n", ""),
        ("Swamp", "n", ""),
        ("wetland", "n", 'Land that is "wet" ! all year.'),
    ]
    assert store.synset("Swamp").lemmas == ("Swamp", "wet forest", "wetland")
    assert [sense.name for sense in store.lookup("wetlands")] == ["wetland", "Swamp"]
    assert rows(store, "select count(*), count(distinct sense_key) from senses") == [(6, 6)]
    assert store.lookup("morass") == []


@pytest.mark.parametrize(
    ("syntax", "format"), [("xml", "rdf-xml"), ("json-ld", "json-ld"), ("nt", "turtle")]
)
def test_rdf_is_recognised_in_each_syntax(syntax, format):
    taxonomy = published.parse("download", in_syntax(syntax).encode())
    assert (taxonomy.format, taxonomy.title) == (format, "Habitats")
    assert {concept.label: len(concept.parents) for concept in taxonomy.concepts.values()} == {
        "wetland": 0, "forest": 0, "Swamp": 2, "Everglades": 1,
    }  # fmt: skip


def test_ids_that_are_taken_are_recorded(ingested):
    store = ingested("tree.obo.gz", gzip.compress(OBO.replace("\n", "\r\n").encode("utf-8-sig")))
    assert rows(store, "select reserved_ids from taxonomy_source") == [(["part_of"],)]
    assert rows(store, "select id, label, replaced_by from obsolete_concepts order by id") == [
        ("HAB:004", "morass", []),
        ("HAB:020", None, ["HAB:002"]),
    ]


def test_a_concept_with_no_english_label_keeps_its_own_language():
    text = f'{PREFIXES}:a a skos:Concept ; skos:prefLabel "Moor"@de ; skos:altLabel "Ried"@de .'
    [concept] = published.parse("tree.ttl", text.encode()).concepts.values()
    assert (concept.label, concept.synonyms) == ("Moor", ["Ried"])


def test_nothing_is_fetched(ingested):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/more"
        with pytest.raises(LexstoreError, match="fetches nothing"):
            ingested("tree.jsonld", json.dumps({"@context": url, "@id": "http://example.org/a"}))
        store = ingested("tree.obo", f"import: {url}\n\n[Term]\nid: A:1\nname: a\nis_a: A:2\n")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert [parent.synset_id for parent in store.hypernyms("a")] == ["A:2"]


@pytest.mark.parametrize(
    "content",
    [
        "term,parent\nland,\nwater,\nshore,land\nshore,water\ndune,Shore\n",
        "Our habitats\n\nName;Broader\nland;-\nwater;\nshore;land | water\ndune;shore\n",
        "path,id\nland > shore > dune,\nland > shore,shore\nwater > shore,shore\n"
        "water > shore > dune,\n",
        "path,id\nland/shore/dune,\nLAND/shore,shore\nwater/shore,shore\nwater/shore/dune,\n",
        "# Habitats\n1 - land\n2 - water\n3 - land > shore\n3 - water > shore\n"
        "4 - water > shore > dune\n",
        "Level 1,Level 2,Level 3,id\nland,,,\nland,shore,,s\nland,shore,dune,\nwater,shore,,s\n"
        "water,shore,dune,\n",
        "Category,Subcategory,Sub-subcategory,id\nland,,,\n,shore,,s\n,,dune,\nwater,shore,,s\n"
        ",,dune,\n",
    ],
)
def test_each_form_of_table_gives_the_same_tree(tmp_path, content):
    concepts = tables.read(saved(tmp_path / "tree.csv", content), {}).concepts
    found = {
        concept.label: sorted({concepts[parent.id].label for parent in concept.parents})
        for concept in concepts.values()
    }
    assert len(concepts) == len(found)
    assert found == {"land": [], "water": [], "shore": ["land", "water"], "dune": ["shore"]}


def test_a_parent_is_an_id_before_it_is_a_name(tmp_path):
    content = "id,name,parent_id\n1,2,0\n2,land,NULL\n3,dune,2\n4,crest,dune\n"
    assert parents_in(tmp_path, content) == {"1": [], "2": [], "3": ["2"], "4": ["3"]}


def test_columns_can_be_chosen(tmp_path):
    content = "Order,Family\nCarnivora,Felidae\n"
    found = parents_in(tmp_path, content, level1="Order", level2="Family")
    assert found == {"Carnivora": [], "Felidae": ["Carnivora"]}


def test_numbered_paths_keep_their_numbers_and_commas(tmp_path):
    content = "1 - Food, Drink\n7 - Food, Drink > Tea\n"
    assert parents_in(tmp_path, content) == {"1": [], "7": ["1"]}


@pytest.mark.parametrize("name", ["Food, Drink", "1,2-diols", "Tea; coffee", 'Pipes, 2" wide'])
def test_a_plain_list_of_paths_keeps_the_punctuation_of_its_names(tmp_path, name):
    found = parents_in(tmp_path, f"Shop > {name}\nShop > {name} > Other\n")
    assert found == {"Shop": [], name: ["Shop"], "Other": [name]}


def test_namesakes_in_a_product_tree_stay_apart(ingested, caplog):
    store = ingested("shop.csv", "path\nMen > Shoes > Brogues\nWomen > Shoes > Pumps\n")
    assert [sense.name for sense in store.lookup("shoes")] == ["Men > Shoes", "Women > Shoes"]
    assert [above.name for above in store.ancestors("Pumps")] == ["Women > Shoes", "Women"]
    assert "line 2: 'Shoes' stands in several places" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "term,parent\na,\nb,c\nc,b\n", "line [34]: this makes a cycle: . under . under"),
        ("a.csv", "term,parent\na,\nb,z\n", "line 3: the parent 'z' is not a term"),
        ("a.csv", "id,term,parent\n1,a,\n2,a,\n3,b,a\n", "line 4: 2 terms are called 'a'.*1, 2"),
        ("a.csv", "id,term,parent\n1,a,\n1,b,\n", "line 3: '1' has another name .* line 2"),
        ("a.csv", "term,definition\na,the first of all letters\n", "needs the columns term and"),
        ("a.csv", "term,parent\n", "has no rows"),
        ("a.csv", "", "a.csv is"),
        ("a.obo", OBO.replace('"wet forest"', '"wet forest'), "line 20: .* double quote"),
        ("a.obo", OBO.replace("id: HAB:003\n", "id: HAB:002\n"), "line 19: .* already called"),
        ("a.ttl", TURTLE.replace('"forest" .', '"forest"'), "line 13: this is not valid Turtle"),
        (
            "a.rdf",
            in_syntax("xml").replace("</rdf:RDF>", ""),
            r"line \d+: this is not valid RDF/XML",
        ),
        ("a.ttl", f"{PREFIXES}:a :b :c .", "holds no SKOS concepts"),
    ],
    ids=lambda value: "" if "\n" in value else value[:20],
)
def test_a_fault_is_named_with_its_line(ingested, tmp_path, name, content, message):
    with pytest.raises(LexstoreError, match=message):
        ingested(name, content)
    assert not (tmp_path / f"{name}.duckdb").exists()


def test_a_parent_in_another_vocabulary_is_kept_and_an_obsolete_one_is_not(ingested, caplog):
    store = ingested("tree.obo", OBO.replace("alt_id: HAB:020", "is_a: BFO:0000040\nis_a: HAB:004"))
    assert upward_links(store) == LINKS | {("forest", "hypernym", "BFO:0000040")}
    assert "line 16: the parent HAB:004 is obsolete" in caplog.text
    assert "line 15: the parent BFO:0000040" in caplog.text


def test_a_thesaurus_is_the_same_as_skos_and_as_levels(data, tmp_path):
    trees = []
    for name in ("UAT.rdf", "UAT.csv"):
        store = Store(tmp_path / f"{name}.duckdb")
        store.ingest_taxonomy(data / "taxonomy" / name)
        trees.append(upward_links(store))
    graph = rdflib.Graph().parse(data / "taxonomy" / "UAT.rdf")
    assert len(trees[0]) == len(list(graph.subject_objects(rdflib.SKOS.broader)))
    assert trees[0] == trees[1]


def test_obo_gives_scopes_namespaces_and_obsolete_terms():
    text = OBO.replace("is_obsolete: true", "is_obsolete: true\nreplaced_by: HAB:003")
    text = text.replace('"wetland" BROAD []', '"wetland" BROAD []\nsynonym: "fen" []')
    tree = published.parse("tree.obo", text.encode())
    assert tree.concepts["HAB:003"].synonym_scopes == {"wetland": "broad", "fen": "related"}
    assert [tree.concepts[id].scheme for id in ("HAB:001", "HAB:002")] == ["places", ""]
    assert {id: (old.label, old.replaced_by) for id, old in tree.obsolete.items()} == {
        "HAB:004": ("morass", ["HAB:003"]),
        "HAB:020": ("", ["HAB:002"]),
    }
    assert set(tree.other_ids) == {"part_of"}


@pytest.mark.parametrize(
    "statement",
    [
        ":Morass <http://purl.org/dc/terms/isReplacedBy> :Swamp",
        ":Swamp <http://purl.org/dc/terms/replaces> :Morass",
        ":Morass <http://purl.obolibrary.org/obo/IAO_0100001> :Swamp",
    ],
)
def test_skos_gives_hidden_labels_schemes_and_obsolete_concepts(statement):
    text = f'{TURTLE}{statement} . :Swamp skos:hiddenLabel "swomp"@en .'
    tree, base = published.parse("tree.ttl", text.encode()), "http://example.org/h#"
    assert tree.concepts[f"{base}Swamp"].synonym_scopes == {"swomp": "hidden"}
    assert tree.concepts[f"{base}Wetland"].scheme == f"{base}scheme"
    [old] = tree.obsolete.values()
    assert (old.label, old.replaced_by) == ("morass", [f"{base}Swamp"])


def test_a_table_gives_obsolete_rows_and_says_whether_it_has_ids(tmp_path):
    content = "id,term,parent,obsolete,replaced by\nA:1,data,,FALSE,\nA:2,datum,A:1,TRUE,A:1\n"
    tree = tables.read(saved(tmp_path / "ids.csv", content), {})
    assert (list(tree.concepts), tree.has_own_ids) == (["A:1"], True)
    assert (tree.obsolete["A:2"].label, tree.obsolete["A:2"].replaced_by) == ("datum", ["A:1"])
    assert not tables.read(saved(tmp_path / "paths.csv", "a > b\n"), {}).has_own_ids
