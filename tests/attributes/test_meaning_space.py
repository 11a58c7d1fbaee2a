"""The paper's systems, on the miniature wordnet and a space worked out by hand."""

import json

import numpy as np
import pytest

from lexstore import LexstoreError

# The only words of definitions with a vector are lion's "tawny", cheetah's "spotted" and
# coffee's "hot". Each is an axis, so its cosine with a unit attribute is one coordinate.
SPACE = """\
tawny 1 0 0
spotted 0 1 0
hot 0 0 1
golden 0.8 0 0.6
speckled 0 0.8 0.6
warm 0 0 1
brown 0.6 0 0.8
lion 1 0 0
cheetah 0 1 0
"""


@pytest.fixture
def store(mini, tmp_path):
    (tmp_path / "axes.txt").write_text(SPACE)
    mini.ingest_embeddings(tmp_path / "axes.txt", "axes")
    return mini


@pytest.mark.parametrize(
    ("triple", "answer", "decided_by", "distances"),
    [
        (("lion", "cheetah", "mane"), True, "def", (0, None)),
        (("cheetah", "lion", "mane"), False, "def", (None, 0)),
        (("lion", "dog", "meat"), False, "def", (2, 1)),
        (("Lions", "dog", "Sharp claws"), True, "def", (1, None)),
        (("dog", "cat", "sausage"), True, "def", (0, None)),
        (("dog.n.01", "cat", "sausage"), False, "none", (None, None)),
        (("Bob Dylan", "person", "sings"), True, "def", (1, None)),
        (("cat", "dog", "purred"), False, "none", (None, None)),
        (("lion", "coffee", "with"), False, "none", (None, None)),
        (("lion", "cheetah", "man"), False, "none", (None, None)),
        (("lion", "lion", "mane"), False, "def", (0, 0)),
        (("lion", "cheetah", "?"), False, "none", (None, None)),
    ],
)
def test_string_match(shared_mini, triple, answer, decided_by, distances):
    decision = shared_mini.discriminate(*triple, system="def")
    assert (decision.discriminative, decision.decided_by) == (answer, decided_by)
    assert (decision.distance1, decision.distance2) == distances


def test_evidence_quotes_the_definition_and_its_distance(shared_mini):
    assert shared_mini.discriminate("lion", "unicorn", "claws", system="def").evidence == (
        "lion has 'claws' in feline.n.01 (1 up): \"a carnivore with sharp claws\"; "
        "no definition of unicorn has it; unicorn is not in the wordnet"
    )


@pytest.mark.parametrize(
    ("triple", "extra"),
    [(("animal", "tool", "beast"), "synonyms"), (("cat", "tool", "beast"), "hypernyms")],
)
def test_lemmas_count_only_when_asked_for(shared_mini, triple, extra):
    for extras in ([], ["synonyms"], ["hypernyms"], ["meronyms"]):
        decision = shared_mini.discriminate(*triple, system="def", extras=extras)
        assert decision.discriminative == (extras == [extra])


def test_meronyms_count_only_when_asked_for(mini):
    mini.sql("update synsets set definition = 'a big cat' where name = 'lion.n.01'", write=True)
    assert not mini.discriminate("lion", "cat", "mane", system="def").discriminative
    decision = mini.discriminate("lion", "cat", "mane", system="def", extras=["meronyms"])
    assert 'meronym "mane"' in decision.evidence


@pytest.mark.parametrize(
    ("attribute", "def_sim", "def_emb_sim"),
    [
        ("spotted", (False, "def"), (False, "def")),
        ("golden", (True, "def-sim"), (True, "def-sim")),  # 0.8 and 0
        ("speckled", (False, "def-sim"), (False, "def-sim")),  # 0 and 0.8
        ("warm", (False, "def-sim"), (False, "def-sim")),  # 0 and 0
        ("brown", (False, "none"), (True, "sim")),  # 0.6 and 0
        ("purple", (False, "none"), (False, "none")),
    ],
)
def test_each_component_takes_what_the_last_left(store, attribute, def_sim, def_emb_sim):
    for system, expected in [("def-sim", def_sim), ("def-emb-sim", def_emb_sim)]:
        decision = store.discriminate(
            "lion", "cheetah", attribute, system=system, embeddings="axes"
        )
        assert (decision.discriminative, decision.decided_by) == expected
        assert decision.unknown_words == (("purple",) if attribute == "purple" else ())


def test_thresholds_can_be_set(store):
    options = {"system": "def-sim", "embeddings": "axes"}
    decision = store.discriminate("lion", "cheetah", "brown", upper=0.5, **options)
    assert decision.discriminative
    assert "'tawny' at 0.600 in lion.n.01" in decision.evidence
    with pytest.raises(LexstoreError, match="must not be above `upper=`"):
        store.discriminate("lion", "cheetah", "brown", upper=0.1, **options)


def test_a_space_alone_chooses_the_papers_best_system_and_says_so(store, caplog):
    assert store.discriminate("lion", "cheetah", "brown", embeddings="axes").decided_by == "sim"
    assert "Using def-emb-sim" in caplog.text


def test_a_synset_has_the_vector_of_its_lemma(store):
    decision = store.discriminate("lion.n.01", "cheetah", "brown", system="sim", embeddings="axes")
    assert (decision.discriminative, decision.unknown_words) == (True, ())


def test_an_attribute_lacks_a_vector_whatever_else_is_in_the_batch(store):
    triples = [("lion", "cheetah", "lion.n.01"), ("lion.n.01", "cheetah", "brown")]
    rows = store.discriminate_batch(triples, system="sim", embeddings="axes")
    assert rows["unknown_words"].to_pylist() == [["lion.n.01"], []]


@pytest.mark.parametrize("system", ["def", "def-sim", "sim", "sub", "def-emb-sim", "def-emb-sub"])
def test_a_triple_gets_the_same_answer_alone_and_in_a_batch(shared_mini, system):
    triples = [
        ("lion", "cheetah", "mane"),
        ("dog", "coffee", "barks"),
        ("cat", "cat", "kitten"),
    ] * 2
    batch = shared_mini.discriminate_batch(triples, system=system).to_pylist()
    alone = [shared_mini.discriminate(*triple, system=system) for triple in triples[:3]]
    assert [(row["discriminative"], row["evidence"]) for row in batch] == 2 * [
        (decision.discriminative, decision.evidence) for decision in alone
    ]
    assert [decision.discriminative for decision in alone[1:3]] == [True, False]


def test_training_finds_thresholds_and_keeps_them_with_the_vectors(store, tmp_path, caplog):
    labelled = [("lion", "cheetah", "brown", 1), ("lion", "cheetah", "warm", 0)]
    options = {"systems": "def-sim", "embeddings": "axes"}
    (trained,) = store.train_attributes(labelled, **options)
    assert (trained["upper"], trained["lower"]) == (pytest.approx(0.595, abs=0.006), 0.23)
    assert store.evaluate_attributes(labelled, **options).scores["mean_f1"].to_pylist() == [1]
    assert "was trained on 2 of these 2" in caplog.text
    assert json.loads(store.sql("from runs")["settings"][0].as_py())["upper"] == trained["upper"]

    store.ingest_embeddings(tmp_path / "axes.txt", "axes")
    assert len(store.sql("from models")) == 1
    store.ingest_embeddings(tmp_path / "axes.txt", "axes", limit=8, replace=True)
    assert len(store.sql("from models")) == 0


def test_sub_learns_a_rare_class_on_a_narrow_feature(mini, tmp_path, caplog):
    # With a - b along the first axis, the feature is nearly the attribute's first coordinate.
    lifts = np.linspace(-0.02, 0.02, 200)
    rows = "".join(f"w{n} {lift} 1\n" for n, lift in enumerate(lifts))
    (tmp_path / "line.txt").write_text("a 1 1\nb -1 1\n" + rows)
    mini.ingest_embeddings(tmp_path / "line.txt", "line")
    labelled = [("a", "b", f"w{n}", int(lift > 0.012)) for n, lift in enumerate(lifts)]
    options = {"systems": "sub", "embeddings": "line"}

    mini.train_attributes(labelled[::2], **options)
    assert "Saved sub for the space line" in caplog.text
    assert mini.evaluate_attributes(labelled[1::2], **options).scores["mean_f1"][0].as_py() > 0.95
    with pytest.raises(LexstoreError, match="both labels"):
        mini.train_attributes(labelled[:50], **options)
    mini.remove_model("sub", embeddings="line")
    with pytest.raises(LexstoreError, match=r"train_attributes\(FILE, embeddings='line'"):
        mini.evaluate_attributes(labelled, **options)


def test_training_saves_every_system_or_none(mini, tmp_path, caplog):
    (tmp_path / "line.txt").write_text("lion 1 1\ncat -1 1\nroyal 1 9\ntame -1 9\nfeline 0 1\n")
    mini.ingest_embeddings(tmp_path / "line.txt", "line")
    labelled = [("lion", "cat", "royal", 1), ("lion", "cat", "tame", 0)] * 5
    with pytest.raises(LexstoreError, match=r"at least 10 of each\. Nothing was saved"):
        mini.train_attributes(labelled, systems="sub,learned", embeddings="line")
    assert len(mini.sql("from models")) == 0
    assert "Saved" not in caplog.text

    # The thresholds of def-emb-sub are searched with a classifier that is not yet in the store.
    mini.train_attributes(labelled, systems="def-emb-sub", embeddings="line")
    saved = mini.sql("select name from models order by name")["name"].to_pylist()
    assert saved == ["def-emb-sub", "sub"]


def test_the_command_writes_the_tasks_format_and_counts_unknown_words(store, run):
    options = ("--system", "sim", "--embeddings", "axes", "--format", "semeval")
    triples = "lion,cheetah,golden\nlion,unicorn,golden\n"
    done = run(store, "discriminate", "--file", "-", *options, input=triples)
    assert done.stdout == "lion,cheetah,golden,1\nlion,unicorn,golden,0\n"
    assert "1 of 2 triples" in done.stderr
    assert "unicorn" in done.stderr
    assert store.sql("from attribute_decisions order by item")["run_id"].to_pylist() == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lion", "cat"], "two concepts and an attribute"),
        (["lion", "cat", " "], "attribute is empty"),
        (["lion", "cat", "mane", "--system", "best"], "Choose from"),
        (["lion", "cat", "mane", "--system", "sim", "--embeddings", "news"], "no embedding space"),
        (["lion", "cat", "mane", "--system", "sim", "--upper", "0.5"], "does not apply to sim"),
        (["lion", "cat", "mane", "--system", "def", "--extras", "parts"], "meronyms"),
    ],
)
def test_a_wrong_command_says_what_to_do(shared_mini, run, arguments, message):
    assert message in run(shared_mini, "discriminate", *arguments, status=1).stderr
