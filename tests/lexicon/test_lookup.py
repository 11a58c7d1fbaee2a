"""Lookup as people type, on WordNet 3.0 unless a test needs the miniature."""

import doctest
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from lexstore import LexstoreError

DOG = "02084071-n"


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("ice cream", "ice cream"),
        ("ice_cream", "ice cream"),
        ("Ice-Cream", "ice cream"),
        ("  ICE\N{NO-BREAK SPACE} creams ", "ice cream"),
        ("Dogs", "dog"),
        ("attorneys general", "attorney general"),
        ("mothers in law", "mother-in-law"),
        ("wisdom teeth", "wisdom tooth"),
        ("gave up", "give up"),
        ("looked for", "look for"),
        ("café", "cafe"),
        ("Adam\N{RIGHT SINGLE QUOTATION MARK}s peak", "Adam's Peak"),
        ("bob dylan", "Bob Dylan"),
    ],
)
def test_words_are_found_as_typed(wordnet, typed, lemma):
    assert wordnet.lookup(typed)[0].lemma == lemma


def test_own_senses_come_before_those_of_the_base_form(wordnet):
    assert wordnet.base_forms("teeth") == ["teeth", "tooth"]
    assert wordnet.base_forms("saw") == ["saw", "see"]
    assert [sense.match for sense in wordnet.lookup("teeth")] == ["exact"] + 5 * ["inflected"]


@pytest.mark.parametrize(
    ("word", "pos", "base"),
    [
        *[("hoping", "v", "hope"), ("hopping", "v", "hop"), ("riding", "v", "ride")],
        *[("rated", "v", "rate"), ("shines", "v", "shine"), ("singing", "v", "sing")],
        *[("uses", "n", "use"), ("doses", "n", "dose"), ("leaves", "n", "leaf")],
        *[("was", None, "be"), ("Was", None, "be"), ("has", None, "have"), ("does", None, "do")],
        *[("wells", None, "well"), ("Wells", None, "Wells"), ("boxesful", None, "boxful")],
        ("lest", None, None),
    ],
)
def test_the_likeliest_base_form_is_first(wordnet, word, pos, base):
    assert next(iter(wordnet.base_forms(word, pos)), None) == base
    assert wordnet.lookup_batch([word], pos)["lemma"][0].as_py() == base


def test_nltks_name_for_a_sense(mini):
    (sense,) = mini.lookup("dog.n.01.domestic_dog")
    assert (sense.name, sense.lemma) == ("dog.n.01", "domestic dog")
    assert mini.lookup("dog.n.01.cat") == []


@pytest.mark.parametrize("prefix", ["oewn-", "wn31:", "eng-31-", "omw-it-"])
def test_an_id_of_another_wordnet_is_never_read_as_ours(mini, prefix):
    assert mini.synset("lexstore-00000009-n").name == "dog.n.01"
    assert mini.lookup("wn:00000009n") == []
    foreign = f"{prefix}00000009-n"
    assert mini.lookup(foreign) == []
    assert mini.sql("select resolve_id(?)", [foreign])[0].to_pylist() == [None]
    with pytest.raises(LexstoreError, match="another wordnet or version"):
        mini.synset(foreign)
    with pytest.raises(LexstoreError, match="another wordnet or version"):
        mini.accept([{"term": "pup", "parent": foreign}])


@pytest.mark.parametrize(
    ("typed", "pos"), [("catss", None), ("possesses", "noun"), ("", None), ("'; --\0\udc80", None)]
)
def test_misses(wordnet, typed, pos):
    assert wordnet.lookup(typed, pos) == []


@pytest.mark.parametrize(("word", "false_base"), [("bed", "be"), ("pass", "pas"), ("as", "a")])
def test_no_rule_applies_to_a_word_that_only_looks_inflected(wordnet, word, false_base):
    assert false_base not in map(str.lower, wordnet.base_forms(word))


def test_satellites_are_adjectives(wordnet):
    senses = wordnet.lookup("good", "adjective")
    assert [sense.sense_number for sense in senses] == list(range(1, 22))
    assert sum(sense.synset_id.endswith("-s") for sense in senses) == 19


@pytest.mark.parametrize(
    ("spelling", "id"),
    [
        ("drive%1:04:03::", "00572489-n"),
        *((text, DOG) for text in ("dog#n#1", "dog.n.1", "Dog.N.01", "domestic_dog.n.01")),
        *((text, DOG) for text in (DOG, "n02084071", "wn:02084071n", "2084071-n", f" {DOG} ")),
        ("eng-30-02084071-n", DOG),
        ("01123879-a", "01123879-s"),
        ("bang-up.a.01", "01123879-s"),
        ("bang-up#a#1", "01123879-s"),
        ("st._louis.n.01", "09107626-n"),
    ],
)
def test_every_spelling_of_an_id(wordnet, spelling, id):
    assert [sense.synset_id for sense in wordnet.lookup(spelling)] == [id]
    assert wordnet.sql("select resolve_id(?) as id", [spelling])["id"].to_pylist() == [id]


@pytest.mark.parametrize("spelling", ["dog.n.08", "dog#v#0", "02084071-v", "dogs.n.01", "dog%1"])
def test_an_id_that_names_nothing(wordnet, spelling):
    assert wordnet.lookup(spelling) == []


def test_every_name_resolves_to_its_own_synset(wordnet):
    wrong = wordnet.sql(
        "with names as (select name as word, id from synsets) from names "
        "left join resolve_ids('names') using (word) where synset_id is distinct from id"
    )
    assert wrong.to_pylist() == []


def test_all_that_nltk_finds_for_words_of_glosses(wordnet, nltk_wordnet):
    """NLTK alone takes a suffix off a word of two letters, one that ends in ss, or "lest".

    It lacks the forms that test_inflections.py is about, which are fewer than one in a hundred.
    """
    no_suffix = re.compile(r"^..?$|ss$|^[^aeiouy]*(ed|ing|er|est)$")
    tokens = wordnet.sql("select distinct token from gloss_tokens order by 1")["token"].to_pylist()
    words = [w for w in random.Random(0).sample(tokens, 3000) if not no_suffix.search(w)]
    ours = {word: set() for word in words}
    for row in wordnet.lookup_batch(words).drop_null().to_pylist():
        ours[row["word"]].add(row["name"])
    theirs = {word: {synset.name() for synset in nltk_wordnet.synsets(word)} for word in words}
    assert {word for word in words if theirs[word] - ours[word]} == set()
    assert sum(ours[word] != theirs[word] for word in words) < len(words) / 100


def test_single_batch_and_plain_sql_agree(wordnet):
    words = ["saw", "catss", "make-up", "dog#n#2", "saw", "Dogs"]
    singles = [[sense.synset_id for sense in wordnet.lookup(word)] for word in words]
    batch = wordnet.lookup_batch(words)["synset_id"].to_pylist()
    assert batch == [id for ids in singles for id in ids or [None]]
    with duckdb.connect(wordnet.path, read_only=True) as client:
        query = "select synset_id from lookup(?)"
        assert [[id for (id,) in client.execute(query, [w]).fetchall()] for w in words] == singles


def test_four_threads_get_the_same_answers(wordnet):
    words = ["dog", "saw", "good", "ice cream", "dog.n.01", "catss"] * 8

    def answer(word):
        senses = wordnet.lookup(word)
        return senses, senses and wordnet.similarity(word, "cat")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, words)) == list(map(answer, words))


@pytest.mark.parametrize(
    ("typo", "meant"), [("dgo", "dog"), ("recieve", "receive"), ("bob dilan", "Bob Dylan")]
)
def test_did_you_mean(wordnet, typo, meant):
    assert wordnet.suggest(typo)[0] == meant


def test_a_word_with_several_senses_names_no_synset(mini):
    with pytest.raises(LexstoreError, match=r"2 senses.* dog\.n\.01, hot_dog\.n\.01"):
        mini.synset("dog")


def test_synset(mini):
    cat = mini.synset("cat")
    assert (cat.lemmas, cat.examples, cat.category) == (
        ("cat",),
        ("the cat purred",),
        "noun.animal",
    )


def test_search_reads_definitions_in_any_inflection(mini):
    def names(text, **options):
        return [found.name for found in mini.search(text, **options)]

    assert names("Felines, fur") == ["cat.n.01", "cheetah.n.01"]
    assert names("tooth") == ["saw.n.01"]
    assert names("purred") == names("") == names("feline", pos="v") == []
    assert names("a carnivore") == ["dog.n.01", "feline.n.01"]
    assert names("food", top=1) == ["drink.n.01"]


def test_the_page(run, mini):
    assert run(mini, "lookup", "Domestic", "Dogs").stdout.splitlines() == [
        "domestic dog  noun",
        "",
        "  1. dog, domestic dog  dog.n.01  00000009-n",
        "     a carnivore that barks",
        "     kind of       carnivore → animal → entity",
        "     kind of       pet → animal",
    ]
    assert "instance of   singer → person" in run(mini, "lookup", "bob dylan").stdout
    assert "parts         mane" in run(mini, "lookup", "lion").stdout


def test_rows_and_misses_from_the_command(run, mini):
    rows = json.loads(run(mini, "lookup", "saw", "--format", "json").stdout)
    assert [row["name"] for row in rows] == ["saw.n.01", "see.v.01"]
    assert "Did you mean: cheetah?" in run(mini, "lookup", "cheeta", status=1).stderr
    assert "only as noun" in run(mini, "lookup", "cat", "--pos", "verb", status=1).stderr
    assert "cat.n.01" in run(mini, "search", "soft", "fur").stdout


def test_a_file_of_words_keeps_its_rows_and_columns(run, mini):
    table = "Term;POS;mine\nsaw;Verb;1\nnull;;2\n"
    done = run(mini, "lookup", "--file", "-", "--format", "json", input=table)
    rows = [(row["word"], row["name"], row["mine"]) for row in json.loads(done.stdout)]
    assert rows == [("saw", "see.v.01", "1"), ("null", None, "2")]
    assert "1 of 2 rows are not in the wordnet" in done.stderr


def test_a_closed_store_lets_go_of_the_file(mini):
    assert mini.lookup("cat") and mini.synset("cat")
    mini.close()
    script = f"import duckdb; duckdb.connect({str(mini.path)!r})"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_batches_work_after_a_placement(mini):
    mini.place("mog", "a small feline", system="first-word")
    assert mini.lookup_batch(["cats"])["name"].to_pylist() == ["cat.n.01"]
    assert mini.similarity_batch([("cat", "feline")], "path")["score"].to_pylist() == [0.5]


def test_macros_take_a_column_called_word(mini):
    rows = mini.sql("""
        select name, resolve_id(word) = synset_id as is_resolved
        from (values ('cat.n.01')) as mine (word), lookup(word)
    """)
    assert rows.to_pylist() == [{"name": "cat.n.01", "is_resolved": True}]


@pytest.mark.parametrize("term", ["snake_case", "ΟΔΟΣ", "λόγος"])
def test_an_accepted_term_is_found_by_itself_and_by_its_name(mini, term):
    (name,) = mini.accept([{"term": term, "parent": "tool"}])["synset"].to_pylist()
    for text in (term, term.lower(), name):
        assert [sense.lemma for sense in mini.lookup(text)] == [term]


def test_the_manuals_recipe_gives_nltks_order(wordnet, nltk_wordnet):
    page = (Path(__file__).parents[2] / "docs" / "from-nltk-and-wn.md").read_text()
    examples = doctest.DocTestParser().get_examples(page)
    names = {}
    exec(next(each.source for each in examples if each.source.startswith("def nltk_order")), names)
    for word in ("windows", "saw", "hoping", "glasses", "better", "running", "rates"):
        senses = sorted(wordnet.lookup(word), key=names["nltk_order"])
        expected = dict.fromkeys(synset.name() for synset in nltk_wordnet.synsets(word))
        assert [sense.name for sense in senses] == list(expected)
