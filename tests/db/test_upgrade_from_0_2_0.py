"""Opening stores that version 0.2.0 really wrote. scripts/old_stores.py says what they hold."""

import csv
import json
import shutil
import tarfile
from pathlib import Path
from urllib.request import urlopen

import duckdb
import pytest

from lexstore import LexstoreError, Store
from lexstore.history.log import applied_changes
from lexstore.history.sql_edits import log_edits
from lexstore.history.tables import update_tables

ARCHIVE = Path(__file__).with_name("release_0_2_0") / "stores.tar.xz"
SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in ("turtle", "table")]
# Each table, and the columns of it that an upgrade must leave as they are.
KEPT = {
    **dict.fromkeys(["synsets", "senses", "relations", "examples"], "* exclude origin"),
    "hypernym_closure": "*",
    **dict.fromkeys(["acceptances", "accepted_senses", "own_ids", "notes", "noted"], "*"),
    "runs": "run_id, task, system, settings, source, items, created_at",
    "placements": "run_id, item, term, synset_id, synonyms",
}


def only(*names):
    return pytest.mark.parametrize("old", names, indirect=True)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(params=["wordnet", "obo", *SLOW])
def old(request, unpacked):
    """The folder of one hierarchy, as 0.2.0 left it."""
    return unpacked / request.param


@pytest.fixture
def store(old, tmp_path):
    upgraded = old.with_name(f"upgraded-{old.name}")
    if not upgraded.exists():
        with Store(shutil.copytree(old, upgraded) / "store.duckdb") as store:
            store.info()
    with Store(shutil.copy(upgraded / "store.duckdb", tmp_path)) as store:
        yield store


def rows(store, query):
    return [tuple(row.values()) for row in store.sql(query).to_pylist()]


def old_rows(old, query):
    with duckdb.connect(old / "store.duckdb", read_only=True) as client:
        return client.execute(query).fetchall()


def id_of(store, label):
    ((id,),) = rows(store, f"select synset_id from senses where position = 1 and lemma = '{label}'")
    return id


def parents_of(store, label):
    query = f"""
        select lemma from hypernyms join senses on senses.synset_id = parent_id
        where senses.position = 1 and hypernyms.synset_id = '{id_of(store, label)}' order by all
    """
    return [parent for (parent,) in rows(store, query)]


def comparable(old, found):
    """The rows as a set, without what is meant to change once lexstore writes them again."""
    # SQL added this link in one direction only, and lexstore adds the other.
    kept = {row for row in found if not ("Q:1" in row and {"hypernym", "hyponym"} & {*row})}
    if old.name == "wordnet":
        return kept
    # A taxonomy's namesakes are now named and numbered as an ingest of its export would do it.
    return {row for row in kept if not any(str(cell).startswith("bank") for cell in row)}


def edited(old, folder, statements):
    """The store after another DuckDB client has run the statements on the old one."""
    path = shutil.copy(old / "store.duckdb", folder)
    with duckdb.connect(path) as client:
        client.execute(statements)
    return Store(path)


def test_everything_that_it_held_is_still_there(old, store):
    for table, columns in KEPT.items():
        query = f"select {columns} from {table} order by all"
        assert rows(store, query) == old_rows(old, query) != [], table


def test_replaying_the_log_gives_the_rows_that_it_has(old, store):
    with store._db.write() as connection:
        assert not log_edits(connection)
        update_tables(connection, [c for c in applied_changes(connection) if c.acceptance_id])
    for query in json.loads((old / "undone.json").read_text())["all"]:
        assert comparable(old, rows(store, query)) == comparable(old, old_rows(old, query)), query
    assert rows(store, "from accepted_senses") == old_rows(old, "from accepted_senses")


def test_each_acceptance_is_logged_as_what_it_changed(store):
    def logged(acceptance):
        query = f"select kind, old_value, new_value from changes where acceptance_id = {acceptance}"
        return set(rows(store, query))

    assert logged(3) == {
        ("relabel", "kitten", "kitty"),
        ("move", None, None),
        ("remove synonym", "puss", None),
        ("add synonym", None, "catling"),
        ("remove example", "the kitten slept", None),
        ("add example", None, "the kitty woke"),
        ("annotate", id_of(store, "food"), None),
    }
    assert logged(5) == {("redefine", "a young cat", "a very young cat")}
    assert {("withdraw", "mocha", None), ("add synonym", None, "mocha")} < logged(6)
    assert {("add", None, "bank"), ("remove synonym", "bank", None)} < logged(6)
    assert {("withdraw", "Leo", None), ("remove synonym", "moggy", None)} < logged(7)
    assert ("remove synonym", "mog", None) not in logged(7)
    assert rows(store, "select count(*) from changes where new_value = 'mog'") == [(1,)]


@pytest.mark.parametrize(
    "number", ["3", "all", *(pytest.param(n, marks=pytest.mark.slow) for n in "125678")]
)
def test_undo_gives_what_it_gave_then_unless_a_sense_was_decided_again(old, store, number):
    expected = json.loads((old / "undone.json").read_text())[number]
    decided_again = """
        from acceptance_entries as earlier join acceptance_entries as later using (serial)
        where earlier.acceptance_id::text = ? and later.acceptance_id > earlier.acceptance_id
    """
    if expected is None or len(store.sql(decided_again, [number])):
        with pytest.raises(LexstoreError, match="cannot be undone alone"):
            store.undo(int(number))
        return
    store.undo(all=True) if number == "all" else store.undo(int(number))
    for query, found in expected.items():
        then = [tuple(row.values()) for row in found]
        assert comparable(old, rows(store, query)) == comparable(old, then), query


@only("obo", "turtle")
def test_the_log_has_the_edits_made_in_sql_and_no_others(store):
    query = "select kind, old_value, new_value from changes where source = 'SQL' order by all"
    assert rows(store, query) == [
        ("add", None, "axe"),
        ("make obsolete", "sundae", None),
        ("redefine", "a hot drink brewed from roasted beans", "a drink of mine"),
        ("remove synonym", "beverage", None),
    ]


@only("obo")
def test_only_the_rows_that_sql_added_change_their_origin(old, store):
    for table in ("synsets", "senses", "relations", "examples"):
        query = f"from {table} where origin = 'accepted'"
        before, after = set(old_rows(old, query)), set(rows(store, query))
        assert before <= after
        assert ["Q:1" in row for row in after - before] == [True] * (table != "examples")


@only("obo")
def test_an_accepted_concept_keeps_the_id_of_one_that_sql_deleted(old, tmp_path):
    renamed = """
        delete from senses where synset_id = 'Z:0015';
        delete from relations where 'Z:0015' in (source_id, target_id);
        update synsets set id = 'Z:0015' where id = 'U:7';
        update senses set synset_id = 'Z:0015' where synset_id = 'U:7';
        update relations set source_id = 'Z:0015' where source_id = 'U:7';
        update relations set target_id = 'Z:0015' where target_id = 'U:7';
        update acceptance_entries set synset_id = 'Z:0015' where synset_id = 'U:7'
    """
    with edited(old, tmp_path, renamed) as store:
        store.undo(8)
        assert id_of(store, "tabby kitten") == "Z:0015"
        assert parents_of(store, "tabby kitten") == ["kitty", "pet"]


@only("wordnet")
def test_a_concept_keeps_the_order_of_its_parents(old, tmp_path):
    reordered = """
        update acceptance_entries set target_id = other_parents[1], other_parents = [target_id]
        where term = 'tabby kitten';
        insert into acceptance_entries
        select * replace (
            3 as acceptance_id, 9 as position,
            other_parents[1] as target_id, [target_id] as other_parents
        )
        from acceptance_entries where term = 'tabby kitten'
    """
    query = "select target_id, other_parents from accepted_senses where term = 'tabby kitten'"
    with edited(old, tmp_path, reordered) as store:
        store.accept([{"term": "tea", "parent": id_of(store, "drink")}])
        assert rows(store, query) == old_rows(old, query)


def test_edits_that_the_log_cannot_hold_outlast_other_changes(store):
    tool, cat = id_of(store, "tool"), id_of(store, "cat")
    store.accept([{"term": "utensil", "same_as": tool}, {"term": "tom", "same_as": cat}])
    assert rows(store, f"select category from synsets where id = '{tool}'") == [("kept.tools",)]
    links = f"select target_id from relations where source_id = '{cat}' and relation = 'similar'"
    assert rows(store, links) == [(id_of(store, "lion"),)]


@only("obo", "table")
def test_a_cycle_made_in_sql_stays_until_an_edit_removes_it(old, tmp_path):
    food, drink = ("Z:0013", "Z:0017") if old.name == "obo" else ("Z0013", "Z0017")
    link = f"insert into relations values ('{food}', 'hypernym', '{drink}', 9, 'wordnet')"
    with edited(old, tmp_path, link) as store:
        store.accept([{"term": "tea", "parent": drink}])
        store.undo(all=True)
        assert parents_of(store, "food") == ["drink", "entity"]
        store.edit(food, parents=["entity"])
        assert parents_of(store, "food") == ["entity"]


@only("wordnet", "table")
def test_a_word_whose_synset_was_deleted_in_sql_waits(old, tmp_path):
    with edited(old, tmp_path, "delete from synsets where id = 'Q:1'") as store:
        waiting = "select new_value, reason from changes where status = 'waiting'"
        assert rows(store, waiting) == [("hatchet", "its concept was deleted in SQL")]
        store.accept([{"term": "tea", "parent": id_of(store, "drink")}])
        store.undo(all=True)
        assert rows(store, "from changes where acceptance_id is not null") == []


@only("obo", "turtle")
def test_obsolete_concepts_scopes_and_schemes_are_known(old, store):
    obsolete = "select label, replaced_by from obsolete_concepts where label = 'pard'"
    assert rows(store, obsolete) == [("pard", [id_of(store, "cheetah")])]
    scope, scheme = {"obo": ("narrow", "zoo"), "turtle": ("hidden", "http://example.org/zoo/zoo")}[
        old.name
    ]
    assert rows(store, "select lemma, scope from synonym_scopes") == [("bobcat", scope)]
    assert rows(store, "select scheme from release_concepts where label = 'lynx'") == [(scheme,)]


@only("obo", "turtle")
def test_the_same_file_is_then_read_as_today_and_keeps_the_changes(old, store):
    accepted = rows(store, "from accepted_senses")
    assert parents_of(store, "lynx") != ["feline"]
    store.ingest_taxonomy(old / "source")
    assert parents_of(store, "lynx") == ["feline"]
    assert rows(store, "from accepted_senses") == accepted
    assert [sense.definition for sense in store.lookup("coffee")] == ["a drink of mine"]
    assert rows(store, "select distinct status from changes") == [("applied",)]


@only("obo")
def test_the_id_of_an_undone_concept_that_a_run_names_is_not_given_again(old, tmp_path):
    # Z:0103 is the last id in use, and the first run placed its sense under the undone U:10.
    named = "update placements set synset_id = 'Z:0104' where term = 'drill'"
    with edited(old, tmp_path, named) as store:
        retired = dict(rows(store, "select id, label from retired_ids"))
        added = store.accept([{"term": "tea", "parent": "drink"}])
    assert added["synset_id"].to_pylist() == ["Z:0105"]
    assert retired.keys() == {"U:1", "U:8", "U:9", "U:10", "Z:0104"}
    assert (retired["U:1"], retired["U:8"]) == ("kitty", "Leo")


def test_its_marked_sheet_is_accepted(old, store):
    assert store.accept(old / "marked.csv")["term"].to_pylist() == ["puppy", "jigsaw"]
    assert parents_of(store, "puppy") == ["dog"]
    assert [sense.synset_id for sense in store.lookup("whelp")] == [id_of(store, "puppy")]
    store.accept(old / "unmarked.csv", all=True)
    assert store.lookup("espresso") == []


def test_its_unmarked_sheet_is_accepted_with_a_corrected_name(old, store, tmp_path):
    sheet = list(csv.DictReader((old / "unmarked.csv").read_text("utf-8-sig").splitlines()))
    ((drink,),) = rows(store, f"select name from synsets where id = '{id_of(store, 'drink')}'")
    sheet[1]["synset"] = drink
    assert store.accept(sheet)["term"].to_pylist() == ["espresso"]
    store.accept(sheet, all=True)
    places = [parents_of(store, term) for term in ("puppy", "espresso", "jigsaw")]
    assert places == [["dog"], ["drink"], ["saw"]]


def test_the_apps_decisions_are_applied(store):
    def post(route, body):
        url = server.url.replace("/?", f"/{route}?")
        with urlopen(url, json.dumps(body).encode()) as response:
            return json.load(response)

    with store.review() as server:
        preview = post("preview", None)
        assert preview["changes"] == {"0": "unchanged", "1": "added", "2": "added"}
        post("apply", preview["key"])
    places = [parents_of(store, term) for term in ("cub", "latte", "drill")]
    assert places == [["feline"], ["drink"], ["tool"]]


@only("obo")
def test_its_first_export_has_its_acceptances_and_its_edits(store, tmp_path):
    (exported,) = store.export(tmp_path / "out", only="obo")
    with Store(tmp_path / "new.duckdb") as new:
        new.ingest_taxonomy(exported)
        words = "select lemma, id, definition from senses join synsets on id = synset_id"
        # Of the two definitions of lynx, 0.2.0 took the last.
        words += " where id <> 'Z:0101' order by all"
        assert rows(new, words) == rows(store, words)
        assert parents_of(new, "tabby kitten") == ["kitty", "pet"]


def test_an_evaluation_leaves_its_accepted_senses_out(store):
    tooth = id_of(store, "tooth")
    gold = [
        {"term": "x", "definition": "a kitty or a tooth", "synset": tooth, "operation": "attach"}
    ]
    store.evaluate_placements(gold, systems="first-word")
    last = "select synset_id from placements where run_id = (select max(run_id) from runs)"
    assert rows(store, last) == [(tooth,)]


@pytest.mark.slow
@only("wordnet", "obo")
def test_its_trained_ranker_keeps_its_placements(old, store):
    query = "select settings from models where name = 'ranker'"
    before, after = (
        json.loads(found[0][0]) for found in (old_rows(old, query), rows(store, query))
    )
    if old.name == "wordnet":
        assert after == before
    else:
        labels = [key.partition("%")[0] for key in before["sense_keys"]]
        assert after == before | {"sense_keys": [id_of(store, label) for label in labels]}
    assert store.place("tiny saw", "a tiny kind of saw")[0].synset_id == id_of(store, "saw")
