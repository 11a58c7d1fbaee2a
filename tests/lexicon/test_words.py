"""Synonyms, antonyms, derived forms, the best lemma and the shortest path."""

import random
from itertools import pairwise

import pyarrow as pa
import pytest
from miniature import synset_id


def lemmas(store, macro, word):
    return store.sql(f"from {macro}(?)", [word])["lemma"].to_pylist()


@pytest.mark.parametrize(
    ("question", "word", "expected"),
    [
        ("synonyms", "Dogs", ["domestic dog", "hot dog"]),
        ("synonyms", "dog.n.01", ["domestic dog"]),
        ("synonyms", "cat", []),
        ("synonyms", "zzz", []),
        ("antonyms", "better", ["bad"]),
        ("antonyms", "superb", []),
        ("derived_forms", "sings", ["singer"]),
        ("derived_forms", "singer", ["sing"]),
    ],
)
def test_python_and_sql_give_the_same_words(shared_mini, question, word, expected):
    assert getattr(shared_mini, question)(word) == lemmas(shared_mini, question, word) == expected


def test_parts_of_speech_narrow_the_answer(mini):
    assert mini.synonyms("dog", "verb") == []
    assert mini.derived_forms("sing", target_pos="noun") == ["singer"]
    assert mini.derived_forms("sing", target_pos="adjective") == []
    assert [mini.best_lemma("saw", pos) for pos in ("noun", "verb", "adv")] == ["saw", "see", None]


def test_the_shortest_path_turns_at_the_nearest_common_hypernym(mini):
    names = ["lion.n.01", "feline.n.01", "carnivore.n.01", "dog.n.01"]
    assert mini.shortest_path("lion", synset_id("dog.n")) == names
    assert mini.sql("from shortest_path('lion.n.1', 'dog#n#1')")["name"].to_pylist() == names
    assert mini.shortest_path("pet", "dog.n.01") == ["pet.n.01", "dog.n.01"]
    assert mini.shortest_path("cat", "cat") == ["cat.n.01"]
    assert mini.shortest_path("cat", "sprint") == []


def test_the_commands(mini, run):
    def csv(*arguments):
        return run(mini, *arguments, "--format", "csv").stdout.splitlines()

    assert csv("synonyms", "hot", "dogs") == ["synonym", "dog"]
    assert csv("antonyms", "bad") == ["antonym", "good"]
    assert csv("derived-forms", "sing", "--target-pos", "noun") == ["derived_form", "singer"]
    assert csv("best-lemma", "teeth") == ["lemma", "tooth"]
    assert csv("shortest-path", "cat", "feline") == ["distance,name", "0,cat.n.01", "1,feline.n.01"]
    assert "no antonym" in run(mini, "antonyms", "cat").stderr
    assert "Did you mean: cheetah" in run(mini, "synonyms", "chetah", status=1).stderr


def test_the_best_lemma_is_the_commonest(wordnet):
    expected = {"saw": "see", "teeth": "tooth", "was": "be", "news": "news", "Geese": "goose"}
    assert {word: wordnet.best_lemma(word) for word in expected} == expected
    found = wordnet.sql("from best_lemmas('t')", tables={"t": pa.table({"word": [*expected]})})
    assert {row["word"]: row["lemma"] for row in found.to_pylist()} == expected


def test_words_agree_with_nltk(wordnet, nltk_wordnet):
    def names(found):
        return {lemma.name().replace("_", " ") for lemma in found}

    def pos(lemma):
        return lemma.synset().pos().replace("s", "a")

    query = "select distinct form from senses where tag_count > 0 order by 1"
    words = random.Random(0).sample(wordnet.sql(query)[0].to_pylist(), 500)
    words = [w for w in words if {sense.lemma.lower() for sense in wordnet.lookup(w)} == {w}]
    rows = wordnet.sql(
        "select word, relation, list(lemma order by rank) from related_words('t') group by all",
        tables={"t": pa.table({"word": words})},
    )
    in_sql = {(w, r): [*dict.fromkeys(found)] for w, r, found in map(dict.values, rows.to_pylist())}
    for word in words:
        own = nltk_wordnet.lemmas(word.replace(" ", "_"))
        synonyms = names(other for each in own for other in each.synset().lemmas()) - names(own)
        assert set(wordnet.synonyms(word)) == synonyms
        assert set(wordnet.antonyms(word)) == names(x for each in own for x in each.antonyms())
        assert set(wordnet.derived_forms(word)) >= names(
            other
            for each in own
            for other in each.derivationally_related_forms() + each.pertainyms()
            if pos(other) != pos(each)
        )
        assert in_sql.get((word, "synonym"), []) == wordnet.synonyms(word)
        assert in_sql.get((word, "derived"), []) == wordnet.derived_forms(word)
    assert wordnet.derived_forms("die", target_pos="noun")[0] == "death"
    assert "quickly" in wordnet.derived_forms("quick")


def test_paths_are_as_short_as_nltks(wordnet, nltk_wordnet):
    ids = wordnet.sql("select id from synsets where pos = 'n' order by 1")[0].to_pylist()
    pairs = list(pairwise(random.Random(0).sample(ids, 200)))
    table = pa.table(list(zip(*pairs, strict=True)), names=["id_a", "id_b"])
    rows = wordnet.sql("from shortest_paths('t')", tables={"t": table}).to_pylist()
    assert len(rows) == len(pairs)
    for row in rows:
        assert wordnet.shortest_path(row["id_a"], row["id_b"]) == row["names"]
        steps = [nltk_wordnet.synset(name) for name in row["names"]]
        assert len(steps) - 1 == steps[0].shortest_path_distance(steps[-1])
        assert all(a.shortest_path_distance(b) == 1 for a, b in pairwise(steps))
