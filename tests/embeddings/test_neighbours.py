"""Cosines and neighbours in an ingested space."""

import duckdb
import pytest

from lexstore import LexstoreError

PLANE = "cat 3 4\ndog 4 3\nCat 0 1\nice_cream -3 4\nsaw 0 -2\nnothing 0 0\n"


@pytest.fixture
def plane(mini, tmp_path):
    for name, content in [("plane", PLANE), ("cube", "cat 1 2 3\ndog 1 2 3\n")]:
        (tmp_path / name).write_text(content)
        mini.ingest_embeddings(tmp_path / name, name)
    return mini


@pytest.mark.parametrize(
    ("word", "cosine"), [("dog", 24 / 25), ("Cat", 4 / 5), ("DOG", 24 / 25), ("Ice Cream", 7 / 25)]
)
def test_cosine_takes_the_spelling_as_typed_first(plane, word, cosine):
    assert plane.cosine("cat", word, embeddings="plane") == pytest.approx(cosine)
    in_sql = plane.sql("select cosine_similarity('cat', ?, 'plane') as cosine", [word])
    assert in_sql["cosine"].to_pylist() == [pytest.approx(cosine)]


@pytest.mark.parametrize("word", ["unicorn", "nothing"])
def test_a_word_without_a_direction_is_named(plane, word):
    with pytest.raises(LexstoreError, match=f"no vector for '{word}'"):
        plane.cosine("cat", word, embeddings="plane")


def test_a_batch_keeps_order_extras_and_gaps(plane, caplog):
    pairs = [{"word1": "cat", "word2": word, "id": word} for word in ("saw", "unicorn", "dog")]
    rows = plane.cosine_batch(pairs, embeddings="plane")
    assert rows["cosine"].to_pylist() == [pytest.approx(-0.8), None, pytest.approx(0.96)]
    assert rows["id"].to_pylist() == ["saw", "unicorn", "dog"]
    assert "1 of 3 pairs" in caplog.text


def test_neighbours_leave_out_the_word_itself_and_zero_vectors(plane):
    found = [(near.word, near.cosine) for near in plane.neighbours("cat", embeddings="plane")]
    assert found == [("dog", 0.96), ("Cat", 0.8), ("ice_cream", 0.28), ("saw", -0.8)]
    assert plane.neighbours("Cat", embeddings="plane", top=1)[0].word == "cat"


def test_the_macros_work_in_plain_duckdb_on_the_callers_own_columns(plane):
    plane.close()
    with duckdb.connect(plane.path, read_only=True) as client:
        nearest = client.sql("select word from nearest_words('cat', 'plane', 2)").fetchall()
        missing = client.sql("from nearest_words('unicorn', 'plane', 2)").fetchall()
        cosines = client.sql(
            "select cosine_similarity(word, 'dog', space) "
            "from (values (1, 'cat', 'plane'), (2, 'cat', 'cube'), (3, 'saw', 'cube')) "
            "as mine (n, word, space) order by n"
        ).fetchall()
    assert (nearest, missing) == ([("dog",), ("Cat",)], [])
    assert [cosine for (cosine,) in cosines] == [pytest.approx(0.96), pytest.approx(1), None]


def test_the_commands(plane, run):
    options = ("--embeddings", "plane", "--format", "csv")
    assert run(plane, "cosine", "cat", "dog", *options).stdout.split()[1] == "cat,dog,0.96"
    assert run(plane, "neighbours", "cat", "--top", 1, *options).stdout.split()[1:] == ["dog,0.96"]
    assert "either two words" in run(plane, "cosine", "cat", status=1).stderr
