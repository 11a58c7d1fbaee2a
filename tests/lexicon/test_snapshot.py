"""The snapshot gives the answers of SQL, is shared by threads, and follows writes."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexstore import Store
from lexstore.lexicon import snapshot, spellings

SUFFIXES = ["", "", "s", "es", "ies", "ves", "ed", "ing", "er", "est", "sful"]
CASES = [str, str.lower, str.upper, str.title]
OF_SYNSETS = ["lookup", "synset", "related", "hypernyms", "ancestors", "hypernym_paths"]


def answers(store, method, texts, queries_before_loading):
    with pytest.MonkeyPatch.context() as patch, Store(store.path) as fresh:
        patch.setattr(snapshot, "QUERIES_BEFORE_LOADING", queries_before_loading)
        patch.setattr(snapshot, "KEYS_BEFORE_LOADING", queries_before_loading)
        return [getattr(fresh, method)(text) for text in texts]


def assert_same_in_memory(store, method, texts):
    assert answers(store, method, texts, 0) == answers(store, method, texts, sys.maxsize)


def column(store, query):
    return store.sql(query)[0].to_pylist()


def misspell(lemma, draw):
    words = lemma.split()
    place = draw.choice([0, -1])
    words[place] = words[place][: draw.choice([None, None, -1])] + draw.choice(SUFFIXES)
    return draw.choice(CASES)(draw.choice(" _-").join(words))


@settings(max_examples=2)
@given(seed=st.integers())
def test_words_in_any_spelling(mini_path, seed):
    draw = random.Random(seed)
    with Store(mini_path) as store:
        lemmas = column(store, "select lemma from senses union select form from inflections")
        words = [misspell(lemma, draw) for lemma in draw.sample(sorted(lemmas), 12)]
        assert_same_in_memory(store, "lookup", [*words, "saw", "cat#n#1", "1960s", "-", ""])


@pytest.mark.parametrize("method", [*OF_SYNSETS, "descendants"])
def test_synsets(shared_mini, method):
    names = column(shared_mini, "select unnest([id, name]) from synsets order by id")
    assert_same_in_memory(shared_mini, method, [*names[::13], "lion", "Cheetahs"])


def test_the_whole_wordnet(wordnet, monkeypatch):
    monkeypatch.setattr(snapshot, "QUERIES_BEFORE_LOADING", 0)
    draw = random.Random(0)
    lemmas = column(wordnet, "select lemma from senses order by all")
    words = column(wordnet, "select token from gloss_tokens union select form from inflections")
    words += [misspell(lemma, draw) for lemma in draw.sample(lemmas, 20_000)]
    expected = {word: [] for word in words if word.isascii()}
    query = "select word, synset_id, lemma, match from lookup_words('words') order by rank"
    table = wordnet.sql("select unnest(?) as word", [list(expected)])
    for word, *sense in map(dict.values, wordnet.sql(query, tables={"words": table}).to_pylist()):
        expected[word].append(sense)
    for word, senses in expected.items():
        assert [[s.synset_id, s.lemma, s.match] for s in wordnet.lookup(word)] == senses, word


def test_a_part_is_loaded_once_for_all_threads_and_never_for_a_command(mini, monkeypatch, run):
    loads = []
    load = spellings.Spellings.__init__
    monkeypatch.setattr(spellings.Spellings, "__init__", lambda *given: loads.append(load(*given)))
    monkeypatch.setattr(snapshot, "rows_by_key", lambda *given: loads.append(given))
    run(mini, "lookup", "dog")
    run(mini, "similarity", "dog", "cat", "--measure", "all")
    assert loads == []
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(mini.lookup, ["dogs", "cats", "lions"] * 20))
    assert len(loads) == 1


def test_words_after_a_sense_is_accepted_and_undone(mini):
    words = ["dogs", "Pups", "saw", "ice creams", "teeth"]
    mini.accept([{"term": "pup", "parent": "dog.n.01"}, {"term": "dog", "parent": "cat.n.01"}])
    assert_same_in_memory(mini, "lookup", words)
    mini.sql("update senses set tag_count = 9 where lemma = 'lion'", write=True)
    mini.undo()
    assert_same_in_memory(mini, "lookup", words)


def test_a_deleted_synset_is_left_out(mini):
    mini.sql("delete from synsets where name = 'lion.n.01'", write=True)
    assert mini.lookup("lion") == []
    assert_same_in_memory(mini, "lookup", ["lion"])
    assert_same_in_memory(mini, "hyponyms", column(mini, "select id from synsets"))


def test_it_follows_another_writer(mini, monkeypatch):
    monkeypatch.setattr(snapshot, "QUERIES_BEFORE_LOADING", 0)
    assert mini.lookup("pups") == mini.hyponyms("dog.n.01") == []
    with Store(mini.path) as other:
        other.accept([{"term": "pup", "parent": "dog.n.01"}])
    assert [sense.name for sense in mini.lookup("pups")] == ["pup.n.01"]
    assert [link.name for link in mini.hyponyms("dog.n.01")] == ["pup.n.01"]


def test_changing_an_answer_does_not_change_the_next(mini, monkeypatch):
    monkeypatch.setattr(snapshot, "QUERIES_BEFORE_LOADING", 0)
    mini.hypernym_paths("entity")[0].clear()
    assert mini.hypernym_paths("entity") == [["entity.n.01"]]
    for method in (mini.lookup, mini.hypernyms):
        method("lion").clear()
        assert method("lion")
