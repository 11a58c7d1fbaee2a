"""An accepted sense stays one sense through edits, and no other is taken for it."""

import re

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


def test_a_copied_row_is_another_sense(mini):
    (row,) = marked(placed(mini, GLOSSARY[:1]))
    mini.accept([row])
    sheet = [row | {"term": "whelp"}, row]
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
    file, other = tmp_path / "tools.csv", "2,adze,a tool for shaping"
    mini.accept(own_file(file, "1,awl,a tool for holes", other))
    for line in ("1,bradawl,a tool for holes", "1,bradawl,a spike", "1,gimlet,a spike"):
        assert changes(mini, own_file(file, line, other)) == ["changed", "unchanged"]
    assert accepted(mini) == [("adze", "a tool for shaping"), ("gimlet", "a spike")]


@pytest.mark.parametrize(
    ("id", "others"), [("T-1", ()), ("1", ("2,adze,a shaper",))], ids=["own id", "row number"]
)
def test_an_id_alone_replaces_a_sense_only_with_its_key(mini, tmp_path, id, others):
    file = tmp_path / "tools.csv"
    first = mini.accept(own_file(file, f"{id},awl,a tool for holes", *others))["synset_id"][0]
    with pytest.raises(LexstoreError, match=f"line 2: the id {id} was accepted as awl") as refusal:
        mini.accept(own_file(file, f"{id},gimlet,a borer", *others))
    assert ("awl", "a tool for holes") in accepted(mini)
    key = re.search(r"write (\w+) beside it", str(refusal.value))[1]
    file.write_text(f"id,term,definition,parent,review_key\n{id},gimlet,a borer,tool,{key}\n")
    result = mini.accept(file)
    assert (result["change"].to_pylist(), result["synset_id"][0]) == (["changed"], first)


def test_a_no_beside_a_reused_id_does_not_withdraw_the_earlier_sense(mini, tmp_path):
    mini.accept(file := own_file(tmp_path / "tools.csv", "T-1,awl,a tool for holes"))
    file.write_text("id,term,definition,accept\nT-1,gimlet,a borer,no\n")
    with pytest.raises(LexstoreError, match="the id T-1 was accepted as awl"):
        mini.accept(file)


@pytest.mark.parametrize(
    ("name", "first"), [("tools.csv", "1,rasp,a file"), ("more.csv", "1,awl,a leather punch")]
)
def test_another_list_may_count_from_one_again(mini, tmp_path, name, first):
    mini.accept(own_file(tmp_path / "tools.csv", "1,awl,a tool for holes", "2,adze,a shaper"))
    assert changes(mini, own_file(tmp_path / name, first, "2,vice,a clamp")) == ["added"] * 2


def test_one_shared_term_does_not_make_another_list_replace_a_sense(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "1,awl,a tool for holes", "2,adze,a shaper"))
    mini.accept(own_file(file, "1,awl,a leather punch", "2,vice,a clamp"))
    assert [term for term, _ in accepted(mini)] == ["adze", "awl", "vice"]


def test_an_unrelated_list_may_have_another_sense_of_a_term_in_the_same_row(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "1,awl,a tool for holes", "2,adze,a shaper", "3,rasp,a file"))
    later = own_file(file, "1,awl,a leather punch", "2,last,a form", "3,vice,a clamp")
    assert changes(mini, later) == ["added"] * 3


def test_an_unrelated_list_from_python_does_not_replace_a_sense_of_the_same_id(mini):
    mini.accept([{"id": "T-1", "term": "awl", "definition": "a spike", "parent": "tool"}])
    with pytest.raises(LexstoreError, match="the id T-1 is taken by awl"):
        mini.accept([{"id": "T-1", "term": "mog", "definition": "a pet", "parent": "cat"}])
    assert accepted(mini) == [("awl", "a spike")]


def test_a_renamed_file_is_known_by_its_other_rows(mini, tmp_path):
    others = "2,adze,a shaper", "3,vice,a clamp"
    mini.accept(own_file(tmp_path / "v1.csv", "1,awl,a tool for holes", *others))
    assert changes(mini, own_file(tmp_path / "v2.csv", "1,awl,a spike", *others))[0] == "changed"


def test_renumbered_rows_keep_their_senses(mini, tmp_path):
    file = tmp_path / "tools.csv"
    mini.accept(own_file(file, "1,awl,a spike", "2,vice,a clamp"))
    mini.accept(own_file(file, "1,adze,a shaper", "2,awl,a spike", "3,vice,a clamp"))
    mini.accept(own_file(file, "1,adze,a shaper", "2,awl,a spike", "3,vise,a clamp"))
    assert [term for term, _ in accepted(mini)] == ["adze", "awl", "vise"]


def test_a_parents_id_from_another_wordnet_is_refused(mini):
    with pytest.raises(LexstoreError, match="is an id of another wordnet"):
        mini.accept([{"term": "kazoo horn", "parent": "oewn-04594218-n"}])
