"""The rest of lexstore on a taxonomy, under the user's own labels and ids."""

from pathlib import Path

import pytest
from helpers import rows

from lexstore import LexstoreError, Store

EXAMPLES = Path(__file__).parents[2] / "examples"
TREE = """id,term,parent,synonyms
ROOT,habitat,,
http://example.org/Wet#Land,wetland,ROOT,
1.2,bog,wetland,mire
HAB:7,fen,wetland,bog
B 12,bank,wetland,
b-13,bank,ROOT,
"""
IDS = ["ROOT", "http://example.org/Wet#Land", "1.2", "HAB:7", "B 12", "b-13"]


@pytest.fixture
def tree(ingested):
    return ingested("tree.csv", TREE)


def test_ids_of_any_shape_are_found(tree):
    # The later rounds are answered from memory.
    for _ in range(4):
        assert [tree.lookup(id)[0].synset_id for id in IDS] == IDS
        assert [tree.synset(id).synset_id for id in IDS] == IDS
    assert tree.lookup_batch(IDS)["synset_id"].to_pylist() == IDS
    assert tree.synset("hab:7").name == "fen"
    assert tree.synset("<http://example.org/Wet#Land>").name == "wetland"


def test_a_label_names_its_concept_even_if_it_is_a_synonym_of_another(tree):
    assert [sense.name for sense in tree.lookup("bog")] == ["bog", "fen"]
    assert tree.lookup_batch(["bog"])["name"].to_pylist() == ["bog", "fen"]
    assert tree.synset("bog").synset_id == "1.2"
    assert tree.similarity("bog", "fen", "path").score == pytest.approx(1 / 3)
    assert rows(
        tree, "select word_similarity('bog', 'fen', 'path'), path_similarity('1.2', 'fen')"
    ) == [pytest.approx((1 / 3, 1 / 3))]


def test_an_id_names_its_concept_even_if_it_is_the_label_of_another(ingested):
    store = ingested("sizes.csv", "id,term,parent\n1,size,\n2,small,1\n3,2,1\n4,4,1\n")
    # The later rounds are answered from memory.
    for _ in range(20):
        assert [store.synset(id).name for id in "234"] == ["small", "2", "4"]
        assert store.similarity("2", "small", "path").score == 1


def test_a_label_in_the_plural_is_found_in_the_singular(ingested):
    store = ingested("sky.csv", "path\nGalaxies > Dwarf galaxies\n")
    assert [sense.name for sense in store.lookup("dwarf galaxy")] == ["Dwarf galaxies"]
    assert store.lookup_batch(["galaxy"])["name"].to_pylist() == ["Galaxies"]


def test_a_shared_label_is_told_apart_by_the_id(tree):
    with pytest.raises(LexstoreError, match=r"bank \[B 12\], bank \[b-13\]"):
        tree.synset("bank")
    assert [above.name for above in tree.ancestors("bank [B 12]")] == ["wetland", "habitat"]


def test_ingesting_again_keeps_what_was_accepted(tree, tmp_path):
    tree.accept([{"term": "raised bog", "definition": "a domed bog", "parent": "bog"}])
    tree.ingest_taxonomy(tmp_path / "tree.csv")
    assert [above.name for above in tree.hypernyms("raised bog")] == ["bog"]
    tree.undo()
    assert tree.lookup("raised bog") == []


@pytest.mark.slow
def test_people_read_labels_from_placing_to_the_report(tmp_path, run):
    store = Store(tmp_path / "habitats.duckdb")
    run(store, "ingest", "taxonomy", EXAMPLES / "habitats.ttl")
    placed = store.place_batch(EXAMPLES / "new-habitats.csv")
    assert placed["synset"].to_pylist() == ["marsh", "bog", "grassland"]
    shown = run(store, "accept", "--run", 1, "--all").stdout
    shown += run(store, "lookup", "salt marsh").stdout
    assert "marsh → wetland → habitat" in shown
    store.report(tmp_path / "report.html")
    assert ".n.0" not in shown + str(placed.to_pylist()) + (tmp_path / "report.html").read_text()


def test_known_parents_are_scored_without_operations(tree):
    senses = [
        {"term": "raised bog", "definition": "bog with a dome", "gold_parents": "1.2; fen"},
        {"term": "rich fen", "definition": "fen with lime", "gold_parents": "wetland"},
    ]
    [score] = tree.evaluate_placements(senses, systems=["first-word"])
    # Fen and wetland meet at wetland, of depth 2, one link from fen: 2 * 2 / (1 + 2 * 2).
    assert (score.exact, score.wu_palmer) == (0.5, pytest.approx((1 + 0.8) / 2))


def test_a_known_parent_may_be_any_word_that_has_one_sense(tree):
    senses = [
        {"term": "rich fen", "definition": "fen with lime", "parent": "Fen"},
        {"term": "swamp", "definition": "wetland with trees", "parent": "wetlands"},
    ]
    [score] = tree.evaluate_placements(senses, systems=["first-word"])
    assert score.exact == 1
    with pytest.raises(LexstoreError, match="Bank is no synset"):
        tree.evaluate_placements([senses[0] | {"parent": "Bank"}], systems=["first-word"])


def test_a_tree_without_definitions_can_be_swept(tree):
    senses = [{"term": "raised bog", "definition": "bog with a dome", "parent": "1.2"}]
    [point] = tree.evaluate_sweep(senses, sizes=[5])
    assert (point.tokens, point.recall) == (0, 0)


def test_messages_give_the_causes_that_are_particular_to_a_taxonomy(ingested, run):
    store = ingested("roots.csv", "term,parent\nfood,\ntool,\n")
    assert "unconnected roots" in run(store, "similarity", "food", "tool").stderr
    assert "prefLabel@de" in run(store, "lookup", "Essen", "--lang", "de", status=1).stderr


def test_a_term_that_was_placed_alone_is_accepted_with_its_own_definition(tree, run, tmp_path):
    sheet = tmp_path / "placed.csv"
    for term, definition in [("rich fen", "fen with lime"), ("poor fen", "fen with acid water")]:
        run(tree, "place", term, definition, "--system", "first-word", "-o", sheet)
        run(tree, "accept", sheet, "--all")
        assert tree.synset(term).definition == definition
    assert len(tree.hyponyms("fen")) == 2
