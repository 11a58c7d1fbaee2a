"""An accepted sense stays one sense through edits, and no other is taken for it."""

import pytest
from helpers import rows

from lexstore import LexstoreError

GLOSSARY = [("puppy", "n", "a dog that is young"), ("espresso", "n", "coffee that is strong")]


def placed(store, glossary=GLOSSARY, system="first-word", **options):
    return store.place_batch(glossary, system=system, **options).to_pylist()


def marked(sheet, without=()):
    return [{k: v for k, v in row.items() if k not in without} | {"accept": "yes"} for row in sheet]


def changes(store, review, **options):
    return store.accept(review, **options)["change"].to_pylist()


def accepted(store):
    query = """
        select lemma, definition from senses join synsets on id = synset_id
        where senses.origin = 'accepted' order by all
    """
    return rows(store, query)


@pytest.mark.parametrize("without", [(), ("review_key",)], ids=["with keys", "without keys"])
@pytest.mark.parametrize("removes_run", [False, True])
@pytest.mark.slow
def test_a_row_edited_one_cell_after_another_is_one_sense(mini, without, removes_run):
    sheet = marked(placed(mini, GLOSSARY[:1]), without)
    first = mini.accept(sheet)["synset_id"]
    if removes_run:
        mini.remove_run(1)
    for edit in ({"term": "pup"}, {"definition": "a young dog"}, {"term": "whelp"}):
        sheet[0] |= edit
        result = mini.accept(sheet)
        assert (result["change"].to_pylist(), result["synset_id"]) == (["changed"], first)
    assert accepted(mini) == [("whelp", "a young dog")]
    assert rows(mini, "select source_run from accepted_senses") == [(1,)]


@pytest.mark.parametrize("without", [(), ("run_id", "sense_id")])
def test_term_and_definition_may_be_edited_at_once(mini, without):
    sheet = marked(placed(mini, GLOSSARY[:1]), without)
    mini.accept(sheet)
    sheet[0] |= {"term": "pup", "definition": "a young dog"}
    assert changes(mini, sheet) == ["changed"]
    assert changes(mini, None, run=1, all=True) == ["unchanged"]
    assert accepted(mini) == [("pup", "a young dog")]


def test_a_sense_may_be_edited_in_a_later_sheet_that_has_it_too(mini):
    mini.accept(marked(placed(mini)))
    sheet = marked(placed(mini, GLOSSARY[::-1]))
    mini.remove_run(2)
    sheet[1] |= {"term": "pup", "definition": "a young dog"}
    assert changes(mini, sheet) == ["unchanged", "changed"]


def test_a_copied_row_is_another_sense_only_without_its_keys(mini):
    (row,) = marked(placed(mini, GLOSSARY[:1]))
    mini.accept([row])
    with pytest.raises(LexstoreError, match="row 2: this row has the review_key of row 1"):
        mini.accept([row, row | {"term": "whelp"}])
    sheet = [row | {"term": "whelp", "review_key": None, "sense_id": None, "run_id": None}, row]
    assert changes(mini, sheet) == ["added", "unchanged"]
    assert changes(mini, sheet) == ["unchanged", "unchanged"]


def test_rows_that_were_placed_with_the_same_text_stay_apart(mini):
    sheet = marked(placed(mini, [GLOSSARY[0]] * 2))
    assert changes(mini, [sheet[0] | {"definition": "a young dog"}]) == ["added"]
    assert changes(mini, [sheet[1] | {"definition": "a young seal"}]) == ["added"]


def test_a_reworded_second_candidate_replaces_the_first(mini):
    sheet = placed(mini, [("cub", "n", "a small feline")], "duluth2", top=2)
    sheet[1] |= {"accept": "yes", "definition": "a young feline"}
    assert mini.accept(sheet, all=True)["target_id"].to_pylist() == [sheet[1]["synset_id"]]


@pytest.mark.parametrize(
    ("other", "without"),
    [
        (("puppy", "n", "a tool that is small"), ()),
        (("hound", "n", "a dog that is young"), ()),
        (("hound", "n", "a dog that hunts"), ("review_key",)),
    ],
)
@pytest.mark.slow
def test_a_sheet_of_another_run_with_the_same_number_is_not_an_edit(mini, other, without):
    earlier = marked(placed(mini, [other]), without)
    mini.remove_run(1)
    sheet = marked(placed(mini, GLOSSARY[:1]))
    assert sheet[0]["run_id"] == earlier[0]["run_id"]
    mini.accept(sheet)
    assert changes(mini, earlier) == ["added"]
    assert len(accepted(mini)) == 2


def test_the_answers_of_another_run_with_the_same_number_are_not_corrections(mini):
    earlier = placed(mini, system="random")
    mini.remove_run(1)
    assert placed(mini)[1]["synset_id"] != earlier[1]["synset_id"]
    assert len(mini.accept(marked(earlier[:1]) + earlier[1:])) == 1


def own_file(path, *lines):
    path.write_text("id,term,definition,parent\n" + "".join(f"{line},tool\n" for line in lines))
    return path


def test_ids_identify_the_senses_of_ones_own_file(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "T-1,awl,a tool for holes"))
    for line in ("T-1,bradawl,a tool for holes", "T-1,bradawl,a spike", "T-1,gimlet,a spike"):
        assert changes(mini, own_file(file, line)) == ["changed"]
    assert accepted(mini) == [("gimlet", "a spike")]


def test_an_id_alone_edits_a_sense_only_under_existing(mini, tmp_path):
    file = tmp_path / "tools.csv"
    first = mini.accept(own_file(file, "T-1,awl,a tool for holes"))["synset_id"]
    with pytest.raises(LexstoreError, match=r"line 2: the id T-1 is taken by awl.* existing"):
        mini.accept(own_file(file, "T-1,gimlet,a borer"))
    file.write_text("existing,term,definition\nT-1,gimlet,a borer\n")
    result = mini.accept(file)
    assert (result["change"].to_pylist(), result["synset_id"]) == (["changed"], first)
    assert accepted(mini) == [("gimlet", "a borer")]


def test_a_no_beside_a_reused_id_does_not_withdraw_the_earlier_sense(mini, tmp_path):
    mini.accept(file := own_file(tmp_path / "tools.csv", "T-1,awl,a tool for holes"))
    file.write_text("id,term,definition,accept\nT-1,gimlet,a borer,no\n")
    with pytest.raises(LexstoreError, match="the id T-1 is taken by awl"):
        mini.accept(file)


def test_another_list_may_count_from_one_again(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "1,awl,a spike", "2,adze,a shaper"))
    assert changes(mini, own_file(file, "1,rasp,a spike", "2,vice,a clamp")) == ["added"] * 2


@pytest.mark.parametrize("others", [(), ("2,adze,a shaper", "3,rasp,a file"), ("2,last,a form",)])
def test_a_label_under_the_same_parent_is_the_sense_whatever_the_other_rows(mini, tmp_path, others):
    first = "1,awl,a tool for holes", "2,adze,a shaper", "3,rasp,a file"
    mini.accept(own_file(tmp_path / "tools.csv", *first))
    assert changes(mini, own_file(tmp_path / "v2.csv", "7,awl,a spike", *others))[0] == "changed"


def test_a_row_may_say_that_it_is_a_second_sense_under_the_same_parent(mini):
    awl = {"term": "awl", "definition": "a spike", "parent": "tool"}
    mini.accept([awl])
    second = awl | {"definition": "a leather punch", "existing": "new"}
    assert [changes(mini, [second]) for _ in range(2)] == [["added"], ["unchanged"]]


def test_an_undefined_term_under_another_parent_is_refused_with_both_ways(mini):
    mini.accept([{"term": "awl", "parent": "tool"}])
    with pytest.raises(LexstoreError, match=r"To move it, write 9.*-n .* write new there"):
        mini.accept([{"term": "awl", "parent": "pet"}])


def test_an_unrelated_list_from_python_does_not_replace_a_sense_of_the_same_id(mini):
    mini.accept([{"id": "T-1", "term": "awl", "definition": "a spike", "parent": "tool"}])
    with pytest.raises(LexstoreError, match="the id T-1 is taken by awl"):
        mini.accept([{"id": "T-1", "term": "mog", "definition": "a pet", "parent": "cat"}])
    assert accepted(mini) == [("awl", "a spike")]


def test_renumbered_rows_keep_their_senses(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "1,awl,a spike", "2,vice,a clamp"))
    renumbered = own_file(file, "1,adze,a shaper", "2,awl,a spike", "3,vice,a clamp")
    assert changes(mini, renumbered) == ["added", "unchanged", "unchanged"]


def test_a_parents_id_from_another_wordnet_is_refused(mini):
    with pytest.raises(LexstoreError, match="is an id of another wordnet"):
        mini.accept([{"term": "kazoo horn", "parent": "oewn-04594218-n"}])


def test_a_no_in_a_later_run_leaves_another_sense_of_the_term(mini):
    mini.accept(marked(placed(mini, GLOSSARY[:1])))
    (other,) = placed(mini, [("puppy", "n", "a dog that is foolish")])
    assert changes(mini, [other | {"accept": "no"}]) == []
    assert accepted(mini) == [("puppy", "a dog that is young")]
