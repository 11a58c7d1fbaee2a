"""What people really accept: mended files, reused numbers, labels that exist, ids of all styles."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers import rows
from hierarchies import obo, parents, x

from lexstore import LexstoreError

FILES = Path(__file__).with_name("files")


def accept(store, name, column="change"):
    """Every file is accepted under one name, which must make no difference."""
    return store.accept(shutil.copy(FILES / name, store.path.with_name("terms.csv")))[
        column
    ].to_pylist()


def accepted(store):
    return rows(store, "select term, definition from accepted_senses order by all")


def test_a_mended_typo_is_the_same_concept(habitats):
    accept(habitats, "noid-v1.csv")
    assert accept(habitats, "noid-v2.csv") == ["changed", "unchanged", "unchanged"]
    assert [sense.definition for sense in habitats.lookup("fen")] == ["a wetland"]


def test_a_row_number_identifies_nothing(habitats):
    accept(habitats, "reused-name-v1.csv")
    accept(habitats, "reused-name-v2.csv")
    assert [term for term, _ in accepted(habitats)] == ["alvar", "carr", "fen", "moor"]


def test_another_id_with_the_same_label_is_another_concept(habitats):
    accept(habitats, "same-label-1.csv")
    assert accept(habitats, "same-label-2.csv") == ["added"]
    assert habitats.hypernyms("X2")[0].synset_id.endswith("/X1")
    assert (parents(habitats, "X1"), parents(habitats, "Y7")) == (["grassland"], ["forest"])


def test_a_mended_row_is_withdrawn_at_once(habitats):
    accept(habitats, "second-accept-v1.csv")
    first = accept(habitats, "second-accept-v2.csv")
    assert first == ["withdrawn", "added", "unchanged", "unchanged"]
    assert accept(habitats, "second-accept-v2.csv") == ["unchanged"] * 3


def test_labels_that_differ_in_an_inner_capital_are_two(habitats):
    assert accept(habitats, "case-accept.csv") == ["added"] * 2
    assert accept(habitats, "case-accept.csv") == ["unchanged"] * 2
    assert habitats.accept([{"term": "Bog", "parent": "wetland"}])["change"][0].as_py() == "known"


def test_withdrawing_a_merged_term_that_is_a_parent(habitats, caplog):
    mire, fen = {"term": "mire", "same_as": "bog"}, {"term": "fen", "parent": "mire"}
    habitats.accept([mire, fen])
    with pytest.raises(LexstoreError, match="row 2: its place, mire, is withdrawn"):
        habitats.accept([mire | {"accept": "no"}, fen])
    habitats.accept([mire | {"accept": "no"}])
    assert "mire is withdrawn, but fen stays under bog" in caplog.text


def test_a_word_that_two_senses_brought_stays_until_both_go(habitats):
    for definition in ("wet ground", "soft ground"):
        habitats.accept([{"term": "mire", "definition": definition, "same_as": "bog"}])
    habitats.undo(1)
    assert habitats.synset("bog").lemmas == ("bog", "peat bog", "mire")


def test_a_row_that_a_sheet_rejected_stays_out_of_its_run(habitats):
    terms = [("fen", "a wetland"), ("carr", "a forest")]
    sheet = habitats.place_batch(terms, system="first-word").to_pylist()
    habitats.accept([sheet[0] | {"accept": "no"}, sheet[1]])
    assert habitats.accept(run=1, all=True)["term"].to_pylist() == ["carr"]


def test_an_undone_id_goes_to_no_other_concept(habitats):
    def id_of(term):
        return habitats.accept([{"term": term, "parent": "bog"}])["synset_id"][0].as_py()[-4:]

    assert id_of("fen") == "h012"
    habitats.undo(all=True)
    assert (id_of("carr"), id_of("fen")) == ("h013", "h012")


def test_a_sheet_has_one_column_of_synonyms(habitats):
    entry = {"term": "fen", "definition": "a wetland", "Aliases": "mire"}
    (row,) = habitats.place_batch([entry], system="first-word").to_pylist()
    assert (row["synonyms"], "Aliases" in row) == ("mire", False)
    with pytest.raises(LexstoreError, match="Aliases is edited, but accept reads synonyms"):
        habitats.accept([row | {"Aliases": "slough"}], all=True)


def test_two_columns_of_synonyms_in_ones_own_list_get_a_warning(habitats, caplog):
    habitats.accept([{"term": "fen", "parent": "bog", "synonyms": "mire", "Aliases": "slough"}])
    assert "accept reads only one of the columns synonyms, Aliases" in caplog.text


def test_an_existing_label_under_another_parent_is_refused_with_both_ways(tree):
    store = tree(FILES / "tiny.obo")
    accept(store, "batch.csv")
    with pytest.raises(LexstoreError, match=r"line 2: .* move it, write X:0000002 .* write new"):
        accept(store, "move.csv")
    store.accept([{"term": "round", "parent": "chipped", "existing": "new"}])
    assert len(store.lookup("round")) == 2


def test_a_run_taken_unread_leaves_an_existing_label_alone(habitats, caplog):
    habitats.place_batch([("bog", "a forest with peat")], system="first-word")
    assert habitats.accept(run=1, all=True)["change"].to_pylist() == ["known"]
    assert "bog is there already, and stays as it is" in caplog.text


def test_an_obsolete_parent_is_named_with_its_replacement(tree):
    store = tree(FILES / "narrow-synonym.obo")
    with pytest.raises(LexstoreError, match=r"obsolete, and broken \(X:0000002\) replaces it"):
        accept(store, "obsolete-parent.csv")


@pytest.mark.slow
def test_place_knows_scopes_and_obsolete_terms(tree):
    store = tree(FILES / "narrow-synonym.obo")
    (fractured,) = store.place("fractured", "A shape in which the bearer is split into parts.")
    assert (fractured.operation, fractured.synset) == ("attach", "broken")
    assert "narrow synonym" in fractured.evidence
    (shattered,) = store.place("shattered", "A shape that is broken into many parts.")
    assert shattered.verdict == "obsolete"
    assert "is obsolete, and broken replaces it" in shattered.evidence


SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
TWO_NAMESPACES = f"""{SKOS}
<http://a/1> skos:prefLabel "tool" ; a skos:Concept ; skos:inScheme <http://a/> .
<http://a/2> skos:prefLabel "saw" ; skos:broader <http://a/1> ; skos:inScheme <http://a/> .
<http://b/7> skos:prefLabel "boat" ; a skos:Concept ; skos:inScheme <http://b/> .
"""
CAMEL_CASE = f"""{SKOS}<http://a#SmallBoat> a skos:Concept ; skos:prefLabel "boat" ."""


@pytest.mark.parametrize(
    ("file", "content", "parent", "pattern"),
    [
        (FILES / "uuid.ttl", None, "Quantum dots", r"https://doi.org/10.29172/[-0-9a-f]{36}"),
        (FILES / "edam-ids.csv", None, "format_2333", "format_2334"),
        (FILES / "edam-ids.csv", None, "Topic", "topic_2334"),
        ("t.ttl", TWO_NAMESPACES, "boat", "http://b/8"),
        ("t.ttl", CAMEL_CASE, "boat", "http://a#SeaKayak"),
        ("t.obo", obo("01000002 boat", "01000007 raft", "21001219 ark"), "ark", "X:01000008"),
    ],
)
def test_a_new_id_is_like_those_of_its_branch(tree, file, content, parent, pattern):
    (id,) = tree(file, content).accept([{"term": "sea kayak", "parent": parent}])["synset_id"]
    assert re.fullmatch(pattern, id.as_py())


def test_new_ids_come_from_the_users_range_also_after_a_later_release(tree):
    store = tree(FILES / "tiny.obo")
    store.ingest_taxonomy(FILES / "tiny.obo", id_range="X:0000500..X:0000501")
    store.ingest_taxonomy(FILES / "tiny.obo")
    review = [{"term": term, "parent": "shape"} for term in ("oval", "flat", "long")]
    assert store.accept(review[:2])["synset_id"].to_pylist() == [x(500), x(501)]
    with pytest.raises(LexstoreError, match="row 3: your range of ids is used up"):
        store.accept(review)
    with pytest.raises(LexstoreError, match="not a range of ids"):
        store.ingest_taxonomy(FILES / "tiny.obo", id_range="9..3")


def test_a_printed_command_names_its_store(habitats, run):
    hint = run(habitats, "accept", FILES / "noid-v1.csv").stderr
    assert f"`lexstore undo 1 --db {shlex.quote(str(habitats.path))}`" in hint
