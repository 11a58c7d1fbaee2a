"""The review app in a real browser."""

import pytest

from lexstore import Store

expect = pytest.importorskip("playwright.sync_api").expect

CHOSEN = "#places [aria-pressed=true]"


@pytest.fixture
def visit(browser):
    """Open an address in a new tab. The test fails if a page has an error or asks elsewhere."""
    context, events = browser.new_context(), []

    def open_page(url):
        page = context.new_page()
        for kind in ("pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        own = url.partition("?")[0]
        page.on("request", lambda request: request.url.startswith(own) or events.append(request))
        page.goto(url)
        page.locator("#places h4").wait_for()
        return page

    yield open_page
    context.close()
    assert events == []


@pytest.fixture
def page(placed, visit):
    with placed.review() as server:
        yield visit(server.url)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def is_at(page, term):
    expect(page.locator("tr[aria-current] b")).to_have_text(term)
    expect(page.locator("#sense h3")).to_contain_text(term)


def search(page, text):
    page.keyboard.type(f"/{text}\n")


def decisions(store):
    store.close()
    rows = store.sql("select term, accept, place, relation from review_decisions").to_pylist()
    return [tuple(row.values()) for row in rows]


def test_a_right_answer_takes_one_key(page, placed):
    press(page, "Enter")
    is_at(page, "jaguar")
    expect(page.locator("#progress")).to_have_text("1 of 6 decided")
    assert decisions(placed) == [("leopard", "yes", "cheetah.n.01", "hypernym")]
    assert placed.lookup("leopard") == []


def test_any_other_candidate_takes_two_keys_though_the_run_saved_one(page, placed):
    others = placed.place(
        "leopard", "a wild feline with spotted fur", pos="n", system="duluth2", top=9
    )
    assert len(others) == 3
    for other in others[1:]:
        expect(page.locator("#places button")).to_have_count(len(others))
        press(page, f"{other.rank} Enter")
        is_at(page, "jaguar")
        assert decisions(placed)[0][2] == other.synset
        press(page, "u")
        is_at(page, "leopard")


def test_one_key_switches_the_relation_rejects_skips_or_takes_back(page, placed):
    press(page, "i Enter s Enter x Space Enter u")
    expect(page.locator("#notice")).to_have_text("Took back drink.")
    assert decisions(placed) == [
        ("leopard", "yes", "cheetah.n.01", "instance_hypernym"),
        ("jaguar", "yes", "cheetah.n.01", None),
        ("<b>ocelot</b>", "no", None, None),
        ("espresso", "skip", None, None),
    ]
    page.get_by_role("button", name="Skipped 1").click()
    is_at(page, "espresso")


def test_only_a_noun_can_be_made_an_instance(page, placed):
    search(page, "run.v.01")
    press(page, "i Enter")
    expect(page.locator("#notice")).to_contain_text("Only a noun can be an instance")
    assert decisions(placed) == []


def test_a_verb_is_not_offered_as_the_class_of_an_instance(placed, visit):
    placed.sql("update placements set relation = 'instance_hypernym' where score > 0", write=True)
    with placed.review() as server:
        page = visit(server.url)
        for typed, offered in {"dog.n.01": "instance of dog", "run.v.01": "kind of run"}.items():
            search(page, typed)
            expect(page.locator(CHOSEN)).to_contain_text(offered)


def test_a_synset_undone_since_the_run_is_not_offered(mini, visit):
    mini.accept([{"term": "big cat", "definition": "a roaring hunter", "parent": "feline.n.01"}])
    sheet = mini.place_batch([("tiger", "n", "a roaring hunter, a feline")], system="duluth2")
    assert sheet["synset"].to_pylist() == ["big_cat.n.01"]
    mini.undo()
    with mini.review() as server:
        page = visit(server.url)
        expect(page.locator(CHOSEN)).to_contain_text("feline")
        expect(page.locator("#places")).not_to_contain_text(sheet["synset_id"][0].as_py())


def test_the_tree_and_the_search_correct_a_place(page):
    press(page, "ArrowLeft")
    expect(page.locator(CHOSEN)).to_contain_text("kind of feline")
    press(page, "ArrowRight")
    expect(page.locator("#places b")).to_have_text(["cat", "cheetah", "lion"])
    for typed, found in {"BEAST": "animal", "carniv": "carnivore", "tame home": "pet"}.items():
        search(page, typed)
        expect(page.locator(CHOSEN)).to_contain_text(f"kind of {found}")
    press(page, "Escape")
    expect(page.locator(CHOSEN)).to_contain_text("cheetah")
    press(page, "ArrowLeft ArrowLeft i Enter n n r")
    is_at(page, "espresso")
    expect(page.locator(CHOSEN)).to_contain_text("instance of carnivore")


def test_a_known_word_is_said_to_be(page):
    assert page.locator(".known").count() == 0
    press(page, "n n n n w")
    expect(page.locator(".known")).to_contain_text("Already in WordNet, with 1 sense")
    expect(page.locator(CHOSEN)).to_contain_text("same as drink, beverage")


def test_text_stays_text(page):
    press(page, "n n")
    is_at(page, "<b>ocelot</b>")
    expect(page.locator(".definition")).to_have_text("<img src=x onerror=alert(1)> spotted fur")


def test_a_correction_ranks_similar_rows_again_until_it_is_taken_back(page):
    press(page, "ArrowLeft Enter")
    expect(page.locator("#notice")).to_contain_text("similar row")
    page.reload()
    is_at(page, "jaguar")
    expect(page.locator(CHOSEN)).to_contain_text("kind of feline ↻ like leopard")
    expect(page.locator("tr", has_text="espresso")).to_contain_text("coffee")
    press(page, "u n")
    is_at(page, "jaguar")
    expect(page.locator(CHOSEN)).to_contain_text("cheetah")


def test_a_sure_answer_gives_way_only_to_two_corrections_that_agree(mini, visit):
    spotted = [{"term": term, "definition": "it has spotted fur"} for term in ("ab", "cd", "ef")]
    mini.place_batch(spotted, system="duluth2")
    mini.sql("update placements set confidence = 0.99, operation = 'attach'", write=True)
    with mini.review() as server:
        page = visit(server.url)
        press(page, "ArrowLeft Enter")
        is_at(page, "cd")
        expect(page.locator(CHOSEN)).to_contain_text("cheetah")
        press(page, "2 Enter")
        is_at(page, "ef")
        expect(page.locator(CHOSEN)).to_contain_text("feline ↻ like cd")


def test_a_group_is_accepted_but_for_its_exceptions_and_taken_back_whole(page, placed):
    press(page, "g")
    expect(page.locator("dialog label b")).to_have_text(["leopard", "jaguar", "<b>ocelot</b>"])
    press(page, "ArrowDown Space Enter")
    is_at(page, "jaguar")
    assert [row[0] for row in decisions(placed)] == ["leopard", "<b>ocelot</b>"]
    press(page, "u")
    is_at(page, "leopard")
    assert decisions(placed) == []


def test_applying_shows_the_changes_and_can_be_undone(page, placed):
    press(page, "e")
    page.get_by_label("Term").fill("panther")
    page.get_by_label("Definition").fill("a big cat")
    press(page, "Enter")
    is_at(page, "panther")
    press(page, "Enter")
    is_at(page, "jaguar")
    for term, following in (("panther", "<b>ocelot</b>"), ("zzz", "espresso")):
        search(page, term)
        press(page, "Enter")
        is_at(page, following)
    press(page, "a")
    expect(page.locator("dialog tr")).to_have_text(
        ["pantherkind of cheetah.n.01added", "jaguarkind of pantheradded"]
    )
    expect(page.locator("dialog .warning")).to_contain_text("<b>ocelot</b> (zzz)")
    assert placed.lookup("panther") == []
    press(page, "Enter")
    expect(page.locator("#notice")).to_contain_text("lexstore undo 1")
    is_at(page, "espresso")
    expect(page.locator("#progress")).to_have_text("3 of 6 decided")
    assert [sense.definition for sense in placed.lookup("panther")] == ["a big cat"]
    assert (
        "panther.n.01"
        in placed.sql("from synsets, accepted_senses where id = target_id")["name"].to_pylist()
    )
    press(page, "a")
    expect(page.locator("#notice")).to_contain_text("nothing new")
    placed.undo()
    assert placed.lookup("panther") == []


def test_rows_cannot_be_placed_in_a_cycle(page, placed):
    for term in ("jaguar", "leopard"):
        search(page, term)
        press(page, "Enter")
        is_at(page, "jaguar")
    expect(page.locator("#notice")).to_have_text("leopard is itself placed at jaguar.")
    assert len(decisions(placed)) == 1


def test_decisions_outlast_a_reload_and_a_kill_and_reach_a_second_tab(placed, visit, start_command):
    process, url = start_command(placed)
    first, second = visit(url), visit(url)
    press(first, "Enter x")
    expect(second.locator("#progress")).to_have_text("2 of 6 decided")
    first.reload()
    is_at(first, "<b>ocelot</b>")
    process.kill()
    process.wait()
    press(first, "Enter")
    expect(first.locator("#notice")).to_contain_text("The app has stopped")
    is_at(first, "<b>ocelot</b>")
    expect(visit(start_command(placed)[1]).locator("#progress")).to_have_text("2 of 6 decided")


def test_with_no_run_it_browses_the_hierarchy(mini, visit):
    with mini.review() as server:
        page = visit(server.url)
        expect(page.locator("#places b")).to_have_text(["entity", "move"])
        press(page, "ArrowRight")
        expect(page.locator(CHOSEN)).to_contain_text("animal, beast")
        search(page, "domestic dog")
        press(page, "ArrowLeft")
        expect(page.locator("#places b")).to_have_text(["carnivore", "pet"])


def test_a_taxonomy_keeps_its_own_ids_and_labels(tmp_path, visit):
    (tree := tmp_path / "shop.csv").write_text(
        "id,term,parent,definition\n"
        "urn:shop#1,Goods,,things sold\n"
        'a&b 2,"Hats, caps",urn:shop#1,headwear\n'
    )
    with Store(tmp_path / "shop.duckdb") as store:
        store.ingest_taxonomy(tree)
        store.place_batch(
            [{"term": "beret", "pos": "n", "definition": "things sold"}], system="duluth2"
        )
        with store.review() as server:
            page = visit(server.url)
            press(page, "ArrowRight Enter a")
            expect(page.locator("dialog tr")).to_have_text(["beretkind of Hats, capsadded"])
            press(page, "Enter")
            expect(page.locator("#notice")).to_contain_text("Applied")
        assert store.sql("from accepted_senses")["target_id"].to_pylist() == ["a&b 2"]
