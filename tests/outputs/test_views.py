import pytest
from helpers import rows
from miniature import synset_id
from results import BASELINE, EVALUATED, GLOSSARY, JUDGED, KEYED, PLACED, SWEPT

from lexstore import LexstoreError

BI_VIEWS = [
    "placement_results",
    "attribute_results",
    "run_metrics",
    "placement_scores",
    "placement_scores_by_category",
    "precision_by_coverage",
]
# coffee has depth 4, with the wrong operation. lion and cheetah are just below feline, of depth 4.
COFFEE, LEOPARD = 8 / 9, 8 / 10
WU_PALMER = (COFFEE + LEOPARD) / 2


def metrics(store, run_id):
    return dict(rows(store, f"select metric, value from run_metrics where run_id = {run_id}"))


@pytest.mark.parametrize("view", BI_VIEWS)
def test_views_are_flat_and_commented(filled, view):
    columns = rows(
        filled, f"select data_type, comment from duckdb_columns() where table_name = '{view}'"
    )
    assert {kind for kind, _ in columns} <= {
        "VARCHAR", "INTEGER", "BIGINT", "DOUBLE", "BOOLEAN", "TIMESTAMP"
    }  # fmt: skip
    assert all(comment for _, comment in columns)
    assert len(filled.sql(f"from {view}"))


def test_an_evaluation_is_saved_with_the_figures_worked_out_by_hand(filled):
    assert metrics(filled, EVALUATED) == pytest.approx(
        {
            "items": 3,
            "placed": 2,
            "merged": 2,
            "attached": 0,
            "wu_palmer": WU_PALMER,
            "lemma_match": 1 / 2,
            "recall": 2 / 3,
            "f1": 2 * WU_PALMER * (2 / 3) / (WU_PALMER + 2 / 3),
            "exact": 1 / 3,
            "top_five": 1 / 3,
            "operation": 1 / 3,
            "both": 0,
        }
    )


def test_every_kind_of_run_has_metrics(filled):
    assert metrics(filled, PLACED)["placed"] == len(GLOSSARY) - 1
    assert "f1" in metrics(filled, BASELINE)
    assert metrics(filled, SWEPT)["best_gloss_size"] == 9
    # One of two yes answers is found, and nothing is wrongly said to be one.
    assert metrics(filled, JUDGED)["mean_f1"] == pytest.approx(2 / 3)


def test_scores_by_category_follow_the_right_synset(filled):
    query = "select category, items, wu_palmer, recall from placement_scores_by_category"
    assert rows(filled, f"{query} where run_id = {EVALUATED} order by 1") == [
        ("noun.animal", 1, pytest.approx(LEOPARD), 1),
        ("noun.food", 2, pytest.approx(COFFEE), 1 / 2),
    ]


def test_placements_have_names_and_gold(filled):
    query = "select term, synset, category, gold_synset, correct from placement_results"
    assert rows(filled, f"{query} where run_id = {EVALUATED} and rank = 1 order by item") == [
        ("espresso", "coffee.n.01", "noun.food", "coffee.n.01", True),
        ("leopard", "cheetah.n.01", "noun.animal", "lion.n.01", False),
        ("zzz", None, None, "food.n.01", False),
    ]


def test_precision_falls_as_coverage_grows(filled):
    query = 'select answers, coverage, "precision" from precision_by_coverage'
    found = rows(filled, f"{query} where run_id = {EVALUATED} order by threshold desc")
    assert found == [(1, 1 / 3, 1), (2, 2 / 3, 1 / 2)]
    assert rows(filled, f"{query} where run_id = {JUDGED}") == [(3, 1, 2 / 3)]


def test_attribute_results_say_which_answers_are_right(filled):
    query = "select concept1, discriminative, correct from attribute_results order by item"
    assert rows(filled, query) == [
        ("lion", True, True),
        ("cheetah", False, True),
        ("dog", False, False),
    ]


def test_accepted_senses_do_not_move_an_evaluation_and_it_is_saved_in_the_store(filled):
    (score,) = filled.evaluate_placements(KEYED, systems=["duluth2"])
    assert score.wu_palmer == pytest.approx(WU_PALMER)
    assert metrics(filled, score.run_id) == metrics(filled, EVALUATED)
    filled.evaluate_sweep(KEYED, sizes=[9, 1, 9])
    first, second = rows(
        filled,
        "select list([tokens, f1] order by gloss_size) from sweep_points group by run_id",
    )
    assert first == second


def test_a_run_outlives_a_synset_that_was_undone(filled):
    filled.place_batch([GLOSSARY[0] | {"term": "ristretto"}], system="duluth2")
    query = "select synset, synset_id is null from placement_results where term = 'ristretto'"
    assert rows(filled, query) == [("espresso.n.01", False)]
    filled.undo()
    assert rows(filled, query) == [(None, False)]


def test_removing_runs_leaves_no_scores(filled):
    for run_id in (EVALUATED, BASELINE, SWEPT):
        filled.remove_run(run_id)
    assert not len(filled.sql("from placement_judgements"))
    assert not len(filled.sql("from sweep_points"))


def ranked(*answers):
    return [
        {"sense_id": "a", "synset": synset_id(key), "operation": "attach", "rank": rank}
        for key, rank in answers
    ]


def test_an_answer_file_is_saved_as_a_run(mini):
    answers = ranked(("lion.n", "1"), ("cat.n", "2"))
    (score,) = mini.evaluate_placements(key=ranked(("cat.n", "1")), answers=answers)
    found = metrics(mini, score.run_id)
    assert (found["wu_palmer"], found["exact"], found["top_five"]) == (0.8, 0, 1)
    (score,) = mini.evaluate_placements(key=ranked(("lion.n", "1")), answers=answers)
    assert metrics(mini, score.run_id)["both"] == score.both == 1


@pytest.mark.parametrize(("rank", "message"), [("1", "rank 1 twice"), ("best", "is no rank")])
def test_an_answer_file_with_bad_ranks_is_refused(mini, rank, message):
    with pytest.raises(LexstoreError, match=message):
        mini.evaluate_placements(
            key=ranked(("cat.n", "1")), answers=ranked(("lion.n", "1"), ("cat.n", rank))
        )
