"""Opening a store that version 0.1.0 really wrote. scripts/make_old_store.py says what it holds."""

import lzma
import shutil
from pathlib import Path

import duckdb
import pytest
from miniature import synset_id

from lexstore import LexstoreError, Store

RELEASE = Path(__file__).with_name("release_0_1_0")
MENDED = {
    "pet.n": 'a tame animal (usually called "dear" rather than "beast") kept at home',
    "mane.n": "long hair on the neck",
    "sundae.n": 'ice cream topped with fruit as in "cherry sundae"',
}
# Each table, and the columns of it that an upgrade must leave as they are.
KEPT = {
    "runs": "run_id, task, system, settings, source, items, created_at",
    "placements": "run_id, item, term, synset_id, evidence",
    "attribute_decisions": "run_id, item, discriminative, probability",
    "dictionary_senses": "dictionary, term, definition",
    "acceptances": "acceptance_id, source, accepted_at",
    "accepted_senses": "term, synset_id",
    "synsets": "id, name, gloss, origin",
    "senses": "sense_key, lemma, synset_id, origin",
    "hypernym_closure": "*",
    "embeddings": "*",
    "models": "name, space, trained_on",
    "saved_profiles": "name, min_word_length",
    "notes": "*",
    "noted": "*",
}


@pytest.fixture(scope="module")
def old_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("old") / "old.duckdb"
    path.write_bytes(lzma.decompress((RELEASE / "store.duckdb.xz").read_bytes()))
    return path


@pytest.fixture(scope="module")
def upgraded_path(old_path):
    with Store(shutil.copy(old_path, old_path.with_stem("upgraded"))) as store:
        store.info()
        return store.path


@pytest.fixture
def store(upgraded_path, tmp_path):
    with Store(shutil.copy(upgraded_path, tmp_path)) as store:
        yield store


def rows(path, query):
    with duckdb.connect(path, read_only=True) as client:
        return client.execute(f"{query} order by all").fetchall()


def test_everything_that_it_held_is_still_there(old_path, upgraded_path):
    for table, columns in KEPT.items():
        query = f"select {columns} from {table}"
        assert rows(upgraded_path, query) == rows(old_path, query) != [], table


def test_it_gets_the_mended_definitions_and_loses_only_their_vectors(old_path, upgraded_path):
    query = "select id, definition from synsets"
    changed = set(rows(upgraded_path, query)) - set(rows(old_path, query))
    assert dict(changed) == {synset_id(key): text for key, text in MENDED.items()}
    query = "select synset_id, vector from synset_vectors"
    unchanged = [row for row in rows(old_path, query) if row[0] not in dict(changed)]
    assert rows(upgraded_path, query) == unchanged


def edited(old_path, folder, statements):
    path = shutil.copy(old_path, folder)
    with duckdb.connect(path) as client:
        client.execute(statements)
    return path


def test_the_users_indexes_stay(old_path, tmp_path):
    indexes = """
        create index "my examples" on examples (synset_id);
        create index my_links on sense_relations (source_id)
    """
    with Store(edited(old_path, tmp_path, indexes)) as store:
        names = store.sql("select index_name from duckdb_indexes() order by all")["index_name"]
    assert names.to_pylist() == ["my examples", "my_links"]


@pytest.mark.parametrize("name", ["review_steps", "relation_types"])
def test_a_users_table_with_a_new_name_is_named_and_kept(old_path, tmp_path, name):
    path = edited(old_path, tmp_path, f"create table {name} as select 42")
    with pytest.raises(LexstoreError, match=f"needs the name {name}.*Rename it"):
        Store(path).info()
    assert rows(path, f"from {name}") == [(42,)]


def test_an_evaluated_run_keeps_its_right_place(old_path, tmp_path):
    judged = """
        insert into placement_judgements
        select run_id, item, synset_id, 'attach', 1, 1, true, true from placements where item = 0
    """
    with Store(edited(old_path, tmp_path, judged)) as store:
        query = "select synset, gold_synsets, correct from placement_results where term = 'kitten'"
        (row,) = store.sql(query).to_pylist()
    assert (row["gold_synsets"], row["correct"]) == (row["synset"], True)


def test_its_review_sheets_are_accepted(store):
    store.accept(RELEASE / "accepted-sheet.csv")
    assert len(store.acceptances()) == 4
    assert store.accept(RELEASE / "waiting-sheet.csv")["change"].to_pylist() == ["added"]
    assert [len(store.lookup(word)) for word in ("kitten", "puppy")] == [1, 1]


def test_its_acceptances_are_undone(store):
    def definitions():
        return [[sense.definition for sense in store.lookup(w)] for w in ("tabby", "maul", "brew")]

    assert definitions() == [["a small feline with soft fur"], [], ["a coffee"]]
    store.undo()
    coffee = "a hot drink brewed from roasted beans"
    assert definitions() == [["a striped cat"], ["a hammer"], [coffee]]
    with pytest.raises(LexstoreError, match="cannot be undone alone"):
        store.undo(1)
    store.undo(3)
    store.undo(1)
    assert [len(store.lookup(word)) for word in ("kitten", "mocha", "moggy")] == [0, 0, 1]
    store.undo(2)
    assert store.info()["accepted_senses"] == 0


def test_its_profile_and_its_space_answer(store):
    (best,) = store.place("leopard", "swift with spotted fur", system="mine", top=1)
    # The profile extends a gloss with those of its hyponyms, so these two share the same words.
    assert best.synset_id in (synset_id("cheetah.n"), synset_id("feline.n"))
    assert store.cosine("cat", "dog", embeddings="toy") == pytest.approx(0.5)


@pytest.mark.slow
def test_its_trained_models_answer_after_only_the_mended_synsets_are_encoded(store, old_path):
    assert store.place("tom", "a male cat")[0].synset_id == synset_id("cat.n")
    for system in ("learned", "sub"):
        assert store.discriminate("lion", "singer", "mane", system=system).discriminative
    query = "select synset_id, vector from synset_vectors"
    new = set(rows(store.path, query)) - set(rows(old_path, query))
    assert dict(new).keys() == set(map(synset_id, MENDED))
