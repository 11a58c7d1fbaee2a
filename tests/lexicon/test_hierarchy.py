"""Depths, paths and closures."""

import random

import duckdb
import pytest
from miniature import write_wndb

from lexstore import LexstoreError, Store
from lexstore.lexicon.similarity import MEASURES

# Two loops: b, c and d hang from a root, and x and y from nothing.
LOOPS = [
    (f"{word}.n", "noun.Tops", word, "made up", " ".join(f"@ {parent}.n" for parent in parents))
    for word, parents in {
        "a": "",
        "b": "ad",
        "c": "b",
        "d": "c",
        "x": "y",
        "y": "x",
        "z": "x",
    }.items()
]


def steps(reached):
    return [(synset.name.partition(".")[0], synset.distance) for synset in reached]


def test_paths_and_depths(mini):
    assert mini.hypernym_paths("dog.n.01") == [
        ["entity.n.01", "animal.n.01", "carnivore.n.01", "dog.n.01"],
        ["entity.n.01", "animal.n.01", "pet.n.01", "dog.n.01"],
    ]
    assert mini.hypernym_paths("entity") == [["entity.n.01"]]
    assert [mini.synset(word).max_depth for word in ("entity", "cat", "dylan")] == [0, 4, 3]


def test_closures(mini):
    assert steps(mini.descendants("person")) == [("singer", 1), ("dylan", 2)]
    assert steps(mini.closure("person", "hyponym")) == [("singer", 1)]
    assert steps(mini.ancestors("sprint")) == [("run", 1), ("move", 2)]
    assert steps(mini.closure("good.a.01", "antonym", "similar")) == [("bad", 1), ("superb", 1)]
    with pytest.raises(LexstoreError, match=r"no relation 'parent'.* hypernym"):
        mini.closure("cat", "parent")


def test_lowest_common_hypernyms(mini):
    assert steps(mini.lowest_common_hypernyms("cat", "dog.n.01")) == [("carnivore", 3)]
    assert steps(mini.lowest_common_hypernyms("cat", "feline")) == [("feline", 1)]
    assert steps(mini.lowest_common_hypernyms("cat", "cat")) == [("cat", 0)]
    assert mini.lowest_common_hypernyms("run", "sing") == []


def test_the_command(run, mini):
    assert "mero_part" in run(mini, "related", "lion").stdout
    lines = run(mini, "related", "move", "hyponym", "--closure", "--format", "csv").stdout
    assert [line.split(",")[1] for line in lines.splitlines()] == [
        "name",
        "run.v.01",
        "sprint.v.01",
    ]


def test_everything_ends_on_a_hypernym_cycle(tmp_path):
    with Store(tmp_path / "loops.duckdb") as store:
        store.ingest_wordnet(write_wndb(tmp_path / "loops", LOOPS))
        assert steps(store.closure("b", "hyponym")) == [("c", 1), ("d", 2)]
        assert steps(store.descendants("a")) == [("b", 1), ("c", 2), ("d", 3)]
        assert steps(store.closure("z", "hypernym")) == [("x", 1), ("y", 2)]
        assert store.hypernym_paths("c") == [["a.n.01", "b.n.01", "c.n.01"]]
        assert store.hypernym_paths("z") == [["y.n.01", "x.n.01", "z.n.01"]]
        assert [store.synset(word).max_depth for word in "abcdxyz"] == [0, 1, 2, 3, 0, 0, 1]
        assert store.entries("z")[0].hypernyms[0].lemma == "x"
        pairs = [(a, b) for a in "abcdxyz" for b in "abcdxyz"]
        scores = store.similarity_batch(pairs, ["path", "wup", "lin"])["score"].to_pylist()
        is_joined = [(a in "xyz") == (b in "xyz") for a, b in pairs for _ in range(3)]
        assert [score is not None and 0 <= score <= 1 for score in scores] == is_joined


def test_the_loop_of_restrain(wordnet, nltk_wordnet):
    names = [synset.name for synset in wordnet.closure("restrain.v.01", "hyponym")]
    start = nltk_wordnet.synset("restrain.v.01")
    assert sorted(names) == sorted(
        {s.name() for s in start.closure(lambda s: s.hyponyms())} - {start.name()}
    )


def test_portugal_is_an_instance(wordnet):
    parents = [(link.name, link.relation) for link in wordnet.hypernyms("portugal.n.01")]
    assert parents == [("european_country.n.01", "instance_hypernym")]
    assert wordnet.sql("select count(*) as n from hypernym_closure")["n"].to_pylist() == [778_320]


def test_agreement_with_nltk(wordnet, nltk_wordnet):
    rows = wordnet.sql(
        "select name, min_depth, max_depth from synset_depths join synsets on id = synset_id "
        "where pos = 'n' order by id"
    ).to_pylist()
    sample = random.Random(0).sample(rows, 2000)
    synsets = [nltk_wordnet.synset(row["name"]) for row in sample]
    assert [tuple(row.values()) for row in sample] == [
        (synset.name(), synset.min_depth(), synset.max_depth()) for synset in synsets
    ]
    for one, other in zip(synsets[:20], synsets[20:40], strict=True):
        paths = [[step.name() for step in path] for path in one.hypernym_paths()]
        assert sorted(wordnet.hypernym_paths(one.name())) == sorted(paths)
        common = wordnet.lowest_common_hypernyms(one.name(), other.name())
        assert [s.name for s in common] == [s.name() for s in one.lowest_common_hypernyms(other)]


@pytest.mark.parametrize(
    ("query", "listed"),
    [
        ("from relation_closure('cat.n.01', ['hypernyms'])", "instance_hypernym"),
        ("from relation_closure('dog.n.01', ['hypernym', 'parts'])", "mero_part"),
        ("select word_similarity('cat', 'unknown', 'wupp')", "resnik"),
        ("from gloss_overlaps('a cat', 'duluth5')", "duluth4"),
    ],
)
def test_a_mistyped_name_in_sql_is_an_error_that_lists_the_names(mini, query, listed):
    with (
        duckdb.connect(mini.path, read_only=True) as client,
        pytest.raises(duckdb.Error, match=listed),
    ):
        client.execute(query).fetchall()


@pytest.mark.parametrize(
    "query",
    [
        "select count(*) from synsets_below({})",
        "select count(*) from synsets_above({})",
        "select count(*) from hypernym_paths({})",
        "select count(*) from relation_closure({}, ['mero_part'])",
        "select count(*) from nearest_synsets({}, 3)",
        "select count(*) from lowest_common_hypernyms('cat.n.01', {})",
        "select count(*) from shortest_path({}, 'cat.n.01')",
        "select synset_cosine('cat.n.01', {})",
        *(f"select {measure}_similarity({{}}, 'cat.n.01')" for measure in MEASURES),
        "select wup_similarity('cat.n.01', id) from (values ('dog.n.01'), ({})) as mine (id)",
        "with t as (select {} as synset_id) select count(*) from paths_above('t')",
        "with t as (select {} as synset_id) select count(*) from attribute_sources('t')",
        *(
            f"with t as (select id as id_a, {{}} as id_b from synsets) select count(*) from {call}"
            for call in (
                "shortest_paths('t')",
                "taxonomy_similarities('t')",
                "synset_similarities('t', 'lin')",
                "synset_similarities('t', 'lesk')",
            )
        ),
    ],
)
def test_an_unknown_id_in_sql_is_an_error_that_names_it(shared_mini, query):
    for id in ("anmal.n.01", "animal", "99999999-n"):
        with pytest.raises(LexstoreError, match=f"no synset with the id '{id}'"):
            shared_mini.sql(query.format(f"'{id}'"))
    (answer,) = shared_mini.sql(query.format("resolve_id('anmal.n.01')")).to_pylist()[-1].values()
    assert answer in (0, None) or "values" in query


@pytest.mark.parametrize(
    "relations", [["hyponym"], ["antonym", "similar"], ["hypernym", "hyponym"]]
)
def test_closures_in_a_loop_equal_those_of_sql(mini, relations):
    closures = mini.sql(
        "select id, synset_id, distance from synsets, relation_closure(id, ?) as found "
        "order by id, distance, found.name",
        [relations],
    )
    in_python = [
        {"id": id, "synset_id": reached.synset_id, "distance": reached.distance}
        for id in mini.sql("select id from synsets order by id")["id"].to_pylist()
        for reached in mini.closure(id, *relations)
    ]
    assert in_python == closures.to_pylist() != []


def test_a_relation_that_this_wordnet_does_not_use_is_no_error(mini):
    assert mini.closure("cat", "causes") == []


def test_ids_and_relations_may_have_spaces(mini, tmp_path):
    mini.sql("update relations set relation = 'has part' where relation = 'mero_part'", write=True)
    assert steps(mini.closure("lion", "has part")) == [("mane", 1)]
    (tree := tmp_path / "tree.csv").write_text("id,label,parent\nc 1,Cats,\nc 2,Lion,c 1\n")
    mini.ingest_taxonomy(tree)
    assert [parent.lemma for parent in mini.entries("lion")[0].hypernyms] == ["Cats"]
