"""Information-content files, on the miniature wordnet."""

import shutil
import zipfile
from math import inf, log

import pytest
from helpers import saved
from hypothesis import given, settings
from hypothesis import strategies as st
from miniature import SYNSETS

from lexstore import LexstoreError, Store, limits

COUNTS = {"entity.n": 64, "animal.n": 32, "carnivore.n": 16, "feline.n": 8, "cat.n": 4, "dog.n": 2}
TEXT = "wnver::abc\n" + "".join(
    f"{offset}{key[-1]} {COUNTS.get(key, 0)}{'' if links else ' ROOT'}\n"
    for offset, (key, *_, links) in enumerate(SYNSETS, 1)
    if key[-1] in "nv"
)


def test_the_file_serves_until_it_is_removed(run, mini, tmp_path):
    from_tags = mini.similarity("cat", "dog.n.01", "resnik").score
    run(
        mini,
        "ingest",
        "information-content",
        saved(tmp_path / "ic-toy.dat", TEXT.replace("\n", "\r\n")),
    )
    scores = [mini.similarity("cat", "dog.n.01", m).score for m in ("resnik", "jcn", "lin")]
    assert scores == pytest.approx([log(4), 1 / log(32), 4 / 9])
    run(mini, "remove", "information-content")
    assert mini.similarity("cat", "dog.n.01", "resnik").score == from_tags


def test_synsets_that_the_corpus_lacks(mini, tmp_path):
    mini.ingest_information_content(saved(tmp_path / "ic-toy.dat", TEXT))

    def scores(a, b):
        return [mini.similarity(a, b, measure).score for measure in ("resnik", "jcn", "lin")]

    assert scores("cat", "lion") == pytest.approx([log(8), 0, 0])
    assert scores("lion", "lion") == pytest.approx([log(8), inf, 1])
    assert scores("sundae", "coffee") == [0, 0, 0]


def test_a_file_of_nltk_is_found_by_name(mini, tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet_ic.zip", "w") as archive:
        archive.writestr("wordnet_ic/ic-toy.dat", TEXT)
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    with pytest.raises(LexstoreError, match=r"ic-none\.dat does not exist"):
        mini.ingest_information_content("ic-none.dat")
    mini.ingest_information_content("ic-toy.dat")
    assert mini.similarity("cat", "lion", "resnik").score == pytest.approx(log(8))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.replace("2n 32", "2n -32"), "line 3: not a synset and its count"),
        (TEXT.replace("3n 16", "2n 16"), "line 4: a second count for 00000002-n"),
        (TEXT + "99n 1\n", "line 30: the store's wordnet has no synset 00000099-n"),
        (TEXT.partition("27v")[0], "no line for 2 noun and verb synsets"),
        ("", "holds no counts"),
        (TEXT + " " * 1000, "past the limit of 1,000 bytes"),
    ],
    ids=["negative", "repeated", "another wordnet", "cut", "empty", "large"],
)
def test_a_fault_is_named(mini, tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(limits, "MAX_COUNT_FILE_BYTES", 1000)
    with pytest.raises(LexstoreError, match=f"ic-toy.dat.*{message}"):
        mini.ingest_information_content(saved(tmp_path / "ic-toy.dat", content))


@settings(max_examples=30)
@given(start=st.integers(0, len(TEXT)), length=st.integers(1, 40), junk=st.binary(max_size=3))
@pytest.mark.slow
def test_a_damaged_file_is_refused_or_usable(tmp_path_factory, mini_path, start, length, junk):
    folder = tmp_path_factory.mktemp("damaged")
    damaged = TEXT[:start].encode() + junk + TEXT[start + length :].encode()
    path = saved(folder / "ic-toy.dat", damaged)
    with Store(shutil.copy(mini_path, folder)) as store:
        before = store.sql("from lineages")
        try:
            store.ingest_information_content(path)
        except LexstoreError as error:
            assert str(path) in str(error)
            assert store.sql("from lineages") == before
            assert len(store.sql("from corpus_counts")) == 0
        else:
            assert store.similarity("cat", "dog", "resnik").score >= 0
