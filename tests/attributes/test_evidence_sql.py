"""The evidence macros, on the miniature wordnet."""

import pytest
from miniature import synset_id


def rows(store, query, *parameters):
    return {tuple(row.values()) for row in store.sql(query, list(parameters)).to_pylist()}


def family(store, word):
    query = "with asked as (select ? as word) select token, is_derived from word_family('asked')"
    return dict(rows(store, query, word))


def evidence(store, key, attribute):
    query = """
        with asked as (select $1 as synset_id, $2 as attribute),
        sought as (select $2 as word),
        forms as (from word_family('sought')),
        mentioned as (from word_mentions('forms'))
        select link, distance, source_name, place from attribute_evidence('asked', 'mentioned')
    """
    return rows(store, query, synset_id(key), attribute)


def test_a_family_holds_inflections_and_derivations(shared_mini):
    assert family(shared_mini, "teeth").items() >= {("teeth", False), ("tooth", False)}
    assert family(shared_mini, "Runs").items() >= {("run", False), ("ran", False)}
    assert family(shared_mini, "singer").items() >= {("singers", False), ("sings", True)}


def test_what_has_legs_is_legged(wordnet):
    assert family(wordnet, "legs")["legged"] is True
    assert "cared" not in family(wordnet, "car")


@pytest.mark.parametrize(
    ("key", "attribute", "expected"),
    [
        ("dog.n", "barks", {("own", 0, "dog.n.01", "definition")}),
        ("cheetah.n", "claws", {("ancestor", 1, "feline.n.01", "definition")}),
        ("cheetah.n", "meat", {("ancestor", 2, "carnivore.n.01", "definition")}),
        ("cat.n", "purred", {("own", 0, "cat.n.01", "example")}),
        ("lion.n", "hair", {("part", 0, "mane.n.01", "definition")}),
        ("feline.n", "tawny", {("hyponym", 1, "lion.n.01", "definition")}),
        ("saw.n", "tooth", {("own", 0, "saw.n.01", "definition")}),
        (
            "lion.n",
            "manes",
            {("own", 0, "lion.n.01", "definition"), ("part", 0, "mane.n.01", "lemma")},
        ),
        ("cheetah.n", "spotted fur", {("own", 0, "cheetah.n.01", "definition")}),
        ("cat.n", "spotted fur", set()),
        ("cheetah.n", "mane", set()),
    ],
)
def test_evidence_names_its_source(shared_mini, key, attribute, expected):
    assert evidence(shared_mini, key, attribute) == expected


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [("having no front legs", 4, True), ("legs but no tail", 1, False), ("no a b c d", 5, False)],
)
def test_a_negation_denies_the_next_three_words(shared_mini, text, position, expected):
    assert rows(shared_mini, "select is_denied(tokenize(?), ?)", text, position) == {(expected,)}


def test_candidates_are_definition_words_ancestors_and_parts(shared_mini):
    query = """
        with asked as (select ? as synset_id)
        select attribute, link from attribute_candidates('asked') where distance <= 1
    """
    lion, sundae = (rows(shared_mini, query, synset_id(key)) for key in ("lion.n", "sundae.n"))
    assert lion >= {("tawny", "own"), ("mane", "part"), ("feline", "ancestor")}
    assert {word for word, link in sundae if link == "own"} == {
        "ice cream", "topped", "with", "fruit"
    }  # fmt: skip
