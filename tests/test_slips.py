"""What people type or pass by mistake gets the answer that they meant, or a message."""

import math
import subprocess
import sys

import pytest

from lexstore import LexstoreError


@pytest.mark.parametrize("blank", [None, math.nan])
def test_a_frames_blank_is_no_word(wordnet, blank, caplog):
    assert wordnet.lookup(blank) == []
    (unplaced,) = wordnet.place("a", blank, system="first-word")
    assert unplaced.synset is None
    with pytest.raises(LexstoreError, match="The wordnet has no ''"):
        wordnet.similarity(blank, "cat")
    assert wordnet.lookup_batch([blank, "cheetah"])["word"].to_pylist() == ["cheetah"]
    assert "Skipped blank rows: 1. The first is at the rows given, row 1" in caplog.text


def test_a_result_stands_for_its_synset(mini):
    (lion,), (parent,) = mini.lookup("lion"), mini.hypernyms("lion")
    assert mini.hypernyms(lion) == mini.hypernyms(mini.synset("lion")) == [parent]
    assert mini.similarity(lion, parent, "path").score == 1 / 2


def test_names_may_come_in_a_list_or_with_commas_in_any_case(mini, tmp_path):
    both = mini.related("lion", "hypernym", "mero_part")
    assert len(both) == 2
    assert mini.related("lion", "Hypernym,mero_part") == both
    assert mini.related("lion", ["hypernym", "mero_part"]) == both
    assert len(mini.export(tmp_path / "out", only="Synsets,senses")) == 2


def test_a_profile_takes_the_same_keywords_in_python(mini):
    plain = mini.profile("plain", relations="none", stoplist="none")
    assert (plain.relations, plain.stoplist) == ([], [])
    assert "the" in mini.profile("stopped", "duluth1", stoplist="default").stoplist


def test_a_tilde_is_the_home_folder(mini, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "words.txt").write_text("cat 1 0\n")
    assert mini.ingest_embeddings("~/words.txt", "toy").words == 1
    assert "cat" in mini.profile("mine", stoplist="~/words.txt").stoplist


def test_python_slips_get_a_message(mini):
    with pytest.raises(LexstoreError, match=r"not as list.*_batch"):
        mini.lookup(["dog", "cat"])
    with pytest.raises(LexstoreError, match="no format 'glove'"):
        mini.ingest_embeddings("words.txt", "toy", format="glove")
    with pytest.raises(TypeError, match="unexpected keyword argument 'embedding'"):
        mini.discriminate("lion", "cat", "mane", embedding="toy")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("place terms.csv", "write --file terms.csv"),
        ("accept terms.csv --all", "gives its terms no place"),
        ("discriminate lion cat mane --system def,sim", "Name one system"),
    ],
)
def test_command_line_slips_get_a_message(mini, run, tmp_path, arguments, message):
    (tmp_path / "terms.csv").write_text("term,definition\nmog,a small feline\n")
    assert message in run(mini, *arguments.split(), status=1, cwd=tmp_path).stderr


@pytest.mark.parametrize("arguments", ["lookup lion --db {}", "lookup --db={} lion"])
def test_the_store_may_be_named_after_the_command(mini, run, arguments):
    typed = [each.format(mini.path) for each in arguments.split()]
    page = subprocess.check_output([sys.executable, "-m", "lexstore", *typed], text=True)
    assert page == run(mini, "lookup", "lion").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "lookup lion --column x=y",
        "similarity lion cat --column x=y",
        "cosine lion cat --column x=y",
        "discriminate lion cat mane --column x=y",
        "discriminate lion cat mane --scheduler unused",
        "place mog feline --column x=y",
        "place mog feline --scheduler unused",
        "place --dictionary mine --column x=y",
        "accept --run 1 --column x=y",
    ],
)
def test_an_option_for_a_file_is_refused_without_one(mini, run, arguments):
    option = arguments.split()[-2]
    assert f"{option} applies only to a file" in run(mini, *arguments.split(), status=1).stderr


def test_an_option_for_one_item_is_refused_with_a_file(mini, run):
    done = run(mini, "place", "--file", "-", "--pos", "noun", status=1)
    assert "--pos is for a single term" in done.stderr


def test_an_input_is_refused_as_the_output_before_it_is_read(mini, run, tmp_path):
    (path := tmp_path / "empty.csv").touch()
    assert "never overwritten" in run(mini, "lookup", "--file", path, "-o", path, status=1).stderr


@pytest.mark.parametrize("tag", ["DT", "AUX", "PRP$", "preposition"])
def test_a_word_with_a_tag_that_wordnet_lacks_stays_unmatched(mini, tag):
    found = mini.lookup_batch([{"word": "lion", "pos": tag}, {"word": "lion", "pos": "NN"}])
    assert found.select(["pos", "name"]).to_pylist() == [
        {"pos": tag, "name": None},
        {"pos": "n", "name": "lion.n.01"},
    ]


def test_tagged_words_need_no_header(mini, tmp_path):
    (path := tmp_path / "words.txt").write_text("the\tDT\nlions\tNNS\nlion\n")
    assert mini.lookup_batch(path)["name"].to_pylist() == [None, "lion.n.01", "lion.n.01"]
