"""An OBO file with the store's changes: which lines change, and that it reads back as the store."""

import difflib
import re

import fastobo
import pytest
from edited_trees import edit_at_random, exported, in_file, in_store
from small_taxonomies import CELLS, OBO, TURTLE

from lexstore import Store

SCOPES = ("exact", "narrow", "broad", "related")


@pytest.fixture
def cells(ingested):
    return ingested("cells.obo", CELLS)


def diff(store, original=CELLS):
    """The changed lines, once the export has proved valid and equal to the store."""
    path = exported(store, "obo")
    fastobo.load(str(path))
    assert in_file(path) == in_store(store)
    text = re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", "NOW", path.read_text("utf-8"))
    lines = difflib.unified_diff(original.split("\n"), text.split("\n"), n=0)
    return [line for line in list(lines)[2:] if line[0] in "+-"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_every_other_byte_stays(ingested, encoding):
    text = CELLS.replace("name: lens\n", "name: lens\n! Café\n").replace("\n", "\r\n", 30).rstrip()
    store = ingested("cells.obo", text.encode(encoding))
    assert exported(store, "obo").read_bytes() == text.encode(encoding)
    store.edit("lens", label="crystalline lens")
    expected = text.replace("name: lens", "name: crystalline lens")
    assert exported(store, "obo").read_bytes() == expected.encode(encoding)


def test_a_move_replaces_the_line_that_gave_the_parent(cells):
    cells.edit("neuron", parents="organ")
    cells.edit("eye", parents=["cell", "neuron"])
    assert diff(cells) == [
        "-is_a: T:91 ! cell",
        "+is_a: T:07 ! organ",
        "-is_a: T:08",
        "+is_a: T:01 ! cell",
        "+is_a: T:02 ! neuron",
    ]


def test_a_move_away_from_the_genus_ends_the_logical_definition(cells, caplog):
    cells.edit("rod", parents="organ")
    assert diff(cells) == [
        "-intersection_of: T:02 ! neuron",
        "-intersection_of: part_of T:03 ! eye",
        "+is_a: T:07 ! organ",
        "+relationship: part_of T:03 ! eye",
    ]
    assert "T:05 loses an axiom" in caplog.text


def test_a_move_further_down_keeps_the_logical_definition(cells):
    cells.edit("lens", parents="neuron")
    cells.edit("rod", parents="lens")
    assert diff(cells) == ["+is_a: T:06 ! lens", "-is_a: T:07 ! organ", "+is_a: T:02 ! neuron"]
    cells.edit("rod", parents=["lens", "neuron"])
    assert diff(cells)[:2] == ["+is_a: T:06 ! lens", "+is_a: T:02 ! neuron"]


def test_a_new_label_reaches_the_comments(cells):
    cells.edit("eye", label="camera eye")
    cells.edit("rod", label="rod {!}")
    assert diff(cells) == [
        "-name: eye",
        "+name: camera eye",
        '-name: rod {source="x"} ! as in the retina',
        r'+name: rod \{\!\} {source="x"} ! as in the retina',
        "-intersection_of: part_of T:03 ! eye",
        "+intersection_of: part_of T:03 ! camera eye",
        '-relationship: part_of T:03 {source="y"} ! part of eye',
        '+relationship: part_of T:03 {source="y"} ! part of camera eye',
    ]


@pytest.mark.parametrize(
    ("definition", "source", "line"),
    [
        ('It "fires".', None, r'"It \"fires\"." [PMID:1, T:curator]'),
        ("It fires.", "PMID:3; https://x.org/a,b", r'"It fires." [PMID:3, https://x.org/a\,b]'),
        (None, "PMID:3", '"A cell that signals." [PMID:1, T:curator, PMID:3]'),
        ("It fires.", "Gray's Anatomy", '"It fires." [] {source="Gray\'s Anatomy"}'),
    ],
)
def test_a_definition_and_its_source(cells, definition, source, line):
    cells.accept([{"existing": "neuron", "definition": definition, "source": source}], all=True)
    assert diff(cells)[1:] == [f"+def: {line}"]


def test_synonyms_and_examples(cells):
    row = {"existing": "neuron", "narrow_synonyms": "nerve cell; axon", "example": "a neuron fires"}
    cells.accept([row | {"term": "neurone"}], all=True)
    assert set(diff(cells)) >= {
        '+synonym: "nerve cell" NARROW [PMID:2]',
        '+synonym: "axon" NARROW []',
        '-synonym: "neurone" RELATED []',
        '+property_value: IAO:0000112 "a neuron fires" xsd:string',
    }


def test_a_merge_points_other_terms_to_the_heir(cells):
    cells.edit("eye", same_as="organ")
    assert diff(cells) == [
        "-name: eye",
        "-is_a: T:08",
        "+name: obsolete eye",
        "+is_obsolete: true",
        "+replaced_by: T:07",
        "-intersection_of: part_of T:03 ! eye",
        "+intersection_of: part_of T:07 ! organ",
        '-relationship: part_of T:03 {source="y"} ! part of eye',
        '+relationship: part_of T:07 {source="y"} ! organ',
        '+synonym: "eye" EXACT []',
    ]


def test_no_axiom_names_an_obsolete_term(cells):
    cells.edit("eye", obsolete=True)
    assert diff(cells)[4:] == [
        "-intersection_of: T:02 ! neuron",
        "-intersection_of: part_of T:03 ! eye",
        "+is_a: T:02 ! neuron",
        '-relationship: part_of T:03 {source="y"} ! part of eye',
    ]


def test_a_new_stanza_is_as_a_curator_would_write_it(cells):
    row = {"id": "T:04", "term": "glia", "definition": "A helper cell.", "parent": "cell"}
    row |= {"source": "PMID:4", "creator": "ab", "broad_synonyms": "brain cell"}
    cells.accept([row, {"id": "7", "term": "astrocyte", "parent": "glia"}])
    assert not [line for line in diff(cells) if line[0] == "-" or "notation" in line]
    stanzas = exported(cells, "obo").read_text().split("\n\n")
    assert stanzas[4].rpartition(" ")[0].split("\n") == [
        "[Term]",
        "id: T:04",
        "name: glia",
        "namespace: anatomy",
        'def: "A helper cell." [PMID:4]',
        'synonym: "brain cell" BROAD []',
        "is_a: T:01 ! cell",
        "created_by: ab",
        "creation_date:",
    ]
    assert "name: astrocyte\nnamespace: anatomy\n" in stanzas[-2]


def test_a_file_in_no_order_gains_stanzas_after_its_last_term(ingested):
    original = CELLS.replace("T:01", "T:50").replace("T:06", "T:00")
    store = ingested("cells.obo", original)
    store.accept([{"id": "T:04", "term": "glia", "parent": "cell"}])
    assert "id: T:04" in exported(store, "obo").read_text().split("\n\n")[-2]


def test_a_number_is_a_notation_in_a_file_that_has_such(ingested):
    clause = 'property_value: http://www.w3.org/2004/02/skos/core#notation "{}" xsd:string'
    original = CELLS.replace("alt_id: T:91", f"alt_id: T:91\n{clause.format(12)}")
    store = ingested("cells.obo", original)
    store.accept([{"id": "7", "term": "glia", "parent": "cell"}])
    assert f"+{clause.format(7)}" in diff(store, original)


def test_a_term_becomes_an_instance(cells):
    cells.accept([{"existing": "eye", "parent": "cell", "relation": "instance"}])
    assert diff(cells) == ["-[Term]", "+[Instance]", "-is_a: T:08", "+instance_of: T:01 ! cell"]
    cells.accept([{"existing": "lens", "parent": "cell", "relation": "instance"}])
    assert {"+[Instance]", "+id: T:06", "-is_a: T:07 ! organ"} < set(diff(cells))


def test_an_edit_in_sql_reaches_the_file(cells):
    cells.sql("update synsets set definition = 'It sees.' where id = 'T:03'", write=True)
    assert diff(cells) == ['+def: "It sees." []']


def test_another_format_keeps_scopes_and_obsolete_concepts(ingested):
    store = ingested("tree.ttl", TURTLE)
    store.accept([{"existing": "forest", "narrow_synonyms": "copse"}], all=True)
    store.edit("Everglades", same_as="Swamp")
    path = exported(store, "obo")
    fastobo.load(str(path))
    assert in_file(path) == in_store(store)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("original", [CELLS, OBO], ids=["cells", "habitats"])
def test_after_any_edits_the_file_reads_back_as_the_store(ingested, original, seed):
    store = ingested("tree.obo", original)
    edit_at_random(store, seed, 8, lambda number, _: f"N:{number}", SCOPES, has_instances=True)
    path = exported(store, "obo")
    assert in_file(path) == in_store(store)
    if original is CELLS:
        fastobo.load(str(path))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["taxonomy/envo.obo", "trees/nbo.obo.gz"])
def test_a_published_ontology_reads_back_as_the_store(data, tmp_path, name):
    store = Store(tmp_path / "store.duckdb")
    store.ingest_taxonomy(data / name)
    edit_at_random(store, 1, 100, lambda number, _: f"N:{number}", SCOPES)
    assert in_file(exported(store, "obo")) == in_store(store)
