"""Task 10's metric, the paper's analyses, and the figures on the task's data."""

import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexstore import LexstoreError, Store
from lexstore.attributes.meaning_space.training import mean_f1

# def says yes to the first two only: 2 true positives, 1 false negative and 2 true negatives.
LABELLED = """\
lion,cheetah,mane,1
lion,dog,claws,1
cheetah,lion,fast,1
cheetah,lion,mane,0
lion,dog,meat,0
"""


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.txt").write_text(LABELLED)
    return tmp_path / "gold.txt"


def test_the_papers_table(mini, gold):
    figures = mini.evaluate_attributes(gold, systems=["def"])
    assert figures.scores.drop_columns("system").to_pylist() == [
        pytest.approx(
            {
                "run_id": 1,
                "triples": 5,
                "precision_positive": 1,
                "precision_negative": 2 / 3,
                "recall_positive": 2 / 3,
                "recall_negative": 1,
                "f1_positive": 0.8,
                "f1_negative": 0.8,
                "mean_f1": 0.8,
                "correct": 4,
                "decided": 4,
                "with_unknown_words": 0,
            }
        )
    ]
    assert mini.sql("from attribute_scores") == figures.scores
    levels = [(row["level"], row["distance"], row["found"]) for row in figures.levels.to_pylist()]
    assert levels == [("own", 0, 2), ("hypernym", 1, 2), ("hypernym", 2, 1)]


def by_category(figures):
    rows = figures.categories.to_pylist()
    return {row["category"]: (row["triples"], row["correct"], row["mean_f1"]) for row in rows}


def test_categories_come_from_a_file_or_else_the_wordnet(mini, gold, tmp_path):
    (tmp_path / "kinds.tsv").write_text("mane\tpart\thair\nclaws\tpart\nfast\tmanner\n")
    listed = mini.evaluate_attributes(gold, systems="def", categories=tmp_path / "kinds.tsv")
    classes = mini.evaluate_attributes(gold, systems="def")
    assert by_category(listed) == {
        "part": (3, 3, 1), "hair": (2, 2, 1), "manner": (1, 0, None), "uncategorised": (1, 1, None),
    }  # fmt: skip
    assert by_category(classes) == {
        "noun.body": (2, 2, 1),
        "adv.all": (1, 0, None),
        "uncategorised": (2, 2, 1),
    }


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=8))
def test_both_scorers_agree_with_scikit_learn(mini, pairs):
    from sklearn.metrics import f1_score

    answers, labels = map(list, zip(*pairs, strict=True))
    both = f1_score(labels, answers, average=None, labels=[False, True], zero_division=0)
    expected = both.mean() if min(both) > 0 else 0
    in_sql = mini.sql(
        "select (class_scores(a, b)).mean_f1 as f1 from (select unnest(?) as a, unnest(?) as b)",
        [answers, labels],
    )
    assert mean_f1(answers, labels) == pytest.approx(expected)
    assert in_sql["f1"][0].as_py() == (pytest.approx(expected) if len(set(labels)) == 2 else None)


@pytest.mark.parametrize("said", [[0] * 5, [1] * 5, [0, 0, 0, 1, 0]])
def test_answers_that_never_find_one_class_score_nothing(mini, gold, said):
    answers = [(*line.split(",")[:3], x) for line, x in zip(LABELLED.split(), said, strict=True)]
    assert mini.evaluate_attributes(gold, answers=answers).scores["mean_f1"].to_pylist() == [0]
    assert mini.sql("from run_metrics where metric = 'mean_f1'")["value"].to_pylist() == [0]


def test_triples_of_one_class_have_no_f1_but_a_number_right(mini, tmp_path):
    true = [("lion", "cheetah", "mane", 1), ("lion", "dog", "claws", 1)]
    (row,) = mini.evaluate_attributes(true, systems="def").scores.to_pylist()
    assert (row["correct"], row["recall_positive"]) == (2, 1)
    assert {row[name] for name in ("mean_f1", "f1_positive", "recall_negative")} == {None}
    mini.report(tmp_path / "report.html")
    assert "Attribute scores" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("format", ["semeval", "csv"])
def test_an_answer_file_scores_as_its_system_did(mini, gold, run, tmp_path, format):
    answers = tmp_path / "answers.txt"
    run(mini, "discriminate", "--file", gold, "--system", "def", "--format", format, "-o", answers)
    assert mini.evaluate_attributes(gold, answers=answers).scores["mean_f1"].to_pylist() == [0.8]


def test_answers_are_matched_by_their_words_and_must_be_complete(mini, gold):
    answers = [tuple(line.split(",")) for line in reversed(LABELLED.split())]
    assert mini.evaluate_attributes(gold, answers=answers).scores["mean_f1"].to_pylist() == [1]
    with pytest.raises(LexstoreError, match=r"line 5: .* no answer for lion, dog, meat"):
        mini.evaluate_attributes(gold, answers=answers[1:])


def test_the_command_shows_all_three_tables(mini, gold, run):
    shown = run(mini, "evaluate", "attributes", gold, "--system", "def,sim").stdout
    assert re.search(r"def +1[.0]* +0.6667 +0.6667 +1[.0]* +0.80* ", shown)
    assert "noun.body" in shown
    assert re.search(r"adv.all +1 +0 right", shown)
    assert "hypernym" in shown


@pytest.fixture(scope="module")
def news(wordnet, data, tmp_path_factory):
    wordnet.close()
    with Store(shutil.copy(wordnet.path, tmp_path_factory.mktemp("news"))) as store:
        store.ingest_embeddings(data / "attributes" / "google-news-sample.bin", "news")
        yield store


def test_figures_on_the_validation_triples(news, data):
    """def's figure is the paper's; the others are from a prototype that shares no code."""
    expected = {"def": 0.52, "def-sim": 0.520, "sim": 0.567, "def-emb-sim": 0.637}
    news.train_attributes(data / "attributes" / "train.txt", systems="sub", embeddings="news")
    figures = news.evaluate_attributes(
        data / "attributes" / "validation.txt", systems=[*expected, "sub"], embeddings="news"
    )
    *others, sub = figures.scores["mean_f1"].to_pylist()
    assert others == pytest.approx(list(expected.values()), abs=0.01)
    assert sub >= 0.56


def test_def_decides_about_as_many_test_triples_as_in_the_paper(news, data):
    rows = news.discriminate_batch(data / "attributes" / "test-unlabelled.txt", system="def")
    assert rows["decided_by"].to_pylist().count("def") == pytest.approx(799, rel=0.03)
