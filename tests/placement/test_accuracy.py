"""Guards on the ranker's headline figures. The floors are the project's targets where it
meets them, and else the figures of version 0.1.0, less what chance allows on few senses.

The senses beside this file are model-written and model-labelled, and nothing was fitted on them.
"""

from pathlib import Path

import pytest
from helpers import saved

from lexstore import Store

SAMPLE = Path(__file__).with_name("model_labelled_senses.csv")


def test_the_sample_is_placed_as_well_as_a_real_glossary(encoded):
    (found,) = encoded.evaluate_placements(SAMPLE)
    assert found.both >= 0.7
    assert found.top_five >= 0.85


def test_a_computing_dictionary(encoded, data):
    entries = data / "glossary" / "computing-labelled.csv"
    (found,) = encoded.evaluate_placements(entries, domain="computing")
    assert found.both >= 0.7
    assert found.top_five >= 0.85
    answers = "select avg(correct::integer) from placement_results where run_id = ? and rank = 1"
    for rows, floor in [("confidence >= 0.8", 0.9), ("operation = 'merge'", 0.62)]:
        assert encoded.sql(f"{answers} and {rows}", [found.run_id])[0][0].as_py() >= floor


@pytest.mark.parametrize(
    ("name", "wu_palmer", "exact"), [("attach", 0.73, 0.43), ("merge", 0.89, 0.83)]
)
def test_the_stand_ins_for_task_14(encoded, data, name, wu_palmer, exact):
    """The shipped network has seen these, so this shows only that it still reads its features."""
    files = (data / "placement" / f"{name}.{part}.tsv" for part in ("data", "key"))
    (found,) = encoded.evaluate_placements(*files)
    assert found.wu_palmer >= wu_palmer
    assert found.exact >= exact


@pytest.mark.parametrize(("tree", "exact"), [("envo.obo", 0.7), ("science.csv", 0.58)])
def test_leaves_that_were_cut_from_a_taxonomy(data, tmp_path, tree, exact):
    path = data / "taxonomy" / tree
    with Store(tmp_path / "tree.duckdb") as store:
        store.ingest_taxonomy(path)
        (found,) = store.evaluate_placements(path.with_suffix(".new.csv"))
    assert found.exact >= exact


def test_a_term_off_the_topic_of_a_taxonomy_is_unplaced(tmp_path):
    kinds = {
        "house": "a building that a family lives in",
        "barn": "a farm building for storing grain or housing animals",
        "church": "a building for Christian worship",
        "warehouse": "a large building in which goods are stored",
    }
    lines = ["term,parent,definition", "building,,a structure with walls and a roof"]
    lines += [f"{term},building,{text}" for term, text in kinds.items()]
    with Store(tmp_path / "buildings.duckdb") as store:
        store.ingest_taxonomy(saved(tmp_path / "buildings.csv", "\n".join(lines)))
        (cottage,) = store.place("cottage", "a small house in the country")
        (envy,) = store.place("envy", "a feeling of resentment at another's luck", top=3)
    assert (cottage.verdict, cottage.synset) == ("new concept", "house")
    assert (envy.verdict, envy.synset) == ("unplaced", None)
    assert "off the topic" in envy.evidence
