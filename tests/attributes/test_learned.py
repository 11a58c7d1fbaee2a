import random
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexstore.attributes.learned import large, training
from lexstore.attributes.learned.features import FEATURES, matrix
from lexstore.attributes.learned.system import Learned, exclusive, probabilities
from lexstore.errors import LexstoreError
from lexstore.inference import session_of

NOUNS = ["lion", "cheetah", "cat", "dog", "coffee", "sundae", "saw", "singer"]
ATTRIBUTES = [
    "mane", "spotted", "fur", "barks", "hot", "sweet", "teeth", "sings", "meat", "milk", "wood",
    "claws",
]  # fmt: skip
HAS_EXTRA = bool(find_spec("torch") and find_spec("transformers"))


def table(triples):
    return [dict(zip(("concept1", "concept2", "attribute"), t, strict=True)) for t in triples]


def all_triples():
    return [(a, b, x) for a in NOUNS for b in NOUNS for x in ATTRIBUTES]


@pytest.mark.parametrize(
    ("triple", "expected", "verdict"),
    [
        ("lion cheetah mane", True, "'mane' fits only lion. lion: in the definition of lion.n.01"),
        ("cheetah lion mane", False, "'mane' fits only lion"),
        ("zebra horse stripes", True, "'stripes' fits only zebra"),
        ("car bicycle wheels", False, "'wheels' fits both"),
        ("spoon carrot feathers", False, "'feathers' fits neither"),
        ("Dogs dog.n.01 barks", False, "The two concepts are the same"),
    ],
)
def test_plain_cases_and_their_reasons(encoded, triple, expected, verdict):
    decision = encoded.discriminate(*triple.split())
    assert decision.discriminative is expected
    assert (decision.probability > 0.5) is expected
    assert decision.evidence.startswith(verdict)


def test_a_synset_means_that_sense_alone(encoded):
    bird, machine = "crane.n.05", "crane.n.04"
    assert encoded.discriminate(bird, machine, "feathers").discriminative
    assert encoded.discriminate(machine, bird, "lifts").discriminative


def test_phrases_are_read_whole_or_by_their_ending(encoded):
    assert encoded.discriminate("Ice-Cream", "soup", "frozen").discriminative
    decision = encoded.discriminate("baby giraffe", "pig", "long neck")
    assert decision.discriminative
    assert decision.unknown_words == ()
    assert "baby giraffe is read as a kind of giraffe.n.01" in decision.evidence


@pytest.mark.parametrize("word", ["blorft", "?!", "lion.n.99", "blorft lion"])
def test_an_unknown_word_is_flagged(shared_mini, word):
    for triple in ((word, "cat", "mane"), ("cat", "dog", word)):
        decision = shared_mini.discriminate(*triple)
        assert decision.unknown_words == (word,)
        assert decision.evidence.startswith(f"{word} is not in the wordnet")


def test_a_triple_and_its_reverse_are_never_both_true(shared_mini):
    answers = shared_mini.discriminate_batch(table(all_triples()))["discriminative"].to_pylist()
    true = {triple for triple, answer in zip(all_triples(), answers, strict=True) if answer}
    assert ("lion", "cheetah", "mane") in true
    assert not true & {(b, a, x) for a, b, x in true}


@given(st.floats(0, 1), st.floats(0, 1))
def test_no_two_probabilities_make_both_directions_true(forward, backward):
    both = np.array([forward, backward])
    assert not (exclusive(both, both[::-1]) > 0.5).all()


def test_a_triple_gets_the_same_answer_alone_and_in_a_batch(encoded):
    triples = [*random.Random(0).sample(all_triples(), 200), ("blorft", "bob dylan", "long hair")]
    batch = encoded.discriminate_batch(table(triples)).to_pylist()
    for triple, row in zip(triples[::40], batch[::40], strict=True):
        alone = encoded.discriminate(*triple)
        assert (alone.probability, alone.evidence) == (row["probability"], row["evidence"])


def test_each_feature_has_a_name(shared_mini):
    Learned().prepare(shared_mini._db)
    evidence = Learned().evidence(
        shared_mini._db, pa.Table.from_pylist(table([("lion", "cat", "mane")]))
    )
    assert matrix(FEATURES, evidence).shape == (2, len(FEATURES.names))
    # Lion's definition has "mane", and cat's does not.
    assert matrix(FEATURES, evidence)[:, FEATURES.names.index("own")].tolist() == [1, 0]


def test_a_single_question_does_not_write(mini):
    mini.discriminate("lion", "cat", "mane")
    before = mini.path.read_bytes()
    mini.discriminate("coffee", "sundae", "hot")
    mini.contrast("coffee", "sundae")
    assert mini.path.read_bytes() == before


def test_training_replaces_the_model_and_evaluate_says_so(mini, caplog):
    """The labels are the reverse of the shipped model's answers."""
    rows = table(all_triples())
    shipped = mini.discriminate_batch(rows)["discriminative"].to_pylist()
    contrary = [
        {"concept1": b, "concept2": a, "attribute": x, "label": answer}
        for (a, b, x), answer in zip(all_triples(), shipped, strict=True)
    ]
    mini.train_attributes(contrary)
    assert mini.discriminate("cheetah", "lion", "mane").discriminative
    mini.evaluate_attributes(contrary[:50])
    assert "learned was trained on 50 of these 50 triples" in caplog.text


def test_too_few_triples_are_refused(shared_mini):
    with pytest.raises(LexstoreError, match="needs at least 10 of each"):
        shared_mini.train_attributes([table([("lion", "cat", "mane")])[0] | {"label": True}])


def test_evaluate_knows_what_the_shipped_model_was_trained_on(mini, data, tmp_path, caplog):
    seen = (data / "attributes" / "validation.txt").read_text().splitlines()[:3]
    (tmp_path / "gold.txt").write_text("\n".join([*seen, "sundae,saw,sweet,1"]))
    mini.evaluate_attributes(tmp_path / "gold.txt")
    assert "learned was trained on 3 of these 4 triples" in caplog.text


def test_the_graph_gives_what_scikit_learn_gives():
    features = np.random.default_rng(0).normal(size=(300, 6)).astype(np.float32)
    is_true = features[:, 0] > features[:, 3] + 0.5
    labels, attributes = is_true.astype(int), (np.arange(300) % 30).astype(str)
    session = session_of(training.fit(features, labels, attributes).SerializeToString())
    sides = features.reshape(600, 3)
    only, has = probabilities(session, sides)
    differs = training.fit_differs(features, labels, attributes).predict_proba(features)[:, 1]
    assert only[::2][is_true] == pytest.approx(differs[is_true], abs=0.002)
    expected = training.fit_has(features, labels).predict_proba(sides)[:, 1]
    assert has == pytest.approx(expected, abs=0.002)


@pytest.mark.skipif(HAS_EXTRA, reason="the extra is installed")
def test_learned_large_names_its_extra(mini, run):
    done = run(mini, "discriminate", "lion", "cat", "mane", "--system", "learned-large", status=1)
    assert 'pip install ".[large]"' in done.stderr


@pytest.mark.skipif(not HAS_EXTRA, reason="needs the extra `large`")
def test_learned_large_keeps_a_batchs_evidence_and_answers_alike_alone(mini, monkeypatch):
    triples = [("lion", "cat", "mane"), ("cat", "lion", "mane"), ("coffee", "sundae", "hot")]
    alone = [mini.discriminate(*triple, system="learned-large") for triple in triples]
    assert [decision.discriminative for decision in alone] == [True, False, True]
    assert len(mini.sql("from language_model_evidence")) == 0
    batch = mini.discriminate_batch(table(triples), system="learned-large")
    assert batch["probability"].to_pylist() == [decision.probability for decision in alone]
    assert len(mini.sql("from language_model_evidence")) == 4
    monkeypatch.delattr(large, "states_of")
    assert mini.discriminate(*triples[0], system="learned-large") == alone[0]


def test_learned_large_needs_no_model_for_what_the_store_has_kept(mini, monkeypatch):
    monkeypatch.delattr(large, "states_of")
    average_states = [0.0] * 16
    large.keep(mini._db, dict.fromkeys([("lion", "mane"), ("coffee", "mane")], average_states))
    triples = table([("Lion", "coffee", "mane"), ("coffee", "lion", "mane")])
    decisions = mini.discriminate_batch(triples, system="learned-large")
    assert decisions["discriminative"].to_pylist() == [True, False]
