"""Unmarked rows go to the other row that is their likelier place."""

import pytest

GLOSSARY = [
    ("mutt", "n", "a dog of no breed"),
    ("zorg", "n", "a mutt with long ears"),
    ("zorglet", "n", "a zorg that is young"),
    ("long-eared cur", "n", "See zorg."),
]


def row(term, confidence, suggested=None, chance=None, **cells):
    return {
        "term": term,
        "pos": "n",
        "definition": f"what {term} means",
        "accept": None,
        "parent": None,
        "operation": "attach",
        "synset": "dog.n.01",
        "confidence": confidence,
        "suggested_parent": suggested,
        "suggested_parent_confidence": chance,
    } | cells


def targets(changes):
    return {row["term"]: row["target"].split(".")[0] for row in changes.to_pylist()}


@pytest.mark.parametrize("source", ["run", "sheet"])
def test_a_glossary_is_accepted_as_a_tree(mini, source):
    sheet = mini.place_batch(GLOSSARY, system="first-word")
    changes = mini.accept(run=1, all=True) if source == "run" else mini.accept(sheet, all=True)
    expected = {"mutt": "dog", "zorg": "mutt", "zorglet": "zorg", "long-eared cur": "zorg"}
    assert targets(changes) == expected
    assert changes["operation"].to_pylist() == ["attach", "attach", "attach", "merge"]
    assert set(mini.accept(sheet, all=True)["change"].to_pylist()) == {"unchanged"}


def test_suggestions_are_saved_with_the_run(mini):
    sheet = mini.place_batch(GLOSSARY, system="first-word")
    columns = ["suggested_parent", "suggested_parent_confidence", "possible_duplicate"]
    saved = mini.sql(f"select {', '.join(columns)} from placement_results order by item")
    assert saved.to_pylist() == sheet.select(columns).to_pylist()
    assert saved["suggested_parent"].to_pylist()[:3] == [None, "mutt", "zorg"]


def test_the_other_row_must_be_likelier_and_accepted(mini):
    sheet = [
        row("grandchild", 0.1, "child", 0.9),
        row("child", 0.1, "sure", 0.9),
        row("sure", 0.9),
        row("unsure", 0.1),
        row("orphan", 0.1, "unsure", 0.9),
        row("fallback", 0.9, "unsure", 0.9),
        row("unlikely", 0.9, "sure", 0.4),
        row("weak", 0.1, "sure", 0.6),
        row("marked", 0.1, "sure", 0.9, accept="yes"),
        row("verb", 0.1, "sure", 0.9, pos="v"),
    ]
    assert targets(mini.accept(sheet, min_confidence=0.8)) == {
        "grandchild": "child",
        "child": "sure",
        **dict.fromkeys(["sure", "fallback", "unlikely", "marked"], "dog"),
    }


def test_a_suggestion_gives_way_to_a_correction_that_reverses_it(mini):
    sheet = [row("foo", 0.9, "bar", 0.9), row("bar", 0.9, parent="foo")]
    assert targets(mini.accept(sheet, all=True)) == {"foo": "dog", "bar": "foo"}


def test_of_two_rows_that_suggest_each_other_one_keeps_its_answer(mini):
    sheet = [row("foo", 0.9, "bar", 0.9), row("bar", 0.9, "foo", 0.9)]
    assert sorted(targets(mini.accept(sheet, all=True)).values()) in (
        ["bar", "dog"],
        ["dog", "foo"],
    )
