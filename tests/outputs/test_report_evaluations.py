"""Reports on evaluations whose answers are given here, so that each figure is known by hand."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pytest
from helpers import rows, texts
from miniature import synset_id
from results import JUDGED, TRIPLES

from lexstore import Store
from lexstore.placement.evaluation import evaluate_systems
from lexstore.runs.system import System

TERMS = "#placements tbody b"
PHONE, LAPTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
KEY = [
    {"term": term, "pos": "n", "definition": text, "synset": synsets, "operation": "attach"}
    for term, text, synsets in [
        ("tabby", "striped", "cat.n.01 pet.n.01"),
        ("hot cake", "sweet", "food.n.01 animal.n.01"),
        ("mocha", "brown", "coffee.n.01"),
        ("liger", "large " * 300, "lion.n.01 feline.n.01"),
        ("pup", "young", "dog.n.01"),
    ]
]
# For each sense of the key, the candidates: synset, operation and confidence.
WEAK = [
    [("pet.n", "attach", 0.9), ("cat.n", "attach", 0.1)],
    [("animal.n", "attach", 0.8)],
    [("saw.n", "attach", 0.7)],
    [("saw.n", "attach", 0.6)],
    [("saw.n", "attach", 0.5)],
]
STRONG = [
    [("cat.n", "attach", 0.9), ("saw.n", "attach", 0.06), ("pet.n", "attach", 0.04)],
    [("food.n", "instance", 0.81234567)],
    [("coffee.n", "attach", 0.7)],
    [("lion.n", "merge", 0.6)],
    [("cat.n", "attach", 0.5)],
]


@dataclass(frozen=True, eq=False)
class Scripted(System):
    chunk_size = 100

    name: str = "scripted"
    script: Sequence = ()

    def settings(self, db):
        return {}

    def answer(self, db, items):
        return pa.Table.from_pylist(
            [
                {
                    "item": item,
                    "rank": rank,
                    "synset_id": synset_id(key),
                    "operation": "merge" if operation == "merge" else "attach",
                    "relation": "instance_hypernym" if operation == "instance" else "hypernym",
                    "confidence": confidence,
                    "evidence": "scripted",
                }
                for item in items["item"].to_pylist()
                for rank, (key, operation, confidence) in enumerate(self.script[item], 1)
            ]
        )


def evaluate(store, key, **scripts):
    systems = [Scripted(name, script) for name, script in scripts.items()]
    return evaluate_systems(store._db, systems, key, None, None, None, 0)


@pytest.fixture(scope="module")
def compared_path(tmp_path_factory, mini_path):
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("compared"))) as store:
        evaluate(store, KEY, weak=WEAK, strong=STRONG)
    return store.path


@pytest.fixture
def compared(compared_path, tmp_path):
    """Run 1 is the weak system's, and run 2 the strong one's."""
    with Store(shutil.copy(compared_path, tmp_path)) as store:
        yield store


def lines(page, selector):
    return [" ".join(text.split()) for text in texts(page, selector)]


def test_each_right_synset_counts_in_the_views(compared):
    query = "select synset, correct, gold_synset, gold_synsets from placement_results"
    assert rows(compared, f"{query} where run_id = 2 and item = 0 order by rank") == [
        ("cat.n.01", True, "cat.n.01", "cat.n.01; pet.n.01"),
        ("saw.n.01", False, "cat.n.01", "cat.n.01; pet.n.01"),
        ("pet.n.01", True, "cat.n.01", "cat.n.01; pet.n.01"),
    ]
    # The weak system chose the hot cake's second right synset, which is an animal.
    query = "select run_id, items from placement_scores_by_category where category = 'noun.food'"
    assert sorted(rows(compared, query)) == [(1, 2), (2, 2)]


def test_all_runs_on_a_key_are_shown_with_all_right_places(compared, show):
    page = show(compared)
    assert texts(page, ".systems .run") == ["strong", "weak"]
    assert texts(page, ".gold b") == ["cat.n.01", "pet.n.01"]
    assert lines(page, "aside > button > :first-child") == [
        "kind of cat.n.01 ✓",
        "kind of saw.n.01 ✗",
        "kind of pet.n.01 ✓",
    ]


def test_a_threshold_is_true_of_what_accept_takes(compared, show):
    # The fourth answer has a right synset and the wrong operation.
    query = 'select "precision", precision_both from precision_by_coverage'
    assert rows(compared, f"{query} where run_id = 2 and threshold = 0.6") == [(1, 3 / 4)]
    assert lines(show(compared, 2), ".thresholds tbody tr")[3:] == [
        "80% confidence ≥ 0.7 3 of 3 60%",
        "70% confidence ≥ 0.6 3 of 4 80%",
    ]
    taken = compared.accept(run=2, min_confidence=0.7)
    assert taken["target"].to_pylist() == ["cat.n.01", "food.n.01", "coffee.n.01"]


def test_a_written_threshold_selects_the_answers_that_were_counted(compared, show):
    compared.sql("update placement_judgements set gold_rank = null where item = 2", write=True)
    assert lines(show(compared, 2), ".thresholds tbody tr")[1].startswith(
        "95% confidence ≥ 0.8123 2"
    )
    compared.sql("update placements set confidence = 0.81231 where item = 2", write=True)
    assert "≥ 0.81234 2 of 2" in lines(show(compared, 2), ".thresholds tbody tr")[1]


def test_a_score_is_not_offered_as_a_confidence(compared, show):
    compared.sql("update placements set score = 10 * confidence, confidence = null", write=True)
    assert lines(show(compared, 2), ".thresholds tbody tr")[1] == "95% score ≥ 7 3 of 3 60%"


def test_a_run_on_another_key_changes_no_figure_and_is_ranked_apart(compared, show):
    with_instances = [KEY[0] | {"operation": "instance"}, *KEY[1:]]
    evaluate(compared, with_instances, other=STRONG)
    for runs in (2,), (2, 3):
        page = show(compared, *runs)
        assert "Wrong 2" in texts(page, ".filters button")
    assert texts(page, "#placement_scores .systems .run") == ["strong"]
    assert texts(page, "#placement_scores-2 .systems .run") == ["other"]
    # Where the key has instances, the first two answers have the wrong operation as well.
    page.locator("#placement_scores-2").get_by_text("noun.food (2)").click()
    assert texts(page, "td.synset .wrong") == ["✗ operation"]
    page.get_by_label("Category", exact=True).select_option("")
    assert "Wrong 4" in texts(page, ".filters button")


def test_a_category_has_its_own_wrong_rows_of_the_best_run(compared, show):
    page = show(compared)
    page.get_by_text("noun.food (2)").click()
    assert texts(page, TERMS) == ["hot cake", "mocha"]
    page.get_by_text("noun.animal (3)").click()
    page.get_by_role("button", name="Wrong").click()
    assert texts(page, TERMS) == ["liger", "pup"]
    assert texts(page, ".correction") == ["✓ kind of lion.n.01", "✓ kind of dog.n.01"]
    page.get_by_label("Run", exact=True).select_option("weak")
    assert texts(page, TERMS) == ["liger", "pup"]
    page.get_by_label("Category", exact=True).select_option("")
    assert texts(page, TERMS) == ["mocha", "liger", "pup"]


def test_every_category_is_listed_and_sorted_by_any_column(filled, show):
    categories = [
        {"attribute": "mane", "categories": "hair"},
        {"attribute": "tail", "categories": "end"},
    ]
    filled.evaluate_attributes(TRIPLES, answers=TRIPLES, categories=categories)
    page = show(filled, JUDGED + 1)
    page.get_by_text("Every category").click()
    # The one triple about a tail has no F1.
    by_size = ["hair 2 1.000", "end 1 1 right"]
    assert lines(page, ".categories tbody tr") == by_size
    for heading, expected in [
        ("Category", by_size[::-1]),
        ("answer-file", by_size),
        ("answer-file", by_size),
        ("Items", by_size),
        ("Items", by_size[::-1]),
    ]:
        page.locator(".categories thead").get_by_text(heading).click()
        assert lines(page, ".categories tbody tr") == expected
    page.get_by_role("button", name="end", exact=True).click()
    assert texts(page, "#triples td.attribute") == ["tail"]


def test_arrow_keys_scroll_the_whole_page_until_the_list_is_clicked(compared, show):
    page = show(compared)
    page.set_viewport_size(LAPTOP)
    page.locator("#placements").evaluate("section => section.scrollIntoView()")
    top = page.evaluate("scrollY")
    page.keyboard.press("ArrowUp")
    page.wait_for_function(f"() => scrollY < {top}")
    assert texts(page, "aside h3")[0].startswith("tabby")

    page.locator(TERMS).nth(3).click()
    page.keyboard.press("ArrowDown")
    assert texts(page, "aside h3")[0].startswith("pup")
    top = page.evaluate("scrollY")
    page.keyboard.press("ArrowDown")
    assert page.evaluate("scrollY") > top


@pytest.mark.parametrize(("size", "right_place"), [(LAPTOP, ".gold"), (PHONE, ".correction")])
def test_the_right_place_and_the_thresholds_are_in_view(compared, show, size, right_place):
    page = show(compared)
    page.set_viewport_size(size)
    page.get_by_text("Thresholds for").click()
    table = page.locator(".thresholds .scrolls")
    assert table.evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    page.get_by_text("noun.animal (3)").click()
    page.get_by_role("button", name="Wrong").click()
    box = page.locator(right_place).first.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < size["height"]


def test_an_answer_file_may_mark_an_instance_as_place_does(mini):
    key = [{"sense_id": "a", "synset": "singer.n.01", "operation": "instance"}]
    answers = [key[0] | {"operation": "attach", "Relation": "instance_hypernym"}]
    (score,) = mini.evaluate_placements(key=key, answers=answers)
    assert score.both == 1
