import shutil

import pytest
from results import AWKWARD_TERMS, BASELINE, EVALUATED, GLOSSARY, JUDGED, KEYED, PLACED, SWEPT

from lexstore import LexstoreError

TERMS = "#placements tbody b"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def show(browser, tmp_path):
    """Open a report. The test fails if the page fetches anything or has an error."""
    path, page, events = tmp_path / "report.html", browser.new_page(), []
    for kind in ("pageerror", "console", "dialog"):
        page.on(kind, lambda event: events.append(event))
    page.on("request", lambda request: request.url == path.as_uri() or events.append(request))

    def open_report(store, *runs):
        store.report(path, runs=runs)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert events == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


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


def test_twenty_thousand_rows_are_searched_and_sorted_but_drawn_as_needed(filled, show):
    filled.sql(
        f"""insert into placements by name
        select * exclude (n) replace (n + 100 as item, 'term ' || n as term, n / 2e4 as confidence)
        from placements, range(20000) as numbers(n) where run_id = {PLACED} and item = 0""",
        write=True,
    )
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
    assert texts(page, "#triples tbody .word") == ["dog", "<script>", "tail", "no ✗"]


def test_runs_are_compared_sense_by_sense(filled, show):
    page = show(filled, EVALUATED, BASELINE)
    assert texts(page, "aside .option b")[-1] == "drink.n.01"
    page.get_by_label("Run", exact=True).select_option("first-word")
    assert texts(page, "aside .tree b") == ["drink, beverage"]


def test_a_synset_that_is_gone_is_said_to_be(filled, show):
    filled.place_batch([GLOSSARY[0]], system="duluth2")
    filled.undo()
    assert "no longer in the wordnet" in show(filled).inner_text("aside")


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
