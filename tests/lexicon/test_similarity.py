"""The measures, worked out by hand on the miniature, and their laws on WordNet 3.0."""

import json
import random
from math import inf, log

import duckdb
import pytest
from miniature import synset_id, write_wndb

from lexstore import LexstoreError, Store

MEASURES = ["path", "wup", "lch", "resnik", "jcn", "lin", "lesk"]

# The 23 nouns count one each, and 15 tags: cat has 5 in all, dog 11, and the carnivores 20.
CAT, DOG, CARNIVORE = (log(38 / count) for count in (5, 11, 20))


@pytest.mark.parametrize(
    ("a", "b", "measure", "score"),
    [
        # cat - feline - carnivore - dog; carnivore is third from the top, and cats are 4 below it.
        ("cat", "dog.n.01", "path", 1 / 4),
        ("cat", "dog.n.01", "wup", 6 / 9),
        ("cat", "dog.n.01", "lch", -log(4 / 8)),
        ("cat", "dog.n.01", "resnik", CARNIVORE),
        ("cat", "dog.n.01", "jcn", 1 / (CAT + DOG - 2 * CARNIVORE)),
        ("cat", "dog.n.01", "lin", 2 * CARNIVORE / (CAT + DOG)),
        ("dylan", "person", "path", 1 / 3),
        # sprint - run - move - the imagined root - sing
        ("sprint", "sing", "path", 1 / 5),
        ("sprint", "sing", "wup", 2 / 6),
        ("sprint", "sing", "lch", -log(5 / 6)),
        ("sprint", "sing", "resnik", 0),
        ("sprint", "move", "wup", 2 / 4),
        ("entity", "entity", "lin", 1),
        ("cat", "cat", "jcn", inf),
        ("superb", "superb", "wup", 1),
        ("superb", "bad", "wup", None),
        # The glosses share "feline" and "fur", and the hypernyms' "carnivore sharp claws".
        ("cat", "cheetah", "lesk", 1 + 1 + 3**2),
        # "quality" is in bad's gloss, in superb's, and in that of good, which superb is similar to.
        ("superb", "bad", "lesk", 2),
    ],
)
def test_by_hand(shared_mini, a, b, measure, score):
    assert shared_mini.similarity(a, b, measure).score == pytest.approx(score)


def test_words_take_their_best_pair_of_senses(mini):
    assert mini.similarity("dogs", "cat").name1 == "dog.n.01"
    assert mini.similarity("dogs", "Ice-Cream", "Wu-Palmer").name1 == "hot_dog.n.01"
    assert mini.similarity("saw", "ran").name1 == "see.v.01"


def test_synsets_that_no_hierarchy_joins_have_no_score(tmp_path):
    unlinked = [
        (f"{word}.{pos}", category, word, "made up", "")
        for pos, category, words in [("n", "noun.Tops", "pq"), ("v", "verb.body", "rs")]
        for word in words
    ]
    with Store(tmp_path / "unlinked.duckdb") as store:
        store.ingest_wordnet(write_wndb(tmp_path / "unlinked", unlinked))
        scores = store.similarity_batch([("p", "q"), ("r", "s")], MEASURES[:-1])["score"]
        assert scores.to_pylist() == [None] * 12


def test_lch_is_never_negative(mini):
    """The longest path between verbs, once an accepted verb has made it longer still."""
    mini.accept([{"term": "bolt", "pos": "v", "parent": "sprint"}])
    mini.accept([{"term": "scoot", "pos": "v", "parent": "bolt"}])
    assert mini.similarity("scoot", "sing", "lch").score == 0


def test_unknown_words_and_measures(mini):
    with pytest.raises(LexstoreError, match="Did you mean: lion"):
        mini.similarity("cat", "loin")
    with pytest.raises(LexstoreError, match="no measure 'cosine'"):
        mini.similarity("cat", "lion", "cosine")


@pytest.mark.parametrize("measure", MEASURES)
def test_plain_sql_agrees_whatever_the_users_columns_are_called(shared_mini, measure):
    ids = [synset_id(key) for key in ("cat.n", "dog.n", "run.v")]
    expected = [shared_mini.similarity(id, "lion", measure).score for id in ids]
    assert expected[0] and expected[2] is None
    with duckdb.connect(shared_mini.path, read_only=True) as client:
        rows = client.execute(
            f"select {measure}_similarity(synset_id, name), {measure}_similarity(id_b, id_a), "
            f"word_similarity(id_a, 'lions', '{measure}') from (select unnest($1) as synset_id, "
            "synset_id as id_a, 'lion#n#1' as name, name as id_b) order by synset_id",
            [ids],
        ).fetchall()
    assert rows == [(score,) * 3 for score in expected]


def test_the_command(run, mini):
    assert "0.6667" in run(mini, "similarity", "cat", "dog").stdout
    rows = json.loads(run(mini, "similarity", "cat", "dog", "-m", "all", "--format", "json").stdout)
    assert [row["measure"] for row in rows] == MEASURES
    assert "share a part of speech" in run(mini, "similarity", "cat", "sing").stderr
    assert "two words" in run(mini, "similarity", "cat", status=1).stderr


def test_a_file_of_pairs_keeps_its_rows_and_columns(run, mini):
    table = "word1,word2,gold\ncat,lion,9\ncat,unicorn,5\ncat,lion,8\n"
    done = run(mini, "similarity", "--file", "-", "-m", "path", "--format", "json", input=table)
    rows = [(row["score"], row["gold"]) for row in json.loads(done.stdout)]
    assert rows == [(1 / 3, "9"), (None, "5"), (1 / 3, "8")]
    assert "line 3" in done.stderr


def test_a_synset_is_wholly_similar_to_itself(wordnet):
    assert wordnet.similarity("dog.n.01", "dog.n.01").score == 1
    assert wordnet.sql("from synsets where wup_similarity(id, id) is distinct from 1").num_rows == 0


@pytest.mark.parametrize("measure", MEASURES)
def test_symmetry_and_parts_of_speech(wordnet, measure):
    ids = wordnet.sql("select id from synsets where pos in ('n', 'v') order by id")[
        "id"
    ].to_pylist()
    picks = random.Random(0).choices(ids, k=300 if measure == "lesk" else 6000)
    pairs = list(zip(picks[::2], picks[1::2], strict=True))
    scores = wordnet.similarity_batch(pairs, measure)["score"].to_pylist()
    assert (
        wordnet.similarity_batch([(b, a) for a, b in pairs], measure)["score"].to_pylist() == scores
    )
    assert [score is None for score in scores] == [a[-1] != b[-1] for a, b in pairs]


def test_a_name_full_of_punctuation_comes_back_whole(mini):
    name = """it's {"a": [b], \\ NULL} """
    mini.sql("update synsets set name = ? where name = 'cat.n.01'", [name], write=True)
    assert mini.similarity("lion", "cats", "path").name2 == name
