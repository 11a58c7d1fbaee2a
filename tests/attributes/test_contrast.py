import json

import pytest

from lexstore.errors import LexstoreError


def words(traits):
    return [trait.attribute for trait in traits]


def everything(contrast):
    return words(contrast.only_first + contrast.only_second + contrast.shared)


def test_cheetah_and_lion(encoded):
    found = encoded.contrast("cheetah", "lion", top=4)
    assert "spotted" in words(found.only_first)
    assert "mane" in words(found.only_second)
    assert {"cat", "big cat", "feline"} & set(words(found.shared))
    assert "shaggy mane" in found.only_second[words(found.only_second).index("mane")].evidence


def test_no_function_words_names_or_other_senses(encoded):
    listed = set(everything(encoded.contrast("cheetah", "lion", top=100)))
    stopwords = set(encoded.sql("select word from stopwords")["word"].to_pylist())
    assert not listed & (stopwords | {"having", "lion", "cheetah", "zodiac", "celebrity", "man"})


@pytest.mark.parametrize(
    ("other", "expected"), [("heron", "crane.n.05"), ("bulldozer", "crane.n.04")]
)
def test_the_other_word_settles_the_sense(encoded, other, expected):
    assert encoded.contrast("crane", other).first.name == expected


def test_an_animal_comes_before_its_meat_unless_it_is_beside_a_meat(encoded):
    assert encoded.contrast("turkey", "goose").first.name == "turkey.n.01"
    assert encoded.contrast("lamb", "pork").first.name == "lamb.n.05"


def test_a_machine_has_no_feathers(encoded):
    listed = set(everything(encoded.contrast("crane.n.04", "bulldozer", top=100)))
    assert {"lifts", "lifting"} & listed
    assert not listed & {"bird", "feathers", "wings", "fly"}


def test_a_concept_is_no_attribute_of_its_sibling(encoded):
    assert "coffee" not in everything(encoded.contrast("tea", "coffee", top=100))
    assert "dog" in everything(encoded.contrast("poodle", "dog", top=100))


def test_words_that_only_carry_a_definition_are_left_out(encoded):
    listed = everything(encoded.contrast("cat", "dog", top=100))
    assert "breeds" in listed
    assert "occurs" not in listed


def test_swapping_the_concepts_swaps_the_lists(encoded):
    forward, backward = encoded.contrast("violin", "piano"), encoded.contrast("piano", "violin")
    assert words(forward.only_first) == words(backward.only_second)
    assert words(forward.only_second) == words(backward.only_first)
    assert words(forward.shared) == words(backward.shared)


def test_a_concept_does_not_differ_from_itself(encoded):
    found = encoded.contrast("Sofas", "sofa")
    assert found.first.name == found.second.name == "sofa.n.01"
    assert found.only_first == found.only_second == ()


def test_the_command_on_another_wordnet(mini, run):
    done = run(mini, "contrast", "lion", "Cheetahs", "--format", "json")
    rows = json.loads(done.stdout)
    assert {("first", "lion", "mane"), ("second", "Cheetahs", "spotted")} <= {
        (row["side"], row["concept"], row["attribute"]) for row in rows
    }
    assert max(row["rank"] for row in rows) <= 6
    assert "Cheetahs (cheetah.n.01): a swift feline with spotted fur" in done.stderr


@pytest.mark.parametrize(
    ("concept", "top", "message"),
    [("cheetha", 5, "cheetah"), (" ", 5, "empty"), ("cat", 0, "1 or more")],
)
def test_bad_input_is_refused(shared_mini, concept, top, message):
    with pytest.raises(LexstoreError, match=message):
        shared_mini.contrast(concept, "lion", top=top)
