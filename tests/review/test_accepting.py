"""Accepting, moving, withdrawing and undoing, on the miniature wordnet."""

import csv
import io
import math
import shutil

import openpyxl
import pytest
from helpers import rows
from hierarchies import derived_tables
from hypothesis import given, settings
from hypothesis import strategies as st
from miniature import synset_id

from lexstore import LexstoreError, Store
from lexstore.db import catalog
from lexstore.history.records import current_concepts
from lexstore.history.tables import write_concepts
from lexstore.review.original import original_wordnet

WORDNET_TABLES = ("synsets", "senses", "relations", "examples", "hypernym_closure", "gloss_words")
PLANT = {"term": "plant latte", "definition": "coffee with plant milk", "parent": "coffee.n.01"}
OAT = {"term": "oat latte", "definition": "a plant latte made of oats", "parent": "plant latte"}
GLOSSARY = [
    ("puppy", "n", "a dog that is young"),
    ("espresso", "n", "coffee that is strong"),
    ("jog", "v", "run slowly"),
]


def snapshot(store):
    return [rows(store, f"from {table} order by all") for table in WORDNET_TABLES]


def ancestors(store, word):
    query = """
        select above.name from lookup(?) as found
        join hypernym_closure using (synset_id) join synsets as above on id = ancestor_id
        order by distance
    """
    return [name for (name,) in rows(store, query, word)]


def changes(result):
    return dict(zip(result["term"].to_pylist(), result["change"].to_pylist(), strict=True))


@pytest.fixture(scope="module")
def placed(mini_path, tmp_path_factory):
    """A store with one run, and that run's sheet. Tests must not change the store."""
    with Store(shutil.copy(mini_path, tmp_path_factory.mktemp("placed"))) as store:
        sheet = store.place_batch(GLOSSARY, system="first-word")
        assert sheet["synset"].to_pylist() == ["dog.n.01", "coffee.n.01", "run.v.01"]
        yield store, sheet


@pytest.fixture
def sheet(mini, placed):
    """The rows of a review that nobody has marked. `mini` then has its run."""
    store, sheet = placed
    shutil.copy(store.path, mini.path)
    return sheet.to_pylist()


def test_an_attached_sense_is_a_synset_like_any_other(mini):
    (result,) = mini.accept([PLANT]).to_pylist()
    new_id = result["synset_id"]
    assert rows(
        mini, "select id, name, category, definition from synsets where origin = 'accepted'"
    ) == [(new_id, "plant_latte.n.01", "noun.food", "coffee with plant milk")]
    assert ancestors(mini, "Plant-Lattes") == [
        "coffee.n.01",
        "drink.n.01",
        "food.n.01",
        "entity.n.01",
    ]
    assert rows(
        mini, "select source_id, relation from relations where origin = 'accepted' order by 2"
    ) == [
        (new_id, "hypernym"),
        (synset_id("coffee.n"), "hyponym"),
    ]
    for spelling in (new_id, "plant_latte.n.01", "plant_latte#n#1", "plant_latte%1:13:16::"):
        assert rows(mini, "select resolve_id(?)", spelling) == [(new_id,)]


def test_an_accepted_sense_is_compared_and_offered_as_a_parent(mini):
    mini.place("x", "fill the postings before accepting", system="duluth2")
    mini.accept([{"term": "matcha", "definition": "whisked green powder", "parent": "drink"}])
    (found,) = mini.place("usucha", "thinly whisked green powder", system="duluth2")
    assert found.synset == "matcha.n.01"
    # Both lie at depth 4, under drink at depth 3.
    query = "select wup_similarity(resolve_id('matcha.n.01'), resolve_id('coffee.n.01'))"
    assert rows(mini, query) == [(2 * 3 / (4 + 4),)]


def test_a_merged_word_comes_after_the_wordnets_own(mini):
    result = mini.accept(
        [
            {"term": "saw", "same_as": "tooth.n.01"},
            {"term": "Beast", "same_as": "animal"},
            {"term": "ace", "same_as": "superb"},
        ]
    )
    assert changes(result) == {"saw": "added", "Beast": "known", "ace": "added"}
    query = "select sense_key, sense_number, position from senses where origin = 'accepted'"
    assert rows(mini, query) == [("saw%1:08:17::", 2, 2), ("ace%5:00:16:good:00", 1, 3)]


def test_a_rewording_merged_into_an_accepted_sense_adds_nothing(mini):
    mini.accept([PLANT])
    reworded = {"term": "plant latte", "definition": "vegan coffee", "same_as": "plant_latte.n.01"}
    assert changes(mini.accept([reworded])) == {"plant latte": "known"}
    assert len(rows(mini, "from lookup('plant latte')")) == 1


def test_later_senses_close_up_when_an_earlier_one_is_withdrawn(mini):
    first = {"term": "saw", "definition": "a saying", "parent": "tool"}
    mini.accept([first, first | {"definition": "a sawyer"}, {"term": "saw", "same_as": "pet"}])
    mini.accept([first | {"accept": "no"}])
    query = "select name, sense_number from lookup('saw') where pos = 'n' order by 2 offset 1"
    assert rows(mini, query) == [("saw.n.02", 2), ("pet.n.01", 3)]
    query = "select position from relations where source_id = ? order by all"
    positions = [position for (position,) in rows(mini, query, synset_id("tool.n"))]
    assert positions == list(range(1, len(positions) + 1))


def test_the_synsets_below_a_moved_one_take_its_new_category(mini):
    mini.accept([PLANT, OAT])
    mini.accept([PLANT | {"parent": "pet"}])
    query = "select category from synsets where origin = 'accepted'"
    assert rows(mini, query) == [("noun.animal",)] * 2


def test_an_adjective_is_similar_to_its_target(mini):
    mini.accept([{"term": "stellar", "parent": "good.a.01"}])
    assert (
        rows(mini, "select relation from relations where origin = 'accepted'") == [("similar",)] * 2
    )


def test_a_parent_may_be_a_later_row_a_merged_row_or_an_accepted_sense(mini):
    java = {"term": "java", "same_as": "coffee"}
    mini.accept([OAT, PLANT | {"parent": "Java"}, java])
    mini.accept([{"term": "iced oat latte", "parent": "oat latte"}])
    assert ancestors(mini, "iced oat latte")[:3] == [
        "oat_latte.n.01",
        "plant_latte.n.01",
        "coffee.n.01",
    ]


def test_rows_that_share_a_term_are_told_apart_by_id(mini):
    shots = [
        {"id": "a", "term": "shot", "definition": "a small drink", "parent": "drink"},
        {"id": "b", "term": "shot", "definition": "a marksman", "parent": "person"},
    ]
    with pytest.raises(LexstoreError, match=r"row 3: .* Write one: shot \[a\], shot \[b\]"):
        mini.accept([*shots, {"term": "sniper", "parent": "shot"}])
    mini.accept([*shots, {"term": "sniper", "parent": "shot [b]"}, {"term": "nip", "parent": "a"}])
    assert ancestors(mini, "sniper")[:2] == ["shot.n.02", "person.n.01"]
    assert ancestors(mini, "nip")[:2] == ["shot.n.01", "drink.n.01"]


def test_accepting_twice_leaves_the_file_untouched(mini):
    review = [PLANT, OAT, OAT, {"term": "hound", "same_as": "dog.n.01"}]
    review.append({"term": "pet", "definition": "a favourite animal", "parent": "pet"})
    mini.accept(review)
    before = mini.path.read_bytes()
    assert set(changes(mini.accept(review)).values()) == {"unchanged"}
    assert mini.path.read_bytes() == before


@pytest.mark.slow
def test_undo_goes_back_step_by_step(mini):
    states = [snapshot(mini)]
    for review in (
        [PLANT, OAT],
        [PLANT | {"parent": "drink"}],
        [{"term": "pup", "same_as": "dog#n#1"}],
    ):
        mini.accept(review)
        states.append(snapshot(mini))
    assert ancestors(mini, "oat latte")[:2] == ["plant_latte.n.01", "drink.n.01"]
    assert mini.acceptances()["attached"].to_pylist() == [2, 1, 0]
    for number in (3, 2, 1):
        assert mini.undo() == [number]
        assert snapshot(mini) == states[number - 1]
    with pytest.raises(LexstoreError, match="nothing to undo"):
        mini.undo()


def test_an_earlier_acceptance_is_undone_unless_a_later_one_rests_on_it(mini):
    original = snapshot(mini)
    for review in ([{"term": "pup", "parent": "dog.n.01"}], [PLANT], [OAT]):
        mini.accept(review)
    with pytest.raises(LexstoreError, match=r"oat latte would lose.*undo\(3\)"):
        mini.undo(2)
    mini.undo(1)
    assert rows(mini, "select term from accepted_senses") == [("plant latte",), ("oat latte",)]
    assert mini.undo(all=True) == [2, 3]
    assert snapshot(mini) == original


def test_an_undo_that_would_close_a_cycle_is_refused(mini):
    mini.accept([PLANT, OAT])
    mini.accept([OAT | {"parent": "coffee"}])
    mini.accept([PLANT | {"parent": "oat latte"}])
    with pytest.raises(LexstoreError, match="cycle"):
        mini.undo(2)


@pytest.mark.parametrize(
    ("review", "message"),
    [
        ([PLANT, OAT | {"parent": "coffee.n.09"}], "row 2: 'coffee.n.09' names no synset"),
        ([PLANT | {"parent": "dog"}], r"row 1: 'dog' has 2 senses. Write one: dog.n.01 \(a carn"),
        ([PLANT | {"pos": "verb"}], "row 1: the pos of plant latte is verb"),
        ([PLANT | {"parent": "plant latte"}], "row 1: .* cycle: plant latte under plant latte"),
        ([PLANT | {"parent": "oat latte"}, OAT], "cycle: plant latte under oat latte under plant"),
        ([PLANT | {"accept": "no", "parent": None}, OAT], "row 2: 'plant latte' names no synset"),
        ([PLANT | {"accept": "no", "run_id": 1}], "row 1: .* marked no and is also given a place"),
        ([PLANT | {"id": 1, "run_id": 1}, OAT | {"parent": "1"}], "row 2: '1' names no synset"),
        ([PLANT | {"same_as": "coffee"}], "row 1: both parent and same_as"),
        ([PLANT, PLANT | {"parent": "drink"}], "row 2: .* another place in row 1"),
        ([{"term": "mocha", "accept": "yes"}], "row 1: mocha has no place"),
        ([PLANT | {"accept": "✓"}, OAT | {"accept": "x"}], "row 2: .* an x may mean yes or no"),
        ([PLANT | {"accept": "hmm"}], "row 1: the accept 'hmm' is not a verdict"),
        ([PLANT | {"parent": "qq"}, OAT | {"parent": "zz"}], "(?s)row 1: 'qq'.*row 2: 'zz'"),
    ],
)
def test_a_faulty_review_is_refused_whole(placed, review, message):
    store, _ = placed
    before = store.path.read_bytes()
    with pytest.raises(LexstoreError, match=message):
        store.accept(review)
    assert store.path.read_bytes() == before


def test_a_review_may_not_break_what_was_accepted_before(mini):
    mini.accept([PLANT, OAT])
    with pytest.raises(LexstoreError, match=r"row 1: .* cycle: plant latte under oat latte"):
        mini.accept([PLANT | {"parent": "oat_latte.n.01"}])
    with pytest.raises(LexstoreError, match=r"row 1: .* cycle: plant latte under plant latte"):
        mini.accept([PLANT | {"parent": "plant_latte.n.01"}])
    with pytest.raises(LexstoreError, match=r"row 1: .* oat latte is accepted there"):
        mini.accept([PLANT | {"parent": None, "same_as": "coffee"}])


def test_only_marked_and_corrected_rows_are_taken(mini, sheet):
    with pytest.raises(LexstoreError, match=r"No row .* is marked"):
        mini.accept(sheet)
    sheet[0]["accept"], sheet[2]["same_as"] = "Yes", "sprint"
    assert changes(mini.accept(sheet)) == {"puppy": "added", "jog": "added"}
    assert rows(mini, "select name from lookup('jog')") == [("sprint.v.01",)]


@pytest.mark.parametrize(
    "edit", [{"synset": "pet.n.01"}, {"synset_id": synset_id("pet.n")}, {"parent": "pet"}]
)
def test_a_correction_may_be_typed_over_the_answer(mini, sheet, edit):
    sheet[0] |= edit | {"operation": "attach"}
    assert changes(mini.accept(sheet)) == {"puppy": "added"}
    assert ancestors(mini, "puppy")[0] == "pet.n.01"


def test_without_the_run_an_edited_answer_is_not_guessed_at(mini, sheet):
    sheet[0] |= {"run_id": 9, "accept": "y", "synset": "pet.n.01"}
    with pytest.raises(LexstoreError, match=r"row 1: 00000009-n and pet\.n\.01 differ"):
        mini.accept(sheet)


def test_a_sheet_edited_again_changes_and_withdraws(mini, sheet):
    sheet[0]["accept"], sheet[1]["parent"], sheet[2]["accept"] = "yes", "drink", "yes"
    mini.accept(sheet)
    sheet[0]["definition"] = "a young dog"
    sheet[1] |= {"parent": None, "accept": "no"}
    assert changes(mini.accept(sheet)) == {
        "puppy": "changed",
        "espresso": "withdrawn",
        "jog": "unchanged",
    }
    assert rows(mini, "select term, definition from accepted_senses order by 1") == [
        ("jog", "run slowly"),
        ("puppy", "a young dog"),
    ]


def test_a_no_withdraws_a_sense_from_ones_own_list(mini):
    mini.accept([PLANT, OAT])
    review = [PLANT, OAT | {"accept": "no"}]
    assert changes(mini.accept(review)) == {"plant latte": "unchanged", "oat latte": "withdrawn"}
    assert changes(mini.accept(review)) == {"plant latte": "unchanged"}


def test_a_no_to_one_candidate_leaves_another_standing(mini):
    sheet = mini.place_batch([("cub", "n", "a small feline")], system="duluth2", top=2).to_pylist()
    assert mini.accept(sheet, all=True)["target_id"].to_pylist() == [sheet[0]["synset_id"]]
    sheet[1]["accept"] = "no"
    assert changes(mini.accept(sheet)) == {}
    sheet[0]["accept"], sheet[1]["accept"] = "no", "yes"
    assert mini.accept(sheet)["target_id"].to_pylist() == [sheet[1]["synset_id"]]


def test_a_no_to_every_candidate_withdraws_the_sense_once(mini):
    sheet = mini.place_batch([("cub", "n", "a small feline")], system="duluth2", top=2).to_pylist()
    mini.accept(sheet, all=True)
    rejected = mini.accept([row | {"accept": "no"} for row in sheet])
    assert (len(sheet), rejected["change"].to_pylist()) == (2, ["withdrawn"])


def test_an_answer_whose_synset_was_undone_asks_for_a_new_run(mini):
    mini.accept([PLANT])
    sheet = mini.place_batch([("oat latte", "n", "plant milk")], system="duluth2")
    assert sheet["synset"].to_pylist() == ["plant_latte.n.01"]
    mini.undo()
    with pytest.raises(LexstoreError, match=r"row 1: .* no longer .* place the term again"):
        mini.accept(run=1, all=True)


def test_evaluation_takes_a_sheets_decisions_and_not_its_answers(mini, sheet):
    with pytest.raises(LexstoreError, match="no marked or corrected row"):
        mini.evaluate_placements(sheet, systems=["first-word"])
    sheet[0]["parent"], sheet[1]["accept"] = "tool", "yes"
    (score,) = mini.evaluate_placements(sheet, systems=["first-word"])
    assert (score.items, score.exact) == (2, 0.5)


def test_evaluation_refuses_an_accepted_synset_as_a_right_place(mini):
    mini.accept([PLANT])
    gold = [{"term": "oat latte", "synset": "plant_latte.n.01", "operation": "attach"}]
    with pytest.raises(LexstoreError, match=r"plant_latte\.n\.01 is an accepted synset"):
        mini.evaluate_placements(gold, systems=["duluth2"])


def test_evaluation_ignores_accepted_senses(mini):
    term, definition = "matcha", "a whisked green drink"
    gold = [{"term": term, "definition": definition, "synset": "drink.n.01", "operation": "attach"}]
    (before,) = mini.evaluate_placements(gold, systems=["duluth2"])
    mini.accept([{"term": term, "definition": definition, "parent": "tool"}])
    assert mini.place(term, definition, system="duluth2")[0].synset in ("matcha.n.01", "tool.n.01")
    (after,) = mini.evaluate_placements(gold, systems=["duluth2"])
    assert after.wu_palmer == before.wu_palmer


def test_a_run_above_a_confidence(mini, sheet):
    with pytest.raises(LexstoreError, match="has no confidences"):
        mini.accept(run=1, min_confidence=0.5)
    with mini._db.write() as connection:
        connection.execute("update placements set confidence = [0.9, 0.8, 0.3][item + 1]")
    with pytest.raises(LexstoreError, match="`min_confidence=X` or `all=True`"):
        mini.accept(run=1)
    assert changes(mini.accept(run=1, min_confidence=0.8)) == {
        "puppy": "added",
        "espresso": "added",
    }
    assert changes(mini.accept(run=1, all=True))["jog"] == "added"


def test_a_run_does_not_overrule_a_person(mini, sheet):
    sheet[0]["parent"], sheet[1]["accept"] = "pet", "no"
    assert changes(mini.accept(sheet, all=True)) == {"puppy": "added", "jog": "added"}
    mini.place_batch(GLOSSARY[:1], system="duluth2")
    for run in (1, 2):
        assert changes(mini.accept(run=run, all=True))["puppy"] == "unchanged"
    assert ancestors(mini, "puppy")[0] == "pet.n.01"


def test_accepted_senses_outlive_their_run(mini, sheet):
    mini.accept(run=1, all=True)
    mini.remove_run(1)
    assert len(rows(mini, "from accepted_senses")) == 3


AWKWARD = ["<script>", "=1+1", "-ism", "O'Brien; --", "007", "1-2", "true", "null", "café"]


@pytest.mark.parametrize("format", ["xlsx", "csv"])
@pytest.mark.slow
def test_awkward_terms_survive_a_spreadsheet(mini, run, tmp_path, format):
    with (glossary := tmp_path / "glossary.csv").open("w", newline="") as file:
        senses = [(f"00{n}", term, f"a tool of kind {n}") for n, term in enumerate(AWKWARD)]
        csv.writer(file).writerows([("id", "term", "definition"), *senses])
    review = tmp_path / f"review.{format}"
    run(mini, "place", "--file", glossary, "--system", "first-word", "-o", review)
    if format == "xlsx":
        book = openpyxl.load_workbook(review)
        (marks,) = (column for column in book.active.columns if column[0].value == "accept")
        for cell in marks[1:]:
            cell.value = "yes"
        book.save(review)
    else:
        converted = {"007": "7", "1-2": "02-Jan", "true": "TRUE"}
        edited = [
            row
            | {
                "accept": "x",
                "sense_id": int(row["sense_id"]),
                "term": converted.get(row["term"], row["term"]),
            }
            for row in csv.DictReader(io.StringIO(review.read_text()))
        ]
        with review.open("w", encoding="cp1252", newline="") as file:
            writer = csv.DictWriter(file, list(edited[0]), delimiter=";")
            writer.writeheader()
            writer.writerows(edited)
    assert "9 added" in run(mini, "accept", review).stderr
    assert rows(mini, "select sense_id, term, definition from accepted_senses") == senses
    for term in AWKWARD:
        assert rows(mini, "select lemma from lookup(?)", term) == [(term,)]
    assert "never overwritten" in run(mini, "accept", review, "-o", review, status=1).stderr
    assert review.name in run(mini, "acceptances").stdout
    run(mini, "undo")
    assert rows(mini, "from senses where origin = 'accepted'") == []


def test_cells_that_a_spreadsheet_converted_are_restored_and_edits_are_not(mini):
    saved = {"007": "7", "1e5": "1.00E+05", "café": "cafÃ©", "-ism": "'-ism", "3/4": "04-Mar"}
    senses = [{"id": f"0{n}", "term": term} for n, term in enumerate(saved)]
    senses.append({"id": "09", "term": "747", "definition": "a jet"})
    sheet = mini.place_batch(senses, system="random").to_pylist()
    for row in sheet:
        row |= {"sense_id": int(row["sense_id"]), "term": saved.get(row["term"], "737")}
    assert mini.accept(sheet, all=True)["term"].to_pylist() == [*saved, "737"]


def test_the_original_wordnet_can_be_borrowed(mini):
    original = snapshot(mini)
    with original_wordnet(mini._db) as db:
        assert db is mini._db
    mini.accept([PLANT, {"term": "pup", "same_as": "dog.n.01"}])
    enriched = snapshot(mini)
    with original_wordnet(mini._db) as db:
        assert [
            db.read().execute(f"from {t} order by all").fetchall() for t in WORDNET_TABLES
        ] == original
    assert not db.path.exists()
    assert snapshot(mini) == enriched


NAMES = st.sampled_from(["aa", "bb", "cc", "cat"])
REVIEWS = st.lists(
    st.builds(
        lambda term, column, target, details: {"term": term, column: target} | details,
        NAMES,
        st.sampled_from(["parent", "parent", "same_as"]),
        NAMES | st.sampled_from(["pet", "lion", "aa.n.01", "pet; aa.n.01", "lion; bb"]),
        st.sampled_from([{}, {"synonyms": "zz; saw", "example": "an example", "domain": "pet"}]),
    ),
    min_size=1,
    max_size=3,
    unique_by=lambda row: row["term"],
)


@pytest.mark.slow
@settings(max_examples=6)
@given(st.lists(REVIEWS, min_size=2, max_size=4))
def test_whatever_is_accepted_every_noun_stays_under_the_root(mini, reviews):
    original = snapshot(mini)
    for review in [[{"term": "aa", "parent": "pet"}], *reviews]:
        try:
            mini.accept(review)
        except LexstoreError as error:
            assert ", row " in str(error)
    rootless = """
        select name from synsets where pos = 'n'
        and id not in (select synset_id from hypernym_closure where ancestor_id = '00000001-n')
    """
    assert rows(mini, rootless) == [("entity.n.01",)]
    assert rows(mini, "from senses anti join synsets on id = synset_id") == []
    assert rows(mini, "select sense_key from senses group by 1 having count(*) > 1") == []
    piecemeal = snapshot(mini), derived_tables(mini)
    with mini._db.write() as connection:
        ids = {id for (id,) in connection.execute("select synset_id from change_log").fetchall()}
        write_concepts(connection, current_concepts(connection, ids))
        catalog.refresh(connection)
    assert (snapshot(mini), derived_tables(mini)) == piecemeal
    mini.undo(all=True)
    assert snapshot(mini) == original


def test_accepting_changes_no_similarity_of_ingested_synsets(mini):
    pairs = [("coffee.n.01", "sundae.n.01"), ("lion.n.01", "dog.n.01")]
    measures = "path,wup,lch,resnik,jcn,lin"
    before = mini.similarity_batch(pairs, measures)
    deep = [{"term": f"c{n}", "parent": f"c{n - 1}" if n else "coffee.n.01"} for n in range(4)]
    mini.accept(deep)
    assert mini.similarity_batch(pairs, measures) == before
    # c1 is half as frequent as c0, so their contents differ by ln 2.
    assert mini.similarity("c0", "c1", "jcn").score == pytest.approx(1 / math.log(2))


def test_a_new_run_is_not_taken_for_a_removed_one_that_was_accepted(mini):
    mini.place_batch([("mog", "a small feline")], system="first-word")
    mini.accept(run=1, all=True)
    mini.remove_run(1)
    sheet = mini.place_batch([("mog", "a sharp tool")], system="first-word")
    assert mini.accept(sheet, all=True)["change"].to_pylist() == ["added"]
    assert [sense.definition for sense in mini.lookup("mog")] == ["a small feline", "a sharp tool"]


def test_a_no_with_no_place_withdraws_a_sense_of_ones_own_list(mini):
    sense = {"term": "pup", "definition": "a young dog"}
    mini.accept([sense | {"parent": "dog.n.01"}])
    assert mini.accept([sense | {"accept": "no"}])["change"].to_pylist() == ["withdrawn"]
    assert not mini.lookup("pup")
