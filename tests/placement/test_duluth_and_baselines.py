import pytest

SYSTEMS = ["duluth1", "duluth2", "duluth3", "duluth4", "first-word", "random"]
SENSES = [
    {"term": "leopard", "pos": "noun", "definition": "a large feline with spotted fur"},
    {"term": "dash", "pos": "verb", "definition": "to run at great speed"},
    {"term": "mocha", "pos": None, "definition": "a sweet hot drink of coffee"},
]


def test_duluth_merges_into_the_greatest_overlap_and_says_why(shared_mini):
    best, second = shared_mini.place(
        "leopard", "a large feline with spotted fur", system="duluth2", top=2
    )
    assert (best.synset, best.operation, best.score) == ("cheetah.n.01", "merge", 9)
    assert best.evidence == 'shares "feline spotted fur"'
    assert (second.synset, second.score) == ("cat.n.01", 2)


def test_a_tie_goes_to_the_lowest_id(shared_mini):
    found = shared_mini.place("x", "feline", system="duluth2", top=3)
    assert [each.synset for each in found] == ["cat.n.01", "lion.n.01", "cheetah.n.01"]


@pytest.mark.parametrize(
    ("definition", "reason"), [("zzz of the qqq", "no overlap"), (None, "no definition")]
)
def test_an_item_without_an_overlap_gets_no_synset(shared_mini, definition, reason):
    (found,) = shared_mini.place("x", definition, system="duluth4")
    assert (found.synset_id, found.operation) == (None, None)
    assert found.evidence.startswith(reason)


@pytest.mark.parametrize(
    ("definition", "pos", "synset"),
    [
        ("a small pet dog of China", "n", "dog.n.01"),
        ("(food) wild cats that hunt", "n", "cat.n.01"),
        ("to run and sing", None, "run.v.01"),
    ],
)
def test_first_word_attaches_under_the_head_words_first_sense(shared_mini, definition, pos, synset):
    (found,) = shared_mini.place("x", definition, pos=pos, system="first-word")
    assert (found.synset, found.operation) == (synset, "attach")


def test_random_follows_its_seed_and_the_part_of_speech(shared_mini):
    verbs = [{"term": f"verb {n}", "pos": "v"} for n in range(40)]
    first, again, other = (
        shared_mini.place_batch(verbs, system="random", seed=s) for s in (1, 1, 2)
    )
    assert first["synset_id"] == again["synset_id"] != other["synset_id"]
    assert {id[-1] for id in first["synset_id"].to_pylist()} == {"v"}
    assert set(first["operation"].to_pylist()) == {"merge", "attach"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sense_gets_the_same_answer_alone_and_in_a_saved_batch(mini, system):
    mini.place_batch(SENSES, system=system)
    saved = mini.sql("select synset_id, operation, evidence from placements order by item")
    alone = [mini.place(**sense, system=system)[0] for sense in SENSES]
    assert [tuple(row.values()) for row in saved.to_pylist()] == [
        (each.synset_id, each.operation, each.evidence) for each in alone
    ]
    assert mini.runs()["system"].to_pylist() == [system]


def test_the_tasks_answer_format(shared_mini, run, tmp_path):
    (tmp_path / "in.tsv").write_text(
        "leopard\tnoun\tt.1\tspotted fur\turl\nx\tnoun\tt.2\tqqq\turl\n"
        "wiener\tnoun\tt.3\ta sausage\turl\n"
    )
    options = ["--file", tmp_path / "in.tsv", "--system", "duluth2", "--format", "semeval"]
    assert (
        run(shared_mini, "place", *options).stdout
        == "t.1\tcheetah#n#1\tmerge\nt.3\thot_dog#n#1\tmerge\n"
    )
