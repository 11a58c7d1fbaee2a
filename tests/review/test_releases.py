"""A later release in the same store: what is published, what is replayed, and what waits."""

import csv

import duckdb
import pytest
from helpers import rows, saved
from hierarchies import assert_derived_tables_are_current, concepts, main_tables, obo, parents, x

from lexstore import LexstoreError, Store

BASE = ("1 shape", "2 round | is_a 1 | def like a ball", "3 flat | is_a 1", "4 oval | is_a 2")
CHIPPED = {"term": "chipped", "definition": "with a chip", "parent": "flat"}


@pytest.fixture
def store(tree):
    with tree("x.obo", obo(*BASE)) as store:
        yield store


def release(store, *terms, without=()):
    """Ingest the first release with these terms added or replaced, and some left out."""
    by_number = {term.split()[0]: term for term in (*BASE, *terms)}
    kept = [term for number, term in by_number.items() if int(number) not in without]
    store.ingest_taxonomy(saved(store.path.with_name("x.obo"), obo(*kept)))


def statuses(store):
    return rows(store, "select kind, status from changes")


def test_runs_and_tables_stay_and_the_command_says_what_changed(store, caplog):
    store.place_batch([("egg", "an oval shape")], system="first-word")
    store.sql("create table mine (id text references synsets (id))", write=True)
    store.sql(f"insert into mine values ('{x(2)}')", write=True)
    store.accept([CHIPPED])
    release(store, "4 oval | is_a 1", "2 circular | is_a 1", "9 long | is_a 1", "8 x | obsolete")
    assert "1 added, 1 moved, 1 relabelled, 1 redefined, 0 made obsolete, 0 removed" in caplog.text
    assert "0 published, 1 replayed, 0 waiting" in caplog.text
    assert (len(store.runs()), rows(store, "from mine")) == (1, [(x(2),)])
    assert parents(store, "chipped") == ["flat"]
    assert_derived_tables_are_current(store)
    store.undo()
    assert store.lookup("chipped") == []


@pytest.mark.parametrize(
    ("published", "id"),
    [
        ("5 chipped | is_a 3", x(5)),
        ("5 nicked | is_a 3 | def with a chip", x(5)),
        ("77 Chipped | is_a 2 | def reworded", x(77)),
        ("77 damaged | is_a 3 | synonym chipped", x(77)),
    ],
)
def test_an_accepted_concept_that_the_release_has_becomes_the_releases(store, published, id):
    review = [CHIPPED, {"term": "chipped twice", "parent": "chipped"}]
    store.accept(review)
    release(store, published)
    assert statuses(store) == [("add", "published"), ("add", "applied")]
    assert store.hypernyms("chipped twice")[0].synset_id == store.synset(x(5)).synset_id == id
    assert store.accept(review)["change"].to_pylist() == ["unchanged"] * 2
    assert rows(store, "select term from accepted_senses") == [("chipped twice",)]
    assert len(store.lookup("chipped")) <= 1
    store.undo()
    assert store.synset(id) and not store.lookup("chipped twice")
    with pytest.raises(LexstoreError, match="The release has all of acceptance 1"):
        store.undo(1)


def test_an_id_that_the_release_gave_to_something_else_is_minted_again(store, caplog):
    store.accept([CHIPPED])
    sheet = store.place_batch([("nick", "a chipped")], system="first-word")
    sheet = [sheet.to_pylist()[0] | {"accept": "yes"}]
    assert sheet[0]["synset_id"] == x(5)
    release(store, "5 long | is_a 3", "6 short | is_a 1")
    assert f"{x(5)} is now {x(7)}" in caplog.text
    assert (store.synset(x(5)).name, store.synset(x(7)).name) == ("long", "chipped")
    with pytest.raises(LexstoreError, match="differ"):
        store.accept(sheet)
    assert store.accept(run=1, all=True)["target"].to_pylist() == ["chipped"]


def test_published_changes_that_a_release_takes_back_are_listed_once(store, caplog):
    store.accept([CHIPPED])
    store.edit("oval", parents="flat")
    store.edit("round", label="circular")
    circular = "2 circular | is_a 1 | def like a ball"
    release(store, "5 chipped | is_a 3", "4 oval | is_a 3", circular)
    assert "this one does not" not in caplog.text
    release(store, circular)
    assert "this one does not:\n  chipped (add)\n  oval (move)\nThey are" in caplog.text
    caplog.clear()
    release(store, circular)
    assert "this one does not" not in caplog.text


def test_an_old_row_does_not_double_a_concept_that_came_back_under_another_id(store):
    store.accept([CHIPPED])
    release(store, "5 chipped | is_a 3")
    release(store)
    release(store, "77 chipped | is_a 3")
    assert store.accept([CHIPPED])["change"].to_pylist() == ["known"]
    assert rows(store, "select synset_id from senses where lemma = 'chipped'") == [(x(77),)]


def test_a_change_waits_again_when_what_superseded_it_is_undone(store):
    store.edit("flat", label="plane")
    release(store, "3 level | is_a 1")
    store.edit("level", label="even")
    store.undo()
    assert statuses(store) == [("relabel", "waiting")]
    release(store)
    assert parents(store, "plane") == ["shape"]


def test_a_withdrawal_that_waits_is_settled_by_making_the_concept_obsolete(store):
    store.accept([CHIPPED])
    store.accept([CHIPPED | {"accept": "no"}])
    release(store, "5 chipped | is_a 3")
    assert ("withdraw", "waiting") in statuses(store)
    store.edit("chipped", obsolete=True)
    assert ("withdraw", "superseded") in statuses(store)


def test_an_older_homonym_is_not_taken_for_an_accepted_concept(store):
    store.accept([{"term": "oval", "parent": "flat", "existing": "new"}])
    release(store, "9 long | is_a 1")
    assert len(store.lookup("oval")) == 2


def test_changes_follow_a_replaced_concept(store):
    store.accept([CHIPPED, {"term": "level", "same_as": "flat"}])
    release(store, "3 obsolete flat | replaced_by 8", "8 x | replaced_by 9", "9 planar | is_a 1")
    assert parents(store, "chipped") == ["planar"]
    assert store.synset("planar").lemmas == ("planar", "level")


def test_a_change_that_no_longer_applies_waits_and_applies_again_later(store, caplog):
    store.accept([CHIPPED, {"term": "chipped twice", "parent": "chipped"}])
    before = concepts(store)
    release(store, "3 flat | obsolete")
    assert f"chipped (add): its parent flat ({x(3)}) is obsolete" in caplog.text
    assert (statuses(store), store.lookup("chipped twice")) == ([("add", "waiting")] * 2, [])
    release(store)
    assert concepts(store) == before


def test_a_waiting_concept_is_given_another_parent_or_withdrawn(store):
    store.accept(
        [CHIPPED, {"term": "level", "parent": "flat"}, {"term": "even", "same_as": "flat"}]
    )
    release(store, without=[3])
    assert store.accept([CHIPPED | {"parent": "shape"}])["synset_id"].to_pylist() == [x(5)]
    store.accept([{"term": "level", "accept": "no"}, {"term": "even", "accept": "no"}])
    assert "waiting" not in {status for _, status in statuses(store)}
    release(store)
    assert parents(store, "chipped") == ["shape"]
    assert store.lookup("level") == store.lookup("even") == []


@pytest.mark.parametrize(
    ("edit", "changed", "status", "reason"),
    [
        ({"parents": "flat"}, "4 oval | is_a 3", "published", None),
        ({"parents": "flat"}, "4 egg | is_a 2", "applied", None),
        ({"parents": "flat"}, "4 oval | is_a 1", "waiting", "moved it elsewhere"),
        ({"parents": "flat"}, "3 flat | is_a 4", "waiting", "cycle: oval under flat under oval"),
        ({"label": "egg"}, "4 egg | is_a 2", "published", None),
        ({"label": "egg"}, "4 ovate | is_a 2", "waiting", "another label"),
        ({"definition": "mine"}, "4 oval | is_a 2 | def theirs", "waiting", "another definition"),
        ({"definition": "mine"}, "4 oval | obsolete", "waiting", "made it obsolete"),
        ({"obsolete": True}, "4 oval | obsolete", "published", None),
        ({"obsolete": True}, "4 egg | is_a 2", "applied", None),
    ],
)
def test_an_edit_meets_the_editors_own(store, edit, changed, status, reason):
    store.edit("oval", **edit)
    release(store, changed)
    ((found_status, found_reason),) = rows(store, "select status, reason from changes")
    assert found_status == status
    assert (reason or "") in (found_reason or "")


def test_a_release_that_was_exported_between_two_edits_holds_the_first(store):
    store.edit("oval", parents="flat")
    store.edit("oval", parents="shape")
    release(store, "4 oval | is_a 3")
    assert statuses(store) == [("move", "published"), ("move", "applied")]
    assert parents(store, "oval") == ["shape"]


def test_new_children_of_a_merged_concept_move_too_and_are_undone_with_it(store):
    store.edit("round", same_as="flat")
    release(store, "9 spherical | is_a 2")
    assert parents(store, "spherical") == parents(store, "oval") == ["flat"]
    store.undo()
    assert parents(store, "spherical") == ["round"]


def test_an_edit_made_by_another_client_is_replayed(store):
    store.close()
    with duckdb.connect(store.path) as client:
        client.execute("update synsets set definition = 'mine' where name = 'flat'")
    release(store, "9 long | is_a 1")
    assert store.synset("flat").definition == "mine"


def test_a_table_without_ids_is_followed_by_its_labels(tree, tmp_path):
    store = tree("t.csv", "path\nHome > Lamps\nGarden > Tools\n")
    store.accept([{"term": "Floor lamps", "parent": "Lamps"}, {"term": "Rakes", "parent": "Tools"}])
    store.edit("Garden", label="Outdoors")
    later = "path\nHome > Lamps\nHome > Tools\nOutdoors > Tools > Rakes\n"
    store.ingest_taxonomy(saved(tmp_path / "t.csv", later))
    assert [status for _, status in statuses(store)] == ["applied", "published", "published"]
    assert len(concepts(store)) == 7


def test_an_unrelated_tree_is_refused_once_there_is_work(store, tmp_path):
    store.accept([CHIPPED])
    before = main_tables(store)
    with pytest.raises(LexstoreError, match="not a release of that one"):
        store.ingest_taxonomy(saved(tmp_path / "other.csv", "id,term,parent\n1,tool,\n2,saw,1\n"))
    assert main_tables(store) == before


@pytest.mark.slow
def test_training_follows_a_concept_that_is_relabelled_and_merged(store):
    labelled = [
        {"term": f"zorg {n}", "definition": f"a zorg, {n}", "parent": "oval"} for n in range(12)
    ]
    store.train_placements(labelled)
    release(store, "4 x | replaced_by 9", "9 egg | is_a 2")
    assert store.place("zorg 13", "a zorg, 13")[0].synset == "egg"


@pytest.mark.parametrize("name", ["d3fend", "eco", "edam", "physh", "plant-trait", "psi-ms", "sio"])
def test_a_published_vocabulary_is_followed_to_its_next_release(data, tmp_path, name):
    folder = data / "releases" / name
    (older,), (newer,) = folder.glob("older.*"), folder.glob("newer.*")
    with (folder / "additions.csv").open(encoding="utf-8") as file:
        additions = list(csv.DictReader(file))
    # Half keep their real ids. The others get minted ones, which the release uses otherwise.
    terms = [
        {"id": row["id"] if n % 2 else n + 1, "term": row["term"], "definition": row["definition"]}
        for n, row in enumerate(additions)
    ]
    with Store(tmp_path / "kept.duckdb") as kept, Store(tmp_path / "fresh.duckdb") as fresh:
        kept.ingest_taxonomy(older)
        kept.place_batch([term | {"id": str(term["id"])} for term in terms])
        added = kept.accept(run=1, all=True)["change"].to_pylist().count("added")
        kept.ingest_taxonomy(newer)
        fresh.ingest_taxonomy(newer)
        assert added > len(additions) / 2
        assert main_tables(kept) == main_tables(fresh)
        assert rows(kept, "from changes where status <> 'published'") == []
        assert kept.runs()["items"].to_pylist() == [len(additions)]


def test_the_editors_side_of_a_conflict_is_kept_by_confirming_it(store):
    store.edit("oval", label="egg", parents="flat")
    release(store, "4 ovate | is_a 2")
    store.edit("ovate", label="ovate")
    assert statuses(store)[:2] == [("relabel", "superseded"), ("move", "applied")]
    assert len(store.edit("ovate", label="ovate")) == 0
    release(store)
    assert store.synset(x(4)).name == "oval"


def test_an_old_row_does_not_edit_a_concept_that_the_release_calls_otherwise(store):
    store.accept([CHIPPED])
    release(store, "5 chipped | is_a 3")
    release(store, "5 dune | is_a 3")
    assert store.accept([CHIPPED])["change"].to_pylist() == ["unchanged"]
    with pytest.raises(LexstoreError, match="which the release calls dune"):
        store.accept([CHIPPED | {"definition": "with a nick"}])


def test_leaving_a_parent_that_is_then_replaced_keeps_the_other_parent(tree, tmp_path):
    store = tree("t.csv", "id,term,parent\n1,land,\n2,water,\n3,bog,1; 2\n")
    store.edit("bog", parents="water")
    later = "id,term,parent,obsolete,replaced_by\n1,land,,true,2\n2,water,,,\n3,bog,2,,\n"
    (tmp_path / "later.csv").write_text(later)
    store.ingest_taxonomy(tmp_path / "later.csv")
    links = "select target_id from relations where source_id = '3' and relation = 'hypernym'"
    assert rows(store, links) == [("2",)]
    assert rows(store, "select kind, status from changes") == [("move", "published")]
