"""Edits of ingested synsets in WN-LMF, and an export that is ingested again."""

from xml.etree import ElementTree

import pytest
from edited_trees import exported, in_store
from helpers import rows, saved
from small_taxonomies import OBO, TURTLE

from lexstore import LexstoreError, Store

pytestmark = pytest.mark.slow

SHEET = [
    {"id": "T-17", "term": "mocha", "definition": "coffee with chocolate", "parent": "coffee.n.01"},
    {"id": "T-18", "term": "mog", "same_as": "cat.n.01"},
    {"term": "white mocha", "parent": "mocha"},
]
SENSES = "select synset_id, lemma, position from senses order by all"


def version(store):
    return ElementTree.parse(exported(store, "lmf")).find("Lexicon").get("version")


def test_the_whole_shows_each_edit_under_a_new_version(mini, load_in_wn):
    versions = [version(mini)]
    id = mini.synset("cat.n.01").synset_id
    for edit in ({"parents": "dog.n.01"}, {"label": "mog"}, {"definition": "a mouser"}):
        mini.edit(id, **edit)
        versions.append(version(mini))
    assert len(set(versions)) == 4
    wordnet, flagged = load_in_wn(exported(mini, "lmf"))
    (cat,) = wordnet.synsets("mog")
    assert (cat.lemmas(), cat.definition(), flagged) == (["mog", "cat"], "a mouser", {})
    assert [parent.lemmas()[0] for parent in cat.hypernyms()] == ["dog"]
    mini.undo(all=True)
    assert version(mini) == versions[0]


@pytest.mark.parametrize(
    "edit", [{"parents": "dog.n.01"}, {"label": "mog"}, {"definition": "a pet"}]
)
def test_an_extension_cannot_hold_an_edit(mini, tmp_path, edit):
    mini.edit("cat.n.01", **edit)
    for part in ("lmf-base", "lmf-extension"):
        with pytest.raises(LexstoreError, match=r"that of cat .* Export the whole"):
            mini.export(tmp_path / "out", only=["senses", part])
    assert not list((tmp_path / "out").iterdir())


@pytest.mark.parametrize("is_new_store", [False, True])
def test_a_wordnet_comes_back_with_the_users_ids(mini, tmp_path, is_new_store):
    mini.accept(SHEET)
    mini.edit("dog.n.01", label="hound", definition="it barks")
    senses, ids = rows(mini, SENSES), [mini.synset(id).synset_id for id in ("T-17", "T-18")]
    again = Store(tmp_path / "again.duckdb") if is_new_store else mini
    again.ingest_wordnet(exported(mini, "lmf"))
    assert [again.synset(id).synset_id for id in ("T-17", "T-18")] == ids
    again.accept(SHEET)
    assert rows(again, SENSES) == senses
    assert rows(again, "from changes where status in ('applied', 'waiting')") == []
    assert 'dc:identifier="T-17"' in exported(again, "lmf").read_text("utf-8")


@pytest.mark.parametrize("is_new_store", [False, True])
@pytest.mark.parametrize(
    ("name", "content"), [("tree.obo", OBO), ("tree.ttl", TURTLE)], ids=["obo", "skos"]
)
def test_a_taxonomy_comes_back_with_the_users_ids(tmp_path, name, content, is_new_store):
    store = Store(tmp_path / "tree.duckdb")
    store.ingest_taxonomy(saved(tmp_path / name, content))
    sheet = [
        {"id": "HAB:900", "term": "carr", "parent": "Swamp", "example": "an alder carr"},
        {"term": "fen", "parent": store.synset("forest").synset_id},
        {"term": "woods", "same_as": "forest"},
    ]
    store.accept(sheet)
    senses, before = rows(store, SENSES), in_store(store)
    again = Store(tmp_path / "again.duckdb") if is_new_store else store
    again.ingest_wordnet(exported(store, "lmf"))
    again.accept(sheet)
    assert rows(again, SENSES) == senses
    # WN-LMF has no scopes, which are the third part of a description.
    for id, (label, definition, _, *rest) in in_store(again).items():
        assert (label, definition, *rest) == before[id][:2] + before[id][3:]
