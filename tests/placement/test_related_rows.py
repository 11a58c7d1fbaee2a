"""The rows that `place` points out as belonging under, or repeating, another row."""

import pytest


def hints(store, column, senses):
    placed = store.place_batch(senses, system="first-word", top=2)
    pairs = zip(placed["term"].to_pylist(), placed[column].to_pylist(), strict=True)
    return {term: hint for term, hint in pairs if hint}


def test_parents_among_the_rows(shared_mini):
    senses = [
        ("animal latte", "n", "coffee with any milk"),
        ("plant latte", "n", "coffee with plant milk"),
        ("oat latte", "n", "a warm, sweet plant latte blended with oats"),
        ("sojaccino", "n", "(informal) any of several early types of plant lattes"),
        ("iced oat latte", "n", None),
        ("lion latte", "n", "coffee for the brave"),
        ("latte art", "n", "a picture drawn on a plant latte"),
        ("frother", "n", "a plant latte machine"),
        ("bill of fare", "n", "a list of dishes"),
        ("fare", "n", "food"),
        ("carte", "n", "a bill of fare with prices"),
        ("doomscroll", "v", "to read bad news"),
        ("bedscroll", "v", "to doomscroll in bed"),
        ("feed", "n", "doomscroll material"),
    ]
    assert hints(shared_mini, "suggested_parent", senses) == {
        "oat latte": "plant latte",
        "sojaccino": "plant latte",
        "iced oat latte": "oat latte",
        "lion latte": "animal latte",
        "carte": "bill of fare",
        "bedscroll": "doomscroll",
    }


def test_suggested_parents_form_no_cycle(shared_mini):
    senses = [("foo", "a bar that is red"), ("bar", "a foo that is tall")]
    assert hints(shared_mini, "suggested_parent", senses) == {"foo": "bar"}


def test_a_suggestion_can_be_copied_into_the_column_parent(mini):
    senses = [
        ("shot", "n", "a small drink"),
        ("shot", "n", "a marksman"),
        ("nip", "n", "a small shot"),
    ]
    sheet = mini.place_batch(senses, system="first-word").to_pylist()
    assert sheet[2]["suggested_parent"] == "shot [1]"
    sheet[0]["accept"], sheet[1]["parent"], sheet[2]["parent"] = "yes", "person", "shot [1]"
    accepted = mini.accept(sheet).to_pylist()
    assert accepted[2]["target_id"] == accepted[0]["synset_id"]


@pytest.mark.parametrize(
    ("first", "second", "is_duplicate"),
    [
        (("e-bike", "a bicycle with a motor"), ("Ebikes", "an electric bicycle"), True),
        (("e-bike", "a bicycle with a motor"), ("e bike", None), True),
        (("colourway", "a range of shades"), ("colorway", "a range of shades"), True),
        (("TV", "a set that shows pictures"), ("tele vision", "a set showing pictures"), True),
        (("pedelec", "a bicycle with electric motor"), ("ebike", "electric motor bicycle"), True),
        (("oat latte", "a latte of oat milk"), ("soy latte", "a latte of soy milk"), False),
        (("bank", "the slope beside a river"), ("bank", "a firm that lends money"), False),
        (("C", "an old language for systems"), ("C++", "a language with classes"), False),
        (("B4", "a paper size of 250 mm"), ("B5", "a paper size of 176 mm"), False),
    ],
)  # fmt: skip
def test_near_duplicates(shared_mini, first, second, is_duplicate):
    found = hints(shared_mini, "possible_duplicate", [first, second])
    assert found == ({second[0]: first[0]} if is_duplicate else {})


def test_a_hint_does_not_change_the_rows_answer(shared_mini):
    oat = ("oat latte", "n", "a plant latte brewed from oats")
    (alone,) = shared_mini.place_batch([oat], system="duluth2").to_pylist()
    _, together = shared_mini.place_batch(
        [("plant latte", "n", "a drink"), oat], system="duluth2"
    ).to_pylist()
    differences = {name for name in alone if alone[name] != together[name]}
    assert differences == {"run_id", "sense_id", "suggested_parent", "suggested_parent_confidence"}
