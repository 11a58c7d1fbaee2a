import pyarrow as pa
import pytest
from helpers import texts
from results import (
    AWKWARD_TERMS,
    BASELINE,
    EVALUATED,
    GLOSSARY,
    JUDGED,
    KEYED,
    PLACED,
    SWEPT,
    TRIPLES,
)

from lexstore import LexstoreError
from lexstore.placement.duluth import Duluth
from lexstore.placement.items import item_keys

TERMS = "#placements tbody b"


def test_a_placement_shows_its_words_its_tree_and_its_alternatives(filled, show):
    page = show(filled, PLACED)
    assert texts(page, "aside .definition mark") == ["drink brewed", "roasted beans"]
    assert texts(page, "aside .tree li > span[title]") == ["entity", "food", "drink, beverage"]
    assert texts(page, "aside .tree b") == ["coffee, java"]
    page.locator(TERMS).nth(2).click()
    assert texts(page, "aside .option b")[0] == "cheetah.n.01"
    page.locator("aside button", has_text="cat.n.01").click()
    assert texts(page, "aside .tree b") == ["cat"]


def test_terms_stay_text(filled, show):
    page = show(filled, PLACED)
    assert texts(page, TERMS) == [sense["term"] for sense in GLOSSARY]
    page.locator(TERMS).nth(1).click()
    for term in AWKWARD_TERMS:
        page.keyboard.press("ArrowDown")
        assert texts(page, "aside .definition") == [f"{term} is a feline with spotted fur"]


def test_names_of_files_systems_and_categories_stay_text(filled, show):
    name = "<i>$x^$ & </svg>"
    filled.sql(f"update runs set source = '{name}'[:7], system = '{name}'", write=True)
    filled.sql(f"update synsets set category = '{name}' where origin = 'wordnet'", write=True)
    page = show(filled, EVALUATED)
    assert texts(page, "h1") == ["lexstore <i>$x^$"]
    assert texts(page, ".systems .run") == [name]
    assert f"{name} (3)" in texts(page, "svg text")


def test_search_filter_and_sort(filled, show):
    page = show(filled, PLACED)
    page.get_by_role("searchbox").fill("CAFE cheetah")
    assert texts(page, TERMS) == ['café "\\" & 猫']
    page.get_by_role("searchbox").fill("nothing of the kind")
    assert texts(page, ".status") == ["Nothing matches."]
    page.get_by_role("searchbox").fill("")
    for first in ("espresso", "<script>"):
        page.get_by_role("button", name="Score").click()
        assert (texts(page, TERMS)[0], texts(page, TERMS)[-1]) == (first, "zzz")
    page.get_by_role("button", name="Unplaced").click()
    assert texts(page, TERMS) == ["zzz"]


def add_rows(store, count):
    store.sql(
        f"""insert into placements by name
        select * exclude (n) replace (n + 100 as item, 'term ' || n as term, n / 2e4 as confidence)
        from placements, range({count}) as numbers(n) where run_id = {PLACED} and item = 0""",
        write=True,
    )


def test_twenty_thousand_rows_are_searched_and_sorted_but_drawn_as_needed(filled, show):
    add_rows(filled, 20_000)
    page = show(filled, PLACED)
    assert texts(page, ".status") == ["100 of 20,008"]
    page.get_by_role("button", name="Confidence").click()
    assert texts(page, TERMS)[:2] == ["term 19999", "term 19998"]
    page.locator(".status").scroll_into_view_if_needed()
    page.get_by_text("term 19850").wait_for()
    page.get_by_role("searchbox").fill("12345")
    assert texts(page, TERMS) == ["term 12345"]


def test_an_evaluation_has_its_table_and_charts(filled, show):
    page = show(filled, EVALUATED, BASELINE, SWEPT, JUDGED)
    cells = page.locator(".systems tr", has_text="duluth2").locator("td").all_inner_texts()
    # Items, F1, Wu & Palmer, lemma match and recall, as test_views.py works them out.
    assert [cell.strip() for cell in cells[:5]] == ["3", "0.745", "0.844", "0.500", "0.667"]
    assert page.locator("figure svg").count() == 5
    assert {"noun.food (2)", "Gloss size", "Mean F1"} <= set(texts(page, "svg text"))
    page.locator("#triples").get_by_role("button", name="Wrong").click()
    assert texts(page, "#triples td:not(.reason)") == ["dog", "<script>", "tail", "no ✗"]


def test_runs_on_different_files_are_named_with_their_files_and_have_no_best(filled, show):
    filled.sql(f"update runs set source = 'other.csv' where run_id = {BASELINE}", write=True)
    page = show(filled, EVALUATED, BASELINE)
    assert "do not compare" in page.inner_text("#placement_scores > .note")
    assert "other.csv" in page.locator(".scores", has_text="first-word").inner_text()
    assert "other.csv" not in page.locator(".scores", has_text="duluth2").inner_text()
    assert page.locator(".best").count() == 0


def test_runs_are_compared_sense_by_sense(filled, show):
    page = show(filled, EVALUATED, BASELINE)
    assert texts(page, "aside .option b")[-1] == "drink.n.01"
    page.get_by_label("Run", exact=True).select_option("first-word")
    assert texts(page, "aside > .tree b") == ["drink, beverage"]


def test_scores_on_training_items_are_said_to_be(filled, show, monkeypatch):
    assert texts(show(filled, EVALUATED), ".warning") == []
    seen = item_keys(pa.Table.from_pylist(KEYED[:2]))
    monkeypatch.setattr(Duluth, "trained_on", lambda self, db: seen)
    (score,) = filled.evaluate_placements(KEYED, systems=["duluth2"])
    assert "trained on 2 of these 3 items" in show(filled, score.run_id).inner_text(".warning")


def test_the_right_synset_with_the_wrong_operation_is_wrong(filled, show):
    page = show(filled, EVALUATED)
    assert texts(page, "td.synset .wrong") == ["✗ operation", "✗", "✗"]
    assert "Wrong 3" in texts(page, ".filters button")
    filled.sql("update placement_judgements set gold_operation = 'merge'", write=True)
    assert texts(show(filled, EVALUATED), "td.synset .right") == ["✓"]


def test_identical_runs_do_not_differ_on_senses_of_one_spelling(mini, show):
    senses = [{"term": "dash", "pos": pos, "definition": "run or drink fast"} for pos in "nv"]
    first, _ = (mini.place_batch(rows, system="duluth2") for rows in (senses, senses[::-1]))
    assert len(set(first["synset_id"].to_pylist())) == 2
    page = show(mini, 1, 2)
    assert texts(page, "aside h4")[-1] == "Other runs"
    assert page.get_by_role("button", name="Runs differ").count() == 0


def test_after_going_back_the_picker_names_the_run_that_is_listed(filled, show):
    page = show(filled, EVALUATED, BASELINE)
    page.get_by_label("Run", exact=True).select_option("first-word")
    page.goto("about:blank")
    page.go_back()
    parents = {"duluth2": "coffee, java", "first-word": "drink, beverage"}
    picked = page.get_by_label("Run", exact=True).input_value()
    assert texts(page, "aside > .tree b") == [parents[picked]]


def test_every_row_is_printed(filled, show):
    add_rows(filled, 250)
    page = show(filled, PLACED)
    page.evaluate(
        "addEventListener('beforeprint', () => window.printed = "
        "document.querySelectorAll('#placements tbody tr').length)"
    )
    page.pdf()
    assert page.evaluate("printed") == 258


def test_a_triple_has_the_confidence_of_its_answer_and_the_other_runs_answers(filled, show):
    filled.evaluate_attributes(TRIPLES, answers=[triple | {"label": True} for triple in TRIPLES])
    filled.sql("update attribute_decisions set probability = 0.01 where item = 1", write=True)
    page = show(filled, JUDGED, JUDGED + 1)
    assert texts(page, "#triples td.answer")[1] == "no ✓"
    assert texts(page, "#triples td.confidence")[1] == "99%"
    assert texts(page, "#triples td.differing")[1].startswith("yes ✗")
    page.set_viewport_size({"width": 360, "height": 700})
    for selector in ("#triples td.answer", "#triples td.confidence", ".systems td:nth-of-type(2)"):
        box = page.locator(selector).first.bounding_box()
        assert box["x"] + box["width"] <= 360


def test_thresholds_are_given_for_wanted_precisions(filled, show):
    # From the surest down, ten answers are right but for the 5th, the 9th and the 10th.
    filled.sql(
        f"""delete from attribute_decisions;
        insert into attribute_decisions by name
        select {JUDGED} as run_id, n as item, 'a' as concept1, 'b' as concept2, 'c' as attribute,
            true as discriminative, (99 - n) / 100 as probability, '' as evidence,
            'rule' as decided_by, []::text[] as unknown_words, n not in (4, 8, 9) as label
        from range(10) as numbers(n)""",
        write=True,
    )
    lines = texts(show(filled, JUDGED), ".thresholds tbody tr")
    assert [" ".join(line.split()) for line in lines] == [
        "answer-file",
        "95% confidence ≥ 0.96 4 of 4 40%",
        "90% confidence ≥ 0.96 4 of 4 40%",
        "80% confidence ≥ 0.92 7 of 8 80%",
        "70% confidence ≥ 0.9 7 of 10 100%",
    ]


def test_a_category_leads_to_its_rows(filled, show):
    page = show(filled, EVALUATED, JUDGED)
    page.get_by_text("noun.food (2)").click()
    assert texts(page, TERMS) == ["espresso", "zzz"]
    page.locator("#attribute_scores summary").first.click()
    page.get_by_role("button", name="noun.body").click()
    assert texts(page, "#triples td:nth-child(3)") == ["mane", "mane"]


def test_the_right_place_has_its_definition_and_its_tree(filled, show):
    page = show(filled, EVALUATED)
    page.locator(TERMS).nth(1).click()
    page.locator(".gold button").click()
    assert texts(page, "aside .tree p") == ["a large tawny feline with a mane"]
    assert texts(page, "aside .tree span[title]") == [
        "entity",
        "animal, beast",
        "carnivore",
        "feline",
    ]


def test_search_matches_the_starts_of_shown_words_and_only_whole_hidden_ones(filled, show):
    page = show(filled, PLACED)
    for typed, count in {
        "espr": 1,
        "presso": 0,
        "nim": 0,
        "ani": 0,
        "noun.animal": 6,
        "猫": 1,
    }.items():
        page.get_by_role("searchbox").fill(typed)
        assert len(texts(page, TERMS)) == count, typed


def test_arrow_keys_work_at_once_and_the_pane_starts_at_its_top(filled, show):
    filled.sql("update placements set definition = repeat('long ', 2000)", write=True)
    page = show(filled, PLACED)
    page.locator("aside").evaluate("pane => pane.scrollTop = 300")
    page.keyboard.press("ArrowDown")
    assert texts(page, "aside h3")[0].startswith("zzz")
    assert page.locator("aside").evaluate("pane => pane.scrollTop") == 0


def test_an_accepted_sense_is_not_its_own_sibling(filled, show):
    filled.sql("update placements set operation = 'attach'", write=True)
    assert texts(show(filled, PLACED), "aside .tree b ~ ul li") == ["espresso"]


def test_a_synset_that_is_gone_is_said_to_be(filled, show):
    filled.place_batch([GLOSSARY[0]], system="duluth2")
    filled.undo()
    assert "no longer in the wordnet" in show(filled).inner_text("aside")


@pytest.mark.slow
def test_the_default_is_the_latest_run_with_the_evaluations_of_its_file(mini, tmp_path):
    path = tmp_path / "report.html"
    mini.evaluate_placements(KEYED, systems=["duluth2", "random"])
    mini.evaluate_placements(KEYED[::-1], systems=["duluth4"])
    mini.evaluate_placements(KEYED, systems=["duluth2"])
    assert mini.report(path) == [2, 4]
    mini.place_batch(KEYED, system="duluth2")
    assert mini.report(path) == [5]
    mini.evaluate_sweep(KEYED, sizes=[9])
    mini.evaluate_placements(KEYED, systems=["random"])
    assert mini.report(path) == [4, 6, 7]


def test_refusals(mini, tmp_path, run):
    assert "no run to report" in run(mini, "report", "-o", tmp_path / "a.html", status=1).stderr
    with pytest.raises(LexstoreError, match="There is no run 7"):
        mini.report(tmp_path / "a.html", runs=[7])
    with pytest.raises(LexstoreError, match=r"should end in \.html"):
        mini.report(tmp_path / "glossary.csv")
    assert not list(tmp_path.glob("a.html"))
