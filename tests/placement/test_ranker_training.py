"""Training the ranker on a user's placements."""

import pytest

from lexstore.errors import LexstoreError

FLAVOURS = "mint hazelnut vanilla caramel almond ginger cinnamon coconut maple honey pepper orange"
UNSEEN = ("cardamom coffee", "a coffee flavoured with cardamom")


@pytest.fixture
def house_style(tmp_path):
    """A keeper who files flavoured coffees under drink, where anyone else would say coffee."""
    rows = [
        f"{flavour} coffee,a coffee flavoured with {flavour},drink.n.01,attach\n"
        for flavour in FLAVOURS.split()
    ]
    path = tmp_path / "labelled.csv"
    path.write_text("term,definition,synset,operation\n" + "".join(rows))
    return path


def test_training_teaches_a_house_style_and_can_be_undone(mini, house_style):
    before = mini.place(*UNSEEN)
    assert before[0].synset == "coffee.n.01"
    training = mini.train_placements(house_style)
    assert (training.items, training.right_before) == (12, 0)
    assert training.right_after > 0.9

    (after,) = mini.place(*UNSEEN)
    assert after.synset == "drink.n.01"
    assert "you have placed a similar sense here" in after.evidence
    assert mini.place("tiger", "a large feline with a striped coat")[0].synset == "feline.n.01"
    assert mini.place("cheetah", "a swift feline with spotted fur")[0].verdict == "known sense"

    mini.remove_model("ranker")
    assert mini.place(*UNSEEN) == before


@pytest.mark.slow
def test_a_marked_sheet_and_its_acceptance_teach_the_same(mini, house_style, caplog):
    flavoured = [line.split(",")[:2] for line in house_style.read_text().splitlines()[1:]]
    glossary = [*map(tuple, flavoured), ("tiger", "a feline"), ("iced one", "a cold drink")]
    sheet = mini.place_batch(glossary, top=2).to_pylist()
    parents = {term: "drink" for term, _ in flavoured} | {"iced one": "mint coffee"}
    for row in sheet:
        row["parent"] = parents.get(row["term"]) if row["rank"] == 1 else None
    training = mini.train_placements(sheet)
    assert (training.items, training.right_before) == (12, 0)
    assert "new synsets are left out: 1" in caplog.text
    assert mini.place(*UNSEEN)[0].synset == "drink.n.01"
    with pytest.raises(LexstoreError, match="the store has 0"):
        mini.train_placements()
    mini.accept(sheet)
    assert mini.train_placements() == mini.train_placements(sheet) == training


def test_evaluate_says_when_it_is_given_training_items(mini, house_style, run):
    mini.close()
    assert "was trained on" not in run(mini, "evaluate", "placements", house_style).stderr
    run(mini, "train", "placements", house_style)
    house_style.write_text(house_style.read_text().replace("with mint", "with peppermint"))
    assert "trained on 11 of these 12" in run(mini, "evaluate", "placements", house_style).stderr


def test_evaluate_knows_what_the_shipped_model_was_trained_on(data, encoded, caplog):
    folder = data / "placement"
    encoded.evaluate_placements(folder / "merge.data.tsv", folder / "merge.key.tsv")
    assert "trained on 164 of these 164" in caplog.text


def test_too_few_senses_are_refused(mini, house_style):
    house_style.write_text("".join(house_style.read_text().splitlines(keepends=True)[:4]))
    with pytest.raises(LexstoreError, match=r"at least 10 .*labelled\.csv has 3"):
        mini.train_placements(house_style)


def test_a_synset_that_has_an_accepted_word_is_still_a_candidate(mini, house_style):
    # Training undoes the acceptance in a copy, where the synset then needs its old vector again.
    mini.accept([{"term": "java", "definition": "coffee", "same_as": "coffee.n.01"}])
    house_style.write_text(house_style.read_text().replace("drink.n.01", "coffee.n.01"))
    assert mini.train_placements(house_style).right_before > 0.9
