"""Cosines and neighbours in an ingested space."""

import shutil

import duckdb
import numpy as np
import pytest

from lexstore import LexstoreError, Store
from lexstore.embeddings import neighbours

PLANE = "cat 3 4\ndog 4 3\nCat 0 1\nice_cream -3 4\nsaw 0 -2\nnothing 0 0\n"


@pytest.fixture(scope="module")
def spaces(mini_path, tmp_path_factory):
    """A folder with two small files of vectors, and a store that has ingested both."""
    folder = tmp_path_factory.mktemp("spaces")
    with Store(shutil.copy(mini_path, folder / "store.duckdb")) as store:
        for name, content in [("plane", PLANE), ("cube", "cat 1 2 3\ndog 1 2 3\n")]:
            (folder / name).write_text(content)
            store.ingest_embeddings(folder / name, name)
    return folder


@pytest.fixture
def plane(spaces, tmp_path):
    with Store(shutil.copy(spaces / "store.duckdb", tmp_path)) as store:
        yield store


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


@pytest.mark.parametrize(
    "call",
    [
        "from nearest_words('dog', '{}', 3)",
        "select count(*) from nearest_words('unicorn', '{}', 3)",
        "from words_near_vector([1, 0], '{}', 3)",
        "from word_vectors('senses_as_words', '{}')",
        "select cosine_similarity('dog', 'cat', '{}')",
        "select word_vector(word, space) from (select *, '{}' as space from senses_as_words)",
    ],
)
def test_a_mistyped_space_is_an_error_in_sql(plane, call):
    query = "with senses_as_words as (select lemma as word from senses) " + call
    with pytest.raises(LexstoreError, match=r"space 'minlm'\. Choose from: cube, minilm, plane"):
        plane.sql(query.format("minlm"))
    plane.sql(query.format("plane"))


def test_a_mistyped_space_is_an_error_in_a_store_without_vectors(mini):
    for query in ("select word_vector('dog', 'x')", "from nearest_words('dog', 'x', 1)"):
        with pytest.raises(LexstoreError, match="Choose from: minilm"):
            mini.sql(query)


def test_conceptnets_keys_match_english_words(mini, tmp_path):
    keys = "/c/fr/chat 0 1\n/c/en/chat 3 4\n/c/en/ice_cream 4 3\n/c/en/t_shirt 1 0\n"
    (tmp_path / "keys").write_text(keys)
    mini.ingest_embeddings(tmp_path / "keys", "net")
    assert mini.cosine("chat", "Ice cream", embeddings="net") == 0.96
    assert mini.cosine("/c/fr/chat", "T-shirt", embeddings="net") == 0
    assert mini.neighbours("chat", embeddings="net", top=1)[0].word == "/c/en/ice_cream"


def test_a_space_in_memory_answers_as_the_file_and_gensim_do(mini, tmp_path, monkeypatch):
    model = pytest.importorskip("gensim.models").KeyedVectors(50)
    model.add_vectors(
        [f"w{n}" for n in range(500)], np.random.default_rng(0).normal(size=(500, 50))
    )
    model.save_word2vec_format(tmp_path / "many", binary=True)
    mini.ingest_embeddings(tmp_path / "many", "many")

    def ask():
        cosines = [mini.cosine("w0", f"W{n}", embeddings="many") for n in range(4)]
        return cosines, mini.neighbours("W7", embeddings="many")

    cosines, found = ask()
    assert cosines == pytest.approx([model.similarity("w0", f"w{n}") for n in range(4)], abs=1e-6)
    assert [near.word for near in found] == [word for word, _ in model.most_similar("w7")]
    mini.close()
    monkeypatch.setattr(neighbours, "MOST_BYTES_LOADED", 0)
    assert ask() == (cosines, found)


def test_a_space_in_memory_follows_a_replacement(plane, spaces):
    assert [plane.cosine("cat", "dog", embeddings="plane") for _ in range(3)] == [0.96] * 3
    assert len(plane.neighbours("cat", embeddings="plane")) == 4
    with pytest.raises(LexstoreError, match="no vector for 'nothing'"):
        plane.cosine("cat", "nothing", embeddings="plane")
    plane.ingest_embeddings(spaces / "cube", "plane", replace=True)
    assert [plane.cosine("cat", "dog", embeddings="plane") for _ in range(3)] == [1] * 3


def test_the_commands(plane, run):
    options = ("--embeddings", "plane", "--format", "csv")
    assert run(plane, "cosine", "cat", "dog", *options).stdout.split()[1] == "cat,dog,0.96"
    assert run(plane, "neighbours", "cat", "--top", 1, *options).stdout.split()[1:] == ["dog,0.96"]
    assert "either two words" in run(plane, "cosine", "cat", status=1).stderr
