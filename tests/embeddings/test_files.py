"""Vector files as people have them, and damaged ones."""

import bz2
import gzip
import lzma
import struct
import sys
import zipfile

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexstore import LexstoreError, Store
from lexstore.ingest.vectors.files import open_vectors
from lexstore.limits import MAX_VECTOR_DIMENSIONS, MAX_VECTOR_LINE_BYTES, MAX_VECTOR_WORD_BYTES

# 32.0 and 8.625 put a space and a line feed among the bytes of a binary row.
VECTORS = {"cat": [0.5, -1.0, 8.625], "café": [2.5, 0.25, 0.0], "null": [-3.0, 32.0, 0.125]}
TEXT = "cat 0.5 -1 8.625\ncafé 2.5 0.25 0\nnull -3 3.2e1 +0.125\n".encode()


def binary(rows, size=None, end=b"\n"):
    body = b"".join(word + b" " + struct.pack("<3f", *vector) + end for word, vector in rows)
    return b"%d 3\n" % (len(rows) if size is None else size) + body


ROWS = [(word.encode(), vector) for word, vector in VECTORS.items()]
FORMS = {
    "word2vec binary": binary(ROWS),
    "binary without line ends": binary(ROWS, end=b""),
    "word2vec text": b"3 3\n" + TEXT,
    "GloVe": TEXT,
    "fastText": b"3 3\n" + TEXT.replace(b"\n", b" \n"),
    "Windows": b"\xef\xbb\xbf" + (b"3 3\n" + TEXT).replace(b"\n", b"\r\n"),
    "tabs and blank lines": b"\n" + TEXT.replace(b" ", b"\t").replace(b"\n", b"\n\n"),
    "no last line end": TEXT.rstrip(),
}


def zstandard(content):
    return pa.compress(content, "zstd", asbytes=True)


PACKINGS = [bytes, gzip.compress, bz2.compress, lzma.compress, zstandard]


def stored(store, space="test"):
    rows = store.sql("select word, vector from embeddings where space = ?", [space]).to_pylist()
    assert len(rows) == len({row["word"] for row in rows})
    return {row["word"]: row["vector"] for row in rows}


@pytest.fixture
def ingest(mini, tmp_path):
    def ingest_bytes(content, **options):
        (tmp_path / "vectors").write_bytes(content)
        return mini.ingest_embeddings(tmp_path / "vectors", "test", **options)

    return ingest_bytes


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(mini, ingest, form, pack):
    space = ingest(pack(FORMS[form]))
    assert (space.words, space.dimensions) == (3, 3)
    assert stored(mini) == VECTORS


@pytest.mark.parametrize("name", ["v.txt.bz2", "v.gz", "v"])
@pytest.mark.parametrize("pack", PACKINGS)
def test_compression_is_told_from_the_content(tmp_path, pack, name):
    (tmp_path / name).write_bytes(pack(TEXT))
    with open_vectors(tmp_path / name) as file:
        read = {word.decode(): [*struct.unpack("<3f", numbers)] for word, numbers in file.rows}
    assert read == VECTORS


def test_a_zip_must_hold_one_file(mini, tmp_path):
    with zipfile.ZipFile(tmp_path / "v.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.vec", TEXT)
    mini.ingest_embeddings(tmp_path / "v.zip", "test")
    assert stored(mini) == VECTORS
    with zipfile.ZipFile(tmp_path / "v.zip", "a") as archive:
        archive.writestr("b.vec", TEXT)
    with pytest.raises(LexstoreError, match="holds 2 files"):
        mini.ingest_embeddings(tmp_path / "v.zip", "test")


@pytest.mark.parametrize("header", [b"", b"6 3\n"])
def test_a_word_may_hold_spaces_and_numbers(mini, ingest, header):
    ingest(header + b"route 66 1 2 3\nmy name 4 5 6\n. . . 7 8 9\n" + TEXT)
    assert stored(mini) == VECTORS | {
        "route 66": [1, 2, 3],
        "my name": [4, 5, 6],
        ". . .": [7, 8, 9],
    }


@pytest.mark.parametrize(
    "content", [binary([(b"caf\xe9", [1, 2, 3]), *ROWS]), b"4 3\ncaf\xe9 1 2 3\n" + TEXT]
)
def test_a_word_that_is_not_utf8_is_skipped_and_counted(mini, ingest, content, caplog):
    assert ingest(content).unreadable == 1
    assert stored(mini) == VECTORS
    assert "Skipped 1 of 4 rows because the word is blank or not UTF-8" in caplog.text


def test_the_first_of_a_repeated_word_wins(mini, ingest, caplog):
    assert ingest(TEXT + b"cat 9 9 9\n").repeated == 1
    assert stored(mini) == VECTORS
    assert "'cat' in row 4" in caplog.text


def test_a_limit_stops_before_later_faults(mini, ingest):
    ingest(b"9 3\n" + TEXT + b"broken 1\n", limit=2)
    assert stored(mini).keys() == {"cat", "café"}
    assert ingest(TEXT, limit=10**20, replace=True).words == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (binary(ROWS, size=5), "3 rows, fewer than the 5 that its header says"),
        (b"5 3\n" + TEXT, "3 rows, fewer than the 5 that its header says"),
        (b"2 3\n" + TEXT, "3 rows, more than the 2"),
        (binary(ROWS)[:-5], "middle of row 3"),
        (b"3 2\n" + TEXT, "header says 2 dimensions, but the rows have 3"),
        (b"3 4\n" + TEXT, "line 2: expected a word and 4 numbers"),
        (TEXT + b"dog 1 2\n", "line 4: expected a word and 3 numbers"),
        (TEXT + b"dog -0.25 1 2 3\n", "line 4: .* it has 4 fields"),
        (TEXT + b"dog 1 x 2\n", "line 4: .* not a number"),
        (TEXT + b"dog 1 1_0 2\n", "line 4: .* not a number"),
        (TEXT + b"dog 1 1e50 2\n", "row 4: the vector of 'dog' holds NaN or infinity"),
        (TEXT + b"dog 1 nan 2\n", "row 4: the vector of 'dog' holds NaN"),
        (gzip.compress(TEXT)[:-9], "cannot be read"),
        (TEXT.decode().encode("utf-16"), "UTF-16"),
        (b"term,definition\ncat,a pet\n", "line 1: expected a word followed by numbers"),
        (TEXT.replace(b"\n", b"\r"), "line ends"),
        (b"", "line 1"),
        (b"0 3\n", "holds no vectors"),
        (b"1 %d\n" % (MAX_VECTOR_DIMENSIONS + 1), "16,385 dimensions"),
        (TEXT + b"x" * (MAX_VECTOR_LINE_BYTES + 1), "line 4: over the limit"),
        (binary([*ROWS, (b"x" * 2 * MAX_VECTOR_WORD_BYTES, [1, 2, 3])]), "row 4: the word is long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_and_the_space_is_unchanged(mini, ingest, content, message):
    ingest(b"old 1 2\n")
    with pytest.raises(LexstoreError, match=message):
        ingest(content, replace=True)
    assert stored(mini) == {"old": [1, 2]}


@st.composite
def damaged_files(draw):
    pack = draw(st.sampled_from(PACKINGS))
    content = pack(draw(st.sampled_from(list(FORMS.values()))))
    start = draw(st.integers(0, len(content)))
    end = draw(st.integers(start, min(start + 4, len(content))) | st.just(len(content)))
    return content[:start] + draw(st.binary(max_size=4)) + content[end:]


@settings(max_examples=500)
@given(content=damaged_files())
def test_damage_never_gets_past_the_reader_as_another_error(tmp_path, content):
    (tmp_path / "damaged").write_bytes(content)
    try:
        with open_vectors(tmp_path / "damaged") as file:
            assert all(len(numbers) == 4 * file.dimensions for _, numbers in file.rows)
    except LexstoreError as error:
        assert str(tmp_path / "damaged") in str(error)


@settings(max_examples=20)
@given(content=damaged_files())
def test_damage_gives_a_clear_error_or_a_consistent_space(mini, ingest, content):
    before = stored(mini)
    try:
        space = ingest(content, replace=True)
    except LexstoreError as error:
        assert "vectors" in str(error)
        assert stored(mini) == before
    else:
        assert [len(vector) for vector in stored(mini).values()] == [space.dimensions] * space.words


@pytest.mark.parametrize("is_binary", [True, False])
def test_a_file_of_many_batches_agrees_with_gensim(mini, tmp_path, is_binary):
    model = pytest.importorskip("gensim.models").KeyedVectors(100)
    model.add_vectors(
        [f"w{n}" for n in range(3000)], np.random.default_rng(0).normal(size=(3000, 100))
    )
    model.save_word2vec_format(tmp_path / "many", binary=is_binary)
    mini.ingest_embeddings(tmp_path / "many", "test")
    assert stored(mini) == {word: model[word].tolist() for word in model.index_to_key}


def test_a_pickle_is_loaded_only_when_its_format_is_named(mini, tmp_path):
    model = pytest.importorskip("gensim.models").KeyedVectors(3)
    model.add_vectors(list(VECTORS), list(VECTORS.values()))
    model.save(str(tmp_path / "model.kv"))
    with pytest.raises(LexstoreError, match="add `format='gensim'`"):
        mini.ingest_embeddings(tmp_path / "model.kv", "test")
    mini.ingest_embeddings(tmp_path / "model.kv", "test", format="gensim")
    assert stored(mini) == VECTORS


def test_only_a_downloader_name_reaches_the_downloader(mini, tmp_path, monkeypatch):
    pytest.importorskip("gensim")
    (tmp_path / "fetched.gz").write_bytes(gzip.compress(FORMS["word2vec text"]))
    asked = []

    def load(name, return_path):
        asked.append((name, return_path))
        return str(tmp_path / "fetched.gz")

    monkeypatch.setattr("gensim.downloader.load", load)
    mini.ingest_embeddings("glove-twitter-25", "test")
    with pytest.raises(LexstoreError, match=r"There is no file glove\.6B\.txt"):
        mini.ingest_embeddings("glove.6B.txt", "test")
    assert asked == [("glove-twitter-25", True)]
    assert stored(mini) == VECTORS


def test_without_gensim_only_what_is_gensims_own_is_refused(mini, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    path = tmp_path / "vectors.bin"
    path.write_bytes(binary(ROWS))
    with pytest.raises(LexstoreError, match=r"own format needs gensim.*Python 3\.14"):
        mini.ingest_embeddings(path, "test", format="gensim")
    with pytest.raises(LexstoreError, match=r"needs gensim.*Download the model's file yourself"):
        mini.ingest_embeddings("glove-twitter-25", "test")
    mini.ingest_embeddings(path, "test")
    assert stored(mini) == VECTORS


def test_ingesting_again_replaces_and_removing_leaves_other_spaces(mini, ingest, tmp_path):
    ingest(TEXT)
    mini.ingest_embeddings(tmp_path / "vectors", "other")
    ingest(TEXT)
    assert stored(mini) == VECTORS
    mini.remove_embeddings("test")
    assert (stored(mini), stored(mini, "other")) == ({}, VECTORS)
    with pytest.raises(LexstoreError, match="Choose from: minilm, other"):
        mini.remove_embeddings("test")


def test_different_vectors_under_a_name_in_use_need_replace(mini, ingest):
    ingest(TEXT)
    with pytest.raises(LexstoreError, match="replace=True"):
        ingest(b"one 1 2 3\n")
    assert stored(mini) == VECTORS
    assert ingest(b"one 1 2 3\n", replace=True).words == 1


def test_the_command_reads_a_pipe_and_fails_cleanly(mini, run):
    options = ("ingest", "embeddings", "/dev/stdin", "--name")
    assert "holds 3 words" in run(mini, *options, "test", input=TEXT.decode(), process=True).stderr
    assert "default space" in run(mini, *options, "minilm", input="", status=1).stderr
    assert stored(Store(mini.path)) == VECTORS
