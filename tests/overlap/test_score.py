import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from miniature import write_wndb
from naive_overlap import naive_phrases, naive_score

from lexstore import LexstoreError, Store

WORDS = ["aa", "bb", "cc", "dd"]
token_lists = st.lists(st.sampled_from(WORDS), max_size=14)


@pytest.fixture(scope="module")
def store(mini_path):
    return Store(mini_path)


def scored(store, pairs):
    lists = pa.list_(pa.string())
    columns = [pa.array(side, lists) for side in zip(*pairs, strict=True)]
    query = "select overlap_score(a, b) as score, overlap_phrases(a, b) as phrases from pairs"
    return store.sql(query, tables={"pairs": pa.table(columns, ["a", "b"])}).to_pylist()


@pytest.mark.parametrize(
    ("a", "b", "score", "phrases"),
    [
        ("a b c d", "a b c x d", 9 + 1, ["a b c", "d"]),
        ("a a a", "a a", 4, ["a a"]),
        ("a b c", "b c x a b", 4 + 1, ["a b", "c"]),
        ("a b", "c d", 0, []),
        ("", "a", 0, []),
    ],
)
def test_scores_worked_by_hand(store, a, b, score, phrases):
    assert scored(store, [(a.split(), b.split())]) == [{"score": score, "phrases": phrases}]


def test_scores_equal_those_of_text_overlapfinder(store, data):
    lines = (data / "overlap" / "scored-pairs.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines]
    found = scored(store, [(a.split(), b.split()) for a, b, _ in rows])
    assert len(rows) == 1000
    assert [row["score"] for row in found] == [int(score) for *_, score in rows]


@settings(max_examples=20)
@given(st.lists(st.tuples(token_lists, token_lists), min_size=20, max_size=40))
@pytest.mark.slow
def test_the_scalar_macros_agree_with_a_naive_scorer(store, pairs):
    for (a, b), found in zip(pairs, scored(store, pairs), strict=True):
        assert found["score"] == naive_score(a, b)
        assert sorted(found["phrases"]) == sorted(naive_phrases(a, b))


@pytest.fixture(scope="module")
def repetitive(tmp_path_factory):
    """A store whose glosses are random and full of repeats, and those glosses by synset id."""
    draw = random.Random(14)
    glosses = [draw.choices(WORDS, k=draw.randint(1, 14)) for _ in range(40)]
    synsets = [(f"s{n}.n", "noun.Tops", f"s{n}", " ".join(g), "") for n, g in enumerate(glosses)]
    folder = tmp_path_factory.mktemp("repetitive")
    store = Store(folder / "store.duckdb")
    store.ingest_wordnet(write_wndb(folder / "dict", synsets))
    return store, {f"{n:08}-n": gloss for n, gloss in enumerate(glosses, 1)}


@settings(max_examples=15)
@given(st.lists(token_lists, min_size=5, max_size=10), st.sampled_from([None, 1, 3]))
@pytest.mark.slow
def test_the_join_agrees_with_a_naive_scorer(repetitive, queries, top):
    store, glosses = repetitive
    texts = [{"text_id": n, "pos": "n", "text": " ".join(q)} for n, q in enumerate(queries)]
    found = store.sql(
        f"from text_overlaps('mine', 'duluth2', {top or 'null'}, true) "
        "order by text_id, score desc, synset_id",
        tables={"mine": pa.Table.from_pylist(texts)},
    ).to_pylist()
    expected = []
    for n, query in enumerate(queries):
        ranked = sorted((-naive_score(query, gloss), id) for id, gloss in glosses.items())
        expected += [
            (n, id, -rank, sorted(naive_phrases(query, glosses[id])))
            for rank, id in ranked[:top]
            if rank
        ]
    assert [
        (row["text_id"], row["synset_id"], row["score"], sorted(row["phrases"])) for row in found
    ] == expected


def test_a_word_repeated_a_thousand_times(repetitive):
    store, glosses = repetitive
    (best,) = store.overlap("aa " * 1000, "duluth2", top=1)
    assert best.score == max(naive_score(["aa"] * 30, gloss) for gloss in glosses.values())


def test_a_mistyped_dictionary_is_an_error_in_sql(mini):
    mini.ingest_dictionary([("mog", "a small feline")], "mine")
    assert len(mini.sql("from dictionary_overlaps('mine', 'duluth2')")) > 0
    with pytest.raises(LexstoreError, match="no dictionary called mien"):
        mini.sql("from dictionary_overlaps('mien', 'duluth2')")


@settings(max_examples=5)
@given(st.lists(token_lists, min_size=5, max_size=10), st.sampled_from([1, 3]))
def test_a_lateral_join_agrees_with_a_naive_scorer(repetitive, queries, top):
    store, glosses = repetitive
    # Single words share no phrase, and take another way through the query than the rest.
    texts = [" ".join(query) for query in queries] + [f"{WORDS[0]} unheard {WORDS[1]}"]
    found = store.sql(
        f"select n, synset_id, score from mine, gloss_overlaps(line, 'duluth2', top := {top}) "
        "order by n, score desc, synset_id",
        tables={"mine": pa.table({"n": range(len(texts)), "line": texts})},
    )
    assert [tuple(row.values()) for row in found.to_pylist()] == [
        (n, id, -rank)
        for n, text in enumerate(texts)
        for rank, id in sorted((-naive_score(text.split(), g), id) for id, g in glosses.items())[
            :top
        ]
        if rank
    ]
