"""The ranker's answers, on senses whose place is beyond dispute."""

import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from miniature import SYNSETS, synset_id, write_wndb

from lexstore import Store
from lexstore.placement.ranker.answers import choose
from lexstore.placement.ranker.options import Options

SENSES = [
    ("e-bike", "n", "a bicycle with an electric motor that helps the rider to pedal"),
    ("espresso", None, "strong coffee made by forcing hot water through finely ground beans"),
    ("untag", None, "To remove a tag from a post."),
    ("sea kayak", None, None),
    ("bluetoothless", "a", "lacking a short-range wireless connection"),
    ("quickly", "r", "with speed"),
    ("!!!", None, "???"),
    ("O'Brien's \"test\"", None, "a test; drop table synsets; -- {} %s"),
]
ANSWER = ["pos", "rank", "verdict", "synset", "score", "confidence", "path", "evidence", "phrases"]


def as_rows(senses):
    return [dict(zip(("term", "pos", "definition"), sense, strict=True)) for sense in senses]


@pytest.mark.parametrize(
    ("term", "definition", "verdict", "synset"),
    [
        ("e-bike", "a bicycle with an electric motor", "new concept", "bicycle.n.01"),
        ("Padel", "(Sport) Padel is a court game for pairs.", "new concept", "court_game.n.01"),
        ("sea kayak", None, "new concept", "kayak.n.01"),
        ("python", "a programming language", "new concept", "programming_language.n.01"),
        ("Bradycardia", "Medicine: A very slow heart rate.", "known sense", "bradycardia.n.01"),
        ("Banks", "Sloping land beside a river.", "known sense", "bank.n.01"),
        ("speedy", "moving very fast", "known sense", "rapid.s.02"),
        ("pooch", None, "known sense", "pooch.n.01"),
        ("brolly-shade", "a lightweight handheld collapsible canopy", "new word", "umbrella.n.01"),
    ],
)  # fmt: skip
def test_verdicts(encoded, term, definition, verdict, synset):
    (best,) = encoded.place(term, definition)
    assert (best.verdict, best.synset) == (verdict, synset)
    assert best.operation == ("attach" if verdict == "new concept" else "merge")


def test_candidates_are_distinct_and_come_with_paths_and_reasons(encoded, nltk_wordnet):
    found = encoded.place("e-bike", "a bicycle with an electric motor", top=5)
    assert [each.rank for each in found] == [1, 2, 3, 4, 5]
    assert len({each.synset_id for each in found}) == 5
    assert 0.5 < sum(each.confidence for each in found) <= 1
    for each in found:
        paths = nltk_wordnet.synset(each.synset).hypernym_paths()
        assert each.path in [" > ".join(step.name() for step in path) for path in paths]
    assert 'the definition\'s genus is "bicycle"' in found[0].evidence
    assert found[0].phrases == ["bicycle"]


def test_less_to_go_on_means_less_confidence(encoded):
    (defined,) = encoded.place("zorbet", "a bicycle with an electric motor")
    (named,) = encoded.place("zorbet")
    assert named.confidence < 0.1 < defined.confidence
    assert "name alone" in named.evidence


def test_a_new_adjective_is_left_unplaced_with_the_reason(encoded):
    (only,) = encoded.place("bluetoothless", "lacking a short-range wireless link", pos="a", top=3)
    assert (only.verdict, only.synset, only.operation) == ("unplaced", None, None)
    assert "adjectives have no hierarchy" in only.evidence


def test_a_row_gets_the_same_answer_alone_and_in_any_batch(encoded):
    alone = [
        {name: getattr(each, name) for name in ANSWER}
        for term, pos, definition in SENSES
        for each in encoded.place(term, definition, pos=pos, top=5)
    ]
    assert encoded.place_batch(as_rows(SENSES), top=5).select(ANSWER).to_pylist() == alone
    crowded = encoded.place_batch(as_rows(SENSES[::-1] * 20 + SENSES), top=5)
    assert crowded.select(ANSWER).to_pylist()[-len(alone) :] == alone


def test_an_empty_file_gives_no_rows(shared_mini, tmp_path):
    (tmp_path / "empty.csv").write_text("term,definition\n")
    placed = shared_mini.place_batch(tmp_path / "empty.csv")
    assert (len(placed), "verdict" in placed.column_names) == (0, True)


def test_a_part_of_speech_that_the_wordnet_lacks_is_left_unplaced(tmp_path):
    nouns = [synset for synset in SYNSETS[:9] if synset[0] != "lion.n"]
    with Store(tmp_path / "nouns.duckdb") as store:
        store.ingest_wordnet(write_wndb(tmp_path / "nouns", nouns))
        (only,) = store.place("purr", "to make a low sound", pos="v")
    assert (only.verdict, only.synset) == ("unplaced", None)
    assert "no synset of this part of speech" in only.evidence


def test_one_word_a_thousand_times_is_placed(encoded):
    (best,) = encoded.place("woof", " ".join(["dog"] * 1000))
    assert best.synset_id is not None


def test_another_wordnet_will_do(shared_mini):
    (best,) = shared_mini.place("tiger", "a large feline with a striped coat")
    assert (best.synset_id, best.operation) == (synset_id("feline.n"), "attach")
    assert best.path == "entity.n.01 > animal.n.01 > carnivore.n.01 > feline.n.01"


def test_an_accepted_sense_is_known_and_can_be_a_parent(mini):
    latte = ("latte", "n", "a coffee made with steamed milk")
    mini.accept(run=mini.place_batch(as_rows([latte]))["run_id"][0].as_py(), all=True)
    assert mini.place(latte[0], latte[2])[0].verdict == "known sense"
    assert mini.place("iced latte", "a latte poured over cubes of ice")[0].synset == "latte.n.01"


def test_placing_does_not_import_scikit_learn(mini):
    script = (
        "import json, sys, lexstore; lexstore.Store(sys.argv[1]).place('tiger', 'a feline'); "
        "print(json.dumps(list(sys.modules)))"
    )
    mini.close()
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script, mini.path]))
    assert "onnxruntime" in modules
    assert not {"sklearn", "scipy", "nltk"} & set(modules)


def choices(merges, probabilities):
    rows = np.arange(len(merges))
    evidence = pa.table({"item": 0 * rows, "pos_chance": np.ones(len(rows))})
    options = Options(evidence, rows, 0 * rows, np.array(merges, bool), np.empty((len(rows), 0)))
    return choose(options, np.array(probabilities), top=3).to_pydict()


def test_the_likeliest_option_comes_first():
    chosen = choices([0, 1, 0], [0.1, 0.5, 0.3])
    assert chosen["operation"] == ["merge", "attach", "attach"]
    assert chosen["confidence"] == [0.5, 0.3, 0.1]


def test_a_merge_that_is_less_likely_than_not_is_marked_down():
    # Merging has 4 parts in 10, so its 0.4 is multiplied by (2 * 0.4) ** 2.
    chosen = choices([0, 0, 1], [0.35, 0.25, 0.4])
    assert chosen["operation"] == ["attach", "merge", "attach"]
    assert chosen["confidence"] == [0.35, 0.256, 0.25]


def test_under_keeps_every_candidate_at_or_below_a_synset(shared_mini, run):
    found = shared_mini.place(
        "tiger", "a large feline with a striped coat", under="food.n.01", top=20
    )
    foods = ["food", "ice_cream", "sundae", "hot_dog", "drink", "coffee"]
    assert {each.synset_id for each in found} == {synset_id(f"{name}.n") for name in foods}
    assert "fud" in run(shared_mini, "place", "x", "y", "--under", "fud", status=1).stderr


def test_a_domain_column_counts_as_the_option_does_and_goes_before_it(shared_mini):
    sense = {"term": "pup", "definition": "a small dog"}
    rows = [sense | {"domain": "snacks"}, sense | {"domain": None}]
    own, given = shared_mini.place_batch(rows, domain="animals").select(ANSWER).to_pylist()
    for row, domain in ((own, "snacks"), (given, "animals")):
        (alone,) = shared_mini.place(*sense.values(), domain=domain)
        assert row == {name: getattr(alone, name) for name in ANSWER}
    assert own["confidence"] != given["confidence"]


def test_only_the_ranker_takes_a_domain(shared_mini, run):
    refused = run(
        shared_mini, "place", "x", "a cat", "--system", "duluth2", "--domain", "zoo", status=1
    )
    assert "Only the ranker takes --domain and --under" in refused.stderr


def test_a_named_individual_is_an_instance(shared_mini):
    (person,) = shared_mini.place("Joni Mitchell", "Canadian singer and songwriter (born in 1943)")
    (kind,) = shared_mini.place("crooner", "a singer of soft ballads")
    assert (person.synset, person.relation) == ("singer.n.01", "instance_hypernym")
    assert (kind.synset, kind.relation) == ("singer.n.01", "hypernym")


@pytest.mark.parametrize(
    ("term", "definition"), [("icecream", "a frozen sweet"), ("gelato", "See {ice cream}.")]
)
def test_another_spelling_or_a_cross_reference_is_a_new_word(shared_mini, term, definition):
    (best,) = shared_mini.place(term, definition)
    assert (best.verdict, best.synset) == ("new word", "ice_cream.n.01")


def test_evaluate_hides_a_fifth_of_the_leaves_and_leaves_the_store_whole(mini):
    # The miniature has 12 leaves with a parent: 11 nouns, and the verb sprint.
    (found,) = mini.evaluate_placements()
    assert (found.items, found.recall) == (3, 1)
    judged = mini.sql("select sense_id, gold_id from placement_results where rank = 1").to_pylist()
    for row in judged:
        assert row["gold_id"] in [parent.synset_id for parent in mini.hypernyms(row["sense_id"])]
    assert mini.sql("from synsets").num_rows == len(SYNSETS)
