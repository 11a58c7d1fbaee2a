"""What a termbase holds beside a term and its parent, in a wordnet and in a taxonomy."""

import shutil

import pytest
from helpers import rows, saved
from miniature import synset_id
from small_taxonomies import OBO, TURTLE, upward_links

from lexstore import LexstoreError, Store

AFFOGATO = {
    "id": "T-17",
    "term": "affogato",
    "definition": "ice cream in coffee",
    "parent": "coffee; ice cream",
    "synonyms": "drowned ice; sundae",
    "Example": "one affogato; no spoon | two affogatos",
    "domain": "food",
}
TABLES = ("synsets", "senses", "relations", "examples", "hypernym_closure", "own_ids")


def snapshot(store):
    return [rows(store, f"from {table} order by all") for table in TABLES]


def links(store, id):
    query = """
        select relation, name from relations join synsets on id = target_id
        where source_id = ? order by position
    """
    return rows(store, query, id)


def accept(store, *review, column="change", **options):
    return store.accept(list(review), **options)[column].to_pylist()


@pytest.fixture(scope="module")
def with_affogato(mini_path, tmp_path_factory):
    """A store for reviews that are refused, and so leave it as it is."""
    folder = tmp_path_factory.mktemp("affogato")
    first = "id,term,definition,parent\nT-17,affogato,ice cream in coffee,coffee\n"
    with Store(shutil.copy(mini_path, folder)) as store:
        store.accept(saved(folder / "first.csv", first + ",small one,,drink | T-17\n"))
        yield store


def test_a_whole_entry_is_kept(mini, caplog):
    (id,) = accept(mini, AFFOGATO, column="synset_id")
    synset = mini.synset("T-17")
    assert (synset.synset_id, synset.name) == (id, "affogato.n.01")
    assert synset.lemmas == ("affogato", "drowned ice", "sundae")
    assert synset.examples == ("one affogato; no spoon", "two affogatos")
    assert [sense.name for sense in mini.lookup("sundae")] == ["sundae.n.01", "affogato.n.01"]
    assert mini.lookup_batch(["T-17"])["synset_id"].to_pylist() == [id]
    assert links(mini, id) == [
        ("hypernym", "coffee.n.01"),
        ("hypernym", "ice_cream.n.01"),
        ("domain_topic", "food.n.01"),
    ]
    assert links(mini, synset_id("food.n"))[-1] == ("has_domain_topic", "affogato.n.01")
    assert accept(mini, AFFOGATO) == ["unchanged"]
    assert "does not use" not in caplog.text


@pytest.mark.slow
def test_each_edit_is_a_change_that_can_be_undone(mini):
    row, states = AFFOGATO, [snapshot(mini)]
    accept(mini, row, {"term": "mini affogato", "parent": "T-17"})
    for edit in (
        {"synonyms": None},
        {"parent": "sundae"},
        {"relation": "instance"},
        {"Example": "an affogato"},
        {"domain": "drink"},
        {"id": None},
        {"id": "T-18"},
    ):
        states.append(snapshot(mini))
        row = row | edit
        assert accept(mini, row) == ["changed"]
        assert snapshot(mini) != states[-1]
    assert (mini.lookup("T-17"), mini.synset("T-18").name) == ([], "affogato.n.01")
    for state in reversed(states):
        mini.undo()
        assert snapshot(mini) == state


def test_what_a_later_list_has_no_column_for_stays(mini):
    accept(mini, AFFOGATO | {"relation": "instance_hypernym"})
    (id,) = accept(
        mini,
        {"term": "affogato", "definition": "ice cream in coffee", "parent": "drink"},
        column="synset_id",
    )
    assert links(mini, id) == [("instance_hypernym", "drink.n.01"), ("domain_topic", "food.n.01")]
    assert len(mini.synset("T-17").lemmas) == 3


def test_lists_from_python_stay_lists(mini):
    lists = {"parents": ["dog.n.01", "cat"], "synonyms": ["a, b", "c"], "examples": ["d; e", "f"]}
    (id,) = accept(mini, {"term": "catdog"} | lists, column="synset_id")
    synset = mini.synset(id)
    assert (synset.lemmas, synset.examples) == (("catdog", "a, b", "c"), ("d; e", "f"))
    assert links(mini, id) == [("hypernym", "dog.n.01"), ("hypernym", "cat.n.01")]


def test_a_merged_row_brings_its_synonyms_and_examples(mini):
    row = {"id": "T-1", "term": "cat", "same_as": "cat.n.01", "synonyms": "mog", "domain": "pet"}
    assert accept(mini, row | {"example": "the cat purred | a wet mog"}) == ["added"]
    synset = mini.synset("T-1")
    assert (synset.lemmas, synset.examples) == (("cat", "mog"), ("the cat purred", "a wet mog"))
    assert rows(mini, "from relations where origin = 'accepted'") == []


def test_an_ambiguous_domain_is_kept_as_text_and_an_id_never_hides_a_word(mini):
    accept(mini, {"id": "ice-cream", "term": "leash", "parent": "tool", "domain": "dog"})
    assert rows(mini, "select domain, domain_id from accepted_senses") == [("dog", None)]
    assert mini.synset("ice-cream").name == "ice_cream.n.01"


def test_a_sheet_is_corrected_to_an_instance(mini):
    glossary = [("Elsa", "n", "a lion of Kenya"), ("Tom", "n", "a cat of films")]
    sheet = mini.place_batch(glossary, system="first-word").to_pylist()
    sheet[0]["operation"], sheet[1]["relation"] = "instance", "instance_hypernym"
    elsa, tom = accept(mini, *sheet, column="synset_id")
    assert links(mini, elsa) == [("instance_hypernym", "lion.n.01")]
    assert links(mini, tom) == [("instance_hypernym", "cat.n.01")]
    assert links(mini, synset_id("cat.n"))[-1] == ("instance_hyponym", "tom.n.01")


def test_an_instance_in_one_row_leaves_the_saved_relation_of_another(mini):
    glossary = [
        {"term": "Elsa", "definition": "a lion of Kenya", "relation": "instance"},
        {"term": "Tom", "definition": "a cat of films", "relation": None},
    ]
    sheet = mini.place_batch(glossary, system="first-word").to_pylist()
    elsa, tom = ({name: row[name] for name in row if name != "relation"} for row in sheet)
    accept(mini, elsa, tom | {"operation": "instance"}, all=True)
    assert rows(mini, "select relation from accepted_senses") == [("instance_hypernym",)] * 2


def test_details_come_through_a_run_and_are_edited_in_its_sheet(mini, caplog):
    entry = {"id": "T-1", "term": "pup", "definition": "a dog", "Alt labels": "whelp"}
    (row,) = mini.place_batch([entry | {"owner": "us"}], system="first-word").to_pylist()
    mini.accept(run=1, all=True)
    assert mini.synset("T-1").lemmas == ("pup", "whelp")
    assert accept(mini, row, all=True) == ["unchanged"]
    assert "does not use the column 'owner'." in caplog.text
    assert accept(mini, row | {"synonyms": "puppy"}, all=True) == ["changed"]
    assert mini.synset("T-1").lemmas == ("pup", "puppy")


@pytest.mark.slow
def test_a_parent_overrides_only_a_guessed_pos(mini):
    glossary = [
        {"term": "lope", "definition": "dog pace"},
        {"term": "trot", "definition": "dog pace", "pos": "n"},
    ]
    guessed, given = mini.place_batch(glossary).to_pylist()
    assert guessed["pos"] == "n"
    for change in ("added", "unchanged"):
        assert accept(mini, guessed | {"parent": "run.v.01"}) == [change]
    assert mini.lookup("lope")[0].name == "lope.v.01"
    for row in (given, guessed | {"pos": "adjective"}):
        with pytest.raises(LexstoreError, match="the pos of"):
            accept(mini, row | {"parent": "run.v.01"})


@pytest.mark.parametrize(
    ("review", "message"),
    [
        ([{"id": "T-17", "term": "mocha", "parent": "coffee"}], "T-17 is taken by affogato"),
        ([{"id": "00000006-n", "term": "mocha", "parent": "coffee"}], "taken by cat.n.01"),
        ([{"id": "A-1", "term": t, "parent": "pet"} for t in "ab"], "row 2: the id A-1 is taken"),
        ([{"term": "jog", "parent": "run.v.01", "relation": "instance"}], "only a noun"),
        ([{"term": "jog", "parent": "tool; run.v.01"}], "the pos of jog"),
        ([{"term": "jog", "parent": "tool, pet"}], "Put ; between"),
        ([AFFOGATO | {"parent": "coffee; small one"}], "cycle: affogato under small one"),
        ([AFFOGATO | {"accept": "no"}], "small one is accepted there"),
    ],
)
def test_faults(with_affogato, review, message):
    with pytest.raises(LexstoreError, match=message):
        with_affogato.accept(review)


@pytest.mark.parametrize(
    ("name", "content", "ids"),
    [
        # HAB:004 is obsolete, HAB:020 an alt_id, and HAB:006 the user's.
        ("t.obo", OBO, ["HAB:007", "HAB:006"]),
        ("t.ttl", TURTLE, ["http://example.org/h#salt_marsh", "HAB:006"]),
        ("t.csv", "term,parent\nwetland,\nforest,\n", ["salt marsh", "HAB:006"]),
        ("t.csv", "id,term,parent\n40,wetland,\n41,forest,\n", ["42", "HAB:006"]),
    ],
)
def test_a_new_concept_has_the_users_id_or_one_like_the_trees(tree, name, content, ids):
    store = tree(name, content)
    review = [
        {"id": "1", "term": "salt marsh", "parent": "wetland"},
        {"id": "HAB:006", "term": "mangal", "parent": "salt marsh; forest"},
    ]
    assert accept(store, *review, column="synset_id") == ids
    assert accept(store, *review) == ["unchanged"] * 2
    assert upward_links(store) >= {
        ("salt marsh", "hypernym", "wetland"),
        ("mangal", "hypernym", "salt marsh"),
        ("mangal", "hypernym", "forest"),
    }


def test_a_bare_id_joins_a_thesaurus_namespace_and_a_shared_label_shows_its_id(tree):
    store = tree("t.ttl", TURTLE)
    review = [
        {"id": "T 1", "term": "forest", "definition": "a hunting ground", "parent": "wetland"},
        {"id": "T-2", "term": "wet forest", "parent": "http://example.org/h#Swamp"},
    ]
    names = ["forest [http://example.org/h#T%201]", "wet forest"]
    assert accept(store, *review, column="synset") == names
    assert store.synset("T-2").synset_id == "http://example.org/h#T-2"


def test_ids_in_an_ontology_are_refused_edited_and_restored(tree):
    store = tree("t.obo", OBO)
    fen = {"term": "fen", "parent": "HAB:001"}
    for taken in ("HAB:003", "HAB:004", "HAB:020"):
        with pytest.raises(LexstoreError, match=f"row 1: the id {taken} is taken"):
            accept(store, fen | {"id": taken})
    accept(
        store, fen, {"term": "carr", "parent": "forest; fen"}, {"term": "mire", "same_as": "fen"}
    )
    before = snapshot(store)
    assert accept(store, fen | {"id": "HAB:100"}) == ["changed"]
    assert [above.synset_id for above in store.hypernyms("carr")] == ["HAB:002", "HAB:100"]
    assert store.synset("HAB:100").lemmas == ("fen", "mire")
    store.undo()
    assert snapshot(store) == before


def test_an_undo_may_not_bring_back_an_id_that_is_in_use_again(tree):
    store = tree("t.obo", OBO)
    fen = {"id": "HAB:100", "term": "fen", "parent": "wetland"}
    for row in (fen, fen | {"accept": "no"}, fen | {"term": "carr"}):
        accept(store, row)
    with pytest.raises(LexstoreError, match="one id"):
        store.undo(2)
