"""Nothing that is derived from the wordnet is ever stale, whoever changed the wordnet."""

import shutil

import duckdb
import pytest
from miniature import synset_id

from lexstore import LexstoreError, Store
from lexstore.db import changes

CAT = synset_id("cat.n")
KITTEN = [{"term": "kitten", "definition": "a young cat", "parent": "cat.n.01"}]
FILL_VECTORS = """
    insert into synset_vectors by name
    select synset_id, pos, text, [1 for n in range(384)] as vector from synset_texts
"""


def edit_elsewhere(store, statements):
    store.close()
    with duckdb.connect(store.path) as client:
        client.execute(statements)


def edit_with_sql(store, statements):
    store.sql(statements, write=True)


def column(store, query):
    return store.sql(query)[0].to_pylist()


def test_the_revision_changes_exactly_when_the_wordnet_does(mini):
    first = mini._db.revision
    mini.place_batch([{"term": "x", "definition": "a cat"}], system="first-word")
    mini.sql("update synsets set definition = definition", write=True)
    edit_elsewhere(mini, "create table mine as select 1")
    assert mini._db.revision == first
    mini.accept(KITTEN)
    assert mini._db.revision != first
    mini.undo()
    assert mini._db.revision == first


def test_values_of_the_wordnet_outlive_other_writes(mini):
    def cached():
        return mini._db.cached("key", object), mini._db.cached_for_wordnet("key", object)

    of_store, of_wordnet = cached()
    mini.sql("create table mine as select 1", write=True)
    assert cached()[0] is not of_store
    assert cached()[1] is of_wordnet
    mini.accept(KITTEN)
    assert cached()[1] is not of_wordnet


@pytest.mark.parametrize("edit", [edit_with_sql, edit_elsewhere])
def test_an_edit_of_the_same_length_reaches_vectors_and_derived_tables(mini, edit):
    mini.sql(FILL_VECTORS, write=True)
    edit(
        mini,
        f"update synsets set definition = reverse(definition), gloss = 'mews' where id = '{CAT}'",
    )
    assert column(mini, "select id from synsets except select synset_id from synset_vectors") == [
        CAT
    ]
    assert column(mini, f"select tokens from gloss_words where synset_id = '{CAT}'") == [["mews"]]


@pytest.mark.parametrize("damage", ["delete from hypernym_closure", "drop table hypernym_closure"])
def test_a_derived_table_that_another_client_damaged_is_made_again(mini, damage):
    before = mini.sql("from hypernym_closure order by all")
    edit_elsewhere(mini, damage)
    assert mini.sql("from hypernym_closure order by all") == before


def test_the_wordnet_is_hashed_only_after_somebody_else_wrote(mini, tmp_path, monkeypatch):
    with duckdb.connect(mini.path, read_only=True):
        mini.accept(KITTEN)
    mini.sql("create table mine as from range(3000000)", write=True)
    monkeypatch.setattr(changes, "_ingested", None)
    with Store(shutil.copy(mini.path, tmp_path / "copy.duckdb")) as copy:
        assert copy.lookup("kitten")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("delete from hypernym_closure", "computed from the wordnet"),
        ('update "Synset_Depths" set min_depth = 9', "computed from the wordnet"),
        ("delete from senses where lemma = 'kitten'", "accepted senses change only"),
        ("delete from acceptance_entries", "accepted senses change only"),
        ("delete from store_writes", "needs store_writes"),
    ],
)
def test_sql_cannot_leave_derived_rows_wrong(mini, query, message):
    mini.accept(KITTEN)
    with pytest.raises(LexstoreError, match=message):
        mini.sql(query, write=True)


def test_ingesting_again_restores_the_wordnet_and_keeps_what_was_added(mini, mini_folder, caplog):
    mini.accept(KITTEN)
    before = mini._db.revision
    mini.sql("delete from senses where lemma = 'dog'; update examples set example = ''", write=True)
    mini.sql("update wordnet set name = 'mine'", write=True)
    assert not mini.lookup("dog")
    mini.ingest_wordnet(mini_folder)
    assert "senses, examples." in caplog.text
    assert mini._db.revision == before
    assert mini.lookup("dog")
    assert mini.lookup("kitten")


def test_a_sense_waits_if_ingesting_again_takes_its_parent(mini, mini_folder, caplog):
    mini.sql(
        "insert into synsets select * replace ('00009999-n' as id, 'pet.n.01' as name) "
        f"from synsets where id = '{CAT}'",
        write=True,
    )
    mini.accept([{"term": "gerbil", "definition": "a small pet", "parent": "00009999-n"}])
    mini.ingest_wordnet(mini_folder)
    assert "gerbil (add): its parent" in caplog.text
    assert column(mini, "select status from changes") == ["waiting"]
