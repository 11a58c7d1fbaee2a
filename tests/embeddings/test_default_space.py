"""The MiniLM encoder, and the wordnet's vectors in the store."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from miniature import SYNSETS, synset_id

from lexstore import LexstoreError, Store
from lexstore.db.database import Database
from lexstore.embeddings import encoder, encoding, shipped_vectors, word_vectors
from lexstore.embeddings.synset_vectors import SynsetVectors, quantize, vectors_in
from lexstore.embeddings.word_vectors import unit_vectors


def count_encoded(store):
    return store.sql("select count(*) as n from synset_vectors")["n"][0].as_py()


@pytest.fixture
def encoded_texts(monkeypatch):
    texts = []

    def encode(some):
        texts.extend(some)
        return encoder.encode(some)

    monkeypatch.setattr(encoding, "encode", encode)
    monkeypatch.setattr(word_vectors, "encode", encode)
    return texts


def test_the_encoder_gives_the_published_cosine():
    # The sentence-transformers quickstart gives 0.6660 and 0.1046 for these, in float32.
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    vectors = encoder.encode(texts)
    assert (vectors @ vectors[0]).tolist() == pytest.approx([1, 0.666, 0.105], abs=0.03)


def test_a_text_gets_the_same_vector_alone_and_in_a_batch():
    texts = [gloss for _, _, _, gloss, _ in SYNSETS] + ["", "word " * 1000, "猫"]
    alone = np.concatenate([encoder.encode([text]) for text in texts])
    assert np.array_equal(encoder.encode(texts), alone)


@pytest.mark.slow
def test_a_named_folder_is_used(mini, run, tmp_path, monkeypatch):
    from huggingface_hub import hf_hub_download

    tokenizer = hf_hub_download(encoder.REPOSITORY, "tokenizer.json", revision=encoder.REVISION)
    expected = mini.cosine("cat", "dog")
    # The hub's client reads its settings once, so only a new process can be without the hub.
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    named = offline | {"LEXSTORE_ENCODER": str(Path(tokenizer).parent)}
    assert str(expected) in run(mini, "cosine", "cat", "dog", "--format", "csv", env=named).stdout
    monkeypatch.setenv("LEXSTORE_ENCODER", str(tmp_path))
    for environment in (offline, None):
        failed = run(mini, "cosine", "cat", "dog", env=environment, status=1)
        assert "MiniLM encoder" in failed.stderr
        assert "--system def" in failed.stderr
    run(mini, "discriminate", "lion", "cat", "mane", "--system", "def")


@pytest.mark.parametrize("name", encoder.CHECKSUMS)
def test_another_model_of_the_same_shape_is_refused(mini, tmp_path, monkeypatch, name):
    from huggingface_hub import hf_hub_download

    tokenizer = hf_hub_download(encoder.REPOSITORY, "tokenizer.json", revision=encoder.REVISION)
    folder = shutil.copytree(Path(tokenizer).parent, tmp_path / "other")
    content = bytearray((folder / name).read_bytes())
    content[len(content) // 2] ^= 1
    (folder / name).write_bytes(content)
    monkeypatch.setenv("LEXSTORE_ENCODER", str(folder))
    with pytest.raises(LexstoreError, match=f"{name} is damaged, or is not from the MiniLM"):
        mini.encode()
    assert count_encoded(mini) == 0


@pytest.mark.slow
def test_a_worker_with_another_model_gives_no_answer(mini, tmp_path):
    from distributed import LocalCluster

    (tmp_path / "tokenizer.json").write_text("{}")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, env={"LEXSTORE_ENCODER": str(tmp_path)}, **local) as cluster,
        pytest.raises(LexstoreError, match="not from the MiniLM encoder"),
    ):
        mini.place_batch([("lynx", "a wild cat")], scheduler=cluster.scheduler_address)


def test_a_synset_with_wordnets_text_takes_the_shipped_vector(mini, encoded_texts):
    text = "entity: that which is perceived or known or inferred to have its own distinct "
    text += "existence (living or nonliving)"
    edit = "update synsets set definition = ? where name = 'entity.n.01'"
    mini.sql(edit, [text.removeprefix("entity: ")], write=True)
    mini.encode()
    assert len(encoded_texts) == count_encoded(mini) - 1
    (found,) = mini.nearest_synsets(text, top=1)
    assert found.name == "entity.n.01"
    assert 0.97 < found.cosine < 0.99


def test_the_shipped_vectors_stay_unread_if_no_text_matches(mini, monkeypatch):
    monkeypatch.delattr(encoding, "shipped_vectors")
    mini.encode()
    assert count_encoded(mini) == len(SYNSETS)


def test_all_of_wordnet_ships_close_to_its_exact_vectors(wordnet, tmp_path, encoded_texts):
    with Store(shutil.copy(wordnet.path, tmp_path)) as store:
        store.remove_embeddings("minilm")
        store.encode()
        assert (encoded_texts, count_encoded(store)) == ([], 117_659)
        sample = store.sql("from synset_vectors order by md5(synset_id) limit 500")
    exact = encoder.encode(sample["text"].to_pylist())
    assert (vectors_in(sample).unit(np.arange(500)) * exact).sum(axis=1).mean() >= 0.98
    assert shipped_vectors.FILE.stat().st_size < 15_000_000


def test_encoding_resumes_after_an_interruption(mini, monkeypatch, encoded_texts):
    monkeypatch.setattr(encoding, "TEXTS_PER_WRITE", 10)
    recording = encoding.encode

    def interrupted(texts):
        if len(encoded_texts) == 20:
            raise KeyboardInterrupt
        return recording(texts)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(encoding, "encode", interrupted)
        mini.encode()
    assert count_encoded(mini) == 20
    mini.encode()
    mini.encode()
    assert len(encoded_texts) == count_encoded(mini) == len(SYNSETS)


def test_encoding_follows_changes_to_the_wordnet(mini, encoded_texts):
    mini.encode()
    encoded_texts.clear()
    mini.sql(
        "insert into synsets (id, name, pos, definition, gloss) "
        "values ('90000001-n', 'lynx.n.01', 'n', 'a wild cat', 'a wild cat'); "
        f"delete from synsets where id = '{synset_id('sundae.n')}'; "
        f"delete from senses where synset_id = '{synset_id('sundae.n')}' or lemma = 'beast'",
        write=True,
    )
    mini.encode()
    assert encoded_texts == ["animal: a living creature that moves", "a wild cat"]
    assert count_encoded(mini) == len(SYNSETS)


def test_python_and_sql_find_the_same_synsets(mini):
    found = mini.nearest_synsets("lion: a large tawny feline with a mane", top=4)
    assert (found[0].name, found[0].cosine) == ("lion.n.01", pytest.approx(1))
    in_sql = mini.sql(
        "select *, synset_cosine(synset_id, $1) as again from nearest_synsets($1, 3)",
        [synset_id("lion.n")],
    )
    assert in_sql["synset_id"].to_pylist() == [near.synset_id for near in found[1:]]
    for column in ("cosine", "again"):
        assert in_sql[column].to_pylist() == pytest.approx([n.cosine for n in found[1:]], abs=1e-5)


def test_stored_words_equal_those_encoded_when_asked(mini):
    words, db = ["Cat", "ice_cream", "tawny", "labradoodle"], Database(mini.path)
    before = unit_vectors(db, words)
    mini.encode(words=True)
    after = unit_vectors(db, words)
    assert all(np.array_equal(after[word], before[word]) for word in words)
    assert mini.neighbours("beverages", top=1)[0].word == "beverage"
    with pytest.raises(LexstoreError, match="empty"):
        mini.neighbours(" ")


def test_a_word_that_leaves_the_wordnet_is_no_longer_a_neighbour(mini):
    assert mini.neighbours("beasts", top=1)[0].word == "beast"
    mini.sql("delete from senses where lemma = 'beast'", write=True)
    found = [near.word for near in mini.neighbours("beasts", top=1000)]
    assert "beast" not in found
    assert mini.sql("select words from spaces")["words"].to_pylist() == [len(found)]


def test_a_word_is_encoded_once_until_too_many_are_kept(mini, monkeypatch, encoded_texts):
    monkeypatch.setattr(word_vectors, "MOST_ENCODED_WORDS_KEPT", 2)
    db = Database(mini.path)
    found = [unit_vectors(db, words) for words in (["mog", "pup"], ["kit", "pup"], ["pup"])]
    assert encoded_texts == ["mog", "pup", "kit", "pup"]
    assert all(np.array_equal(each["pup"], found[0]["pup"]) for each in found)


def test_nearest_is_exact_and_the_same_in_any_batch():
    draw = np.random.default_rng(0)
    codes = quantize(draw.normal(size=(5000, 384)).astype("f4"))
    queries = draw.normal(size=(150, 384)).astype("f4")
    vectors = SynsetVectors([f"{row:08}" for row in range(5000)], codes)
    rows, cosines = vectors.nearest(queries, 5)

    plain = quantize(queries).astype(float) @ codes.T / np.linalg.norm(codes.astype(float), axis=1)
    assert np.array_equal(rows, np.argsort(-plain)[:, :5])
    assert np.array_equal(vectors.nearest(queries[140:141], 5)[1], cosines[140:141])
    assert np.array_equal(vectors.all_cosines(quantize(queries[:1]), rows[0]), cosines[:1])
