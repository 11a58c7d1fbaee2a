"""Hierarchies that are too deep, or have too many paths."""

import pytest

from lexstore import LexstoreError, Store
from lexstore.db import depth_limit


def chain(folder, links):
    rows = [f"c{n},level {n},c{n - 1}" for n in range(1, links + 1)]
    (folder / "chain.csv").write_text("\n".join(["id,label,parent", "c0,level 0,", *rows]))
    return folder / "chain.csv"


def test_a_chain_of_any_length_is_refused_and_leaves_no_store(tmp_path):
    store = Store(tmp_path / "chain.duckdb")
    for links in (101, 3000):
        with pytest.raises(LexstoreError, match=r"level.101 would be more than 100 links below"):
            store.ingest_taxonomy(chain(tmp_path, links))
    assert not store.path.exists()


@pytest.mark.slow
def test_a_hierarchy_cannot_grow_past_the_limit(tmp_path):
    with Store(tmp_path / "chain.duckdb") as store:
        store.ingest_taxonomy(chain(tmp_path, 99))
        store.accept([{"term": "deepest", "parent": "c99"}])
        assert store.synset("deepest").max_depth == 100
        with pytest.raises(LexstoreError, match="more than 100 links"):
            store.accept([{"term": "too deep", "parent": "deepest"}])
        above_the_root = (
            "insert into relations by name "
            "select * replace ('c0' as source_id, 'top' as target_id) "
            "from relations where relation = 'hypernym' and source_id = 'c1'"
        )
        with pytest.raises(LexstoreError, match="more than 100 links"):
            store.sql(above_the_root, write=True)


def test_a_store_from_before_the_limit_keeps_its_depth(mini, monkeypatch):
    monkeypatch.setattr(depth_limit, "MAX_DEPTH", 2)
    mini.sql("update synsets set definition = 'a pet' where name = 'cat.n.01'", write=True)
    assert mini.synset("cat").max_depth == 4


@pytest.mark.slow
def test_too_many_paths_are_refused_and_fewer_are_listed(tmp_path):
    """Each layer has two concepts, both under both of the layer above: layer n has 2**n paths."""
    rows = ["id,label,parent", "top,top,", "a0,a0,top", "b0,b0,top"]
    rows += [f"{side}{n},{side}{n},a{n - 1};b{n - 1}" for n in range(1, 25) for side in "ab"]
    (tmp_path / "diamonds.csv").write_text("\n".join(rows))
    with Store(tmp_path / "diamonds.duckdb") as store:
        store.ingest_taxonomy(tmp_path / "diamonds.csv")
        for id in ("a14", "a24"):
            with pytest.raises(LexstoreError, match=f"^The synset {id} has more than 10,000 paths"):
                store.hypernym_paths(id)
        with pytest.raises(LexstoreError, match="more than 10,000 paths"):
            store.sql("from hypernym_paths('a24')")
        assert [len(store.hypernym_paths(f"a{n}")) for n in range(14)] == [2**n for n in range(14)]
        assert store.shortest_path("a13", "b13") == ["a13", "a12", "b13"]
        in_sql = store.sql("from shortest_path('a13', 'b13')")
        assert in_sql["name"].to_pylist() == ["a13", "a12", "b13"]
        assert len(store.ancestors("a24")) == 49
