import random

import pyarrow as pa
import pytest
from helpers import id_of

from lexstore import LexstoreError, Store


def write(path, *rows):
    path.write_text("".join(row.replace(" ", "\t") + "\n" for row in rows))
    return path


def test_figures_worked_by_hand(shared_mini, tmp_path):
    gold = ["cat#n#1 attach", "cat#n#1 attach", "dog#n#1 merge", "cat#n#1 attach"]
    key = write(tmp_path / "key.tsv", *(f"i.{n} {place}" for n, place in enumerate(gold)))
    answers = write(tmp_path / "a.tsv", "i.0 cat#n#1 a", "i.1 lion#n#1 m", "i.2 dog#n#2 merge")
    (found,) = shared_mini.evaluate_placements(key=key, answers=answers)
    # cat and lion meet at feline, of depth 4. The dogs meet at entity, 3 and 2 links away.
    wu_palmer = (1 + 8 / (1 + 1 + 8 + 1) + 2 / (3 + 2 + 2)) / 3
    assert (found.wu_palmer, found.lemma_match, found.recall, found.f1) == pytest.approx(
        (wu_palmer, 2 / 3, 3 / 4, 2 * wu_palmer * 0.75 / (wu_palmer + 0.75))
    )


@pytest.mark.parametrize(
    ("answer", "message"),
    [("i.1 kat#n#1 merge", "line 1: kat#n#1 is no synset"), ("i.2 cat#n#1 m", "i.2 is not in")],
)
def test_a_wrong_answer_row_is_named(shared_mini, tmp_path, answer, message):
    key = write(tmp_path / "key.tsv", "i.1 cat#n#1 merge")
    with pytest.raises(LexstoreError, match=message):
        shared_mini.evaluate_placements(key=key, answers=write(tmp_path / "answers.tsv", answer))


def task_wu_palmer(gold, answer):
    root = gold.pos() == "v"
    subsumer = gold.lowest_common_hypernyms(answer, simulate_root=root, use_min_depth=True)[0]
    depth = subsumer.max_depth() + 1
    apart = sum(side.shortest_path_distance(subsumer, root) for side in (gold, answer))
    return 2 * depth / (apart + 2 * depth)


@pytest.mark.parametrize("pos", "nv")
def test_wu_palmer_agrees_with_the_tasks_formula_on_nltk(wordnet, nltk_wordnet, pos):
    draw = random.Random(2016)
    synsets = draw.sample(list(nltk_wordnet.all_synsets(pos)), 600)
    pairs = [(each, draw.choice(synsets)) for each in synsets]
    pairs += [(each, each) for each in synsets]
    pairs += [(each, draw.choice(up.hyponyms())) for each in synsets for up in each.hypernyms()]
    pairs = [pair for pair in pairs if pair[0].pos() == pair[1].pos()]
    gold, given = (list(map(id_of, side)) for side in zip(*pairs, strict=True))
    found = wordnet.sql(
        "with both_merge as (select *, 'merge' as operation, 'merge' as gold_operation from pairs) "
        "select wu_palmer from task14_scores('both_merge') order by item",
        tables={
            "pairs": pa.table({"item": range(len(pairs)), "gold_id": gold, "synset_id": given})
        },
    )
    assert found["wu_palmer"].to_pylist() == pytest.approx([task_wu_palmer(*p) for p in pairs])


@pytest.mark.parametrize(
    ("candidates", "wu_palmer", "top_five"),
    [
        # cat and lion meet at feline, of depth 4, each one link away.
        (["lion.n.01"], 8 / 10, 0),
        (["lion.n.01", "dog.n.02"], 8 / 10, 1),
        (["dog.n.02", "cat.n.01"], 1, 1),
    ],
)
def test_only_the_first_answer_decides_its_score(mini, candidates, wu_palmer, top_five):
    row = {"sense_id": "a", "operation": "attach"}
    key = [row | {"synset": "cat.n.01; dog.n.02"}]
    answers = [row | {"synset": name, "rank": rank} for rank, name in enumerate(candidates, 1)]
    (found,) = mini.evaluate_placements(key=key, answers=answers)
    assert (found.wu_palmer, found.top_five) == (pytest.approx(wu_palmer), top_five)


def test_the_sweep_cuts_glosses_to_each_size(shared_mini):
    senses = [{"term": "x", "definition": "spotted", "synset": "cheetah.n.01", "operation": "m"}]
    short, long = shared_mini.evaluate_sweep(senses, profile="duluth2", sizes=[1, 3])
    assert (short.tokens, short.recall) == (32, 0)
    assert (long.wu_palmer, long.recall) == (1, 1)


def test_a_parent_outside_the_taxonomy_counts_only_if_a_row_has_no_other(tmp_path, caplog):
    tree = tmp_path / "tree.csv"
    tree.write_text("id,term,parent\nX:1,thing,\nX:2,tool,X:1\nX:3,toy,X:1\n")
    key = [
        {"sense_id": sense_id, "synset": parents, "operation": "attach"}
        for sense_id, parents in {"a": "OTHER:9 X:2", "b": "OTHER:9", "c": "OTHER:9"}.items()
    ]
    with Store(tmp_path / "tree.duckdb") as store:
        store.ingest_taxonomy(tree)
        (found,) = store.evaluate_placements(key=key, answers=[key[0] | {"synset": "X:3"}])
    # tool and toy are each one link below the root, whose depth is 1.
    assert found.wu_palmer == 2 / 4
    assert caplog.text.count("counts as missed") == 2
