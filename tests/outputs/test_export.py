import csv
from xml.etree import ElementTree

import pyarrow.parquet as pq
import pytest
from miniature import SYNSETS, synset_id
from results import AWKWARD_TERMS

from lexstore import LexstoreError, Store


def lmf_of(store, folder, **options):
    (path,) = store.export(folder, only=["lmf"], **options)
    return path


def test_wn_finds_nothing_to_flag_and_has_the_whole_wordnet(mini, tmp_path, load_in_wn):
    wordnet, flagged = load_in_wn(lmf_of(mini, tmp_path))
    assert flagged == {}
    assert len(wordnet.synsets()) == len(SYNSETS)
    dog, hot_dog = wordnet.synsets("dog")
    assert (dog.id, dog.lemmas()) == (f"lexstore-{synset_id('dog.n')}", ["dog", "domestic dog"])
    assert (hot_dog.lemmas(), hot_dog.lexfile()) == (["hot dog", "dog"], "noun.food")
    assert {parent.lemmas()[0] for parent in dog.hypernyms()} == {"carnivore", "pet"}
    sense = wordnet.senses("dog")[0]
    assert (sense.metadata()["identifier"], sense.counts()) == ("dog%1:05:00::", [10])
    (cat,) = wordnet.synsets("cat")
    assert (cat.definition(), cat.examples()) == (
        "a small feline with soft fur",
        ["the cat purred"],
    )
    assert wordnet.words("teeth")[0].lemma() == "tooth"
    assert wordnet.senses("bad")[0].get_related("antonym")[0].word().lemma() == "good"
    assert wordnet.senses("sing")[0].frames() == ["Somebody ----s"]
    assert wordnet.synsets("Bob Dylan")[0].get_related("instance_hypernym")[0].lemmas() == [
        "singer"
    ]


def test_accepted_senses_are_there_with_their_origin(filled, tmp_path, load_in_wn):
    wordnet, flagged = load_in_wn(lmf_of(filled, tmp_path, lexicon_id="acme"))
    assert flagged == {}
    (espresso,) = wordnet.synsets("espresso")
    assert espresso.id.startswith("acme-")
    assert espresso.metadata()["source"] == wordnet.senses("java")[0].metadata()["source"]
    assert espresso.metadata()["source"] == "accepted"
    assert espresso.hypernyms()[0].lemmas() == ["coffee", "java"]
    for term in AWKWARD_TERMS:
        (synset,) = wordnet.synsets(term)
        assert (synset.lemmas(), synset.definition()[: len(term)]) == ([term], term)


def test_ids_are_distinct_xml_names_whatever_the_terms(mini, tmp_path):
    terms = ["a b", "a-b", "a--b", "a.b", "a'b", "a-x27-b", "00000001", "frame-1", "Dog", "🐈"]
    mini.accept(
        [
            {"term": term, "definition": f"kind {n}", "parent": "tool"}
            for n, term in enumerate(terms)
        ]
    )
    ids = [
        node.get("id") for node in ElementTree.parse(lmf_of(mini, tmp_path)).iterfind(".//*[@id]")
    ]
    assert len(ids) == len(set(ids))
    assert all(ElementTree.fromstring(f"<{name}/>").tag == name for name in ids)


def test_control_characters_do_not_break_the_xml(mini, tmp_path):
    mini.sql(r"update synsets set definition = e'a\tb\n' || chr(7) || ']]>'", write=True)
    assert ElementTree.parse(lmf_of(mini, tmp_path)).findtext(".//Definition") == "a\tb\n\ufffd]]>"


def test_wn_takes_a_later_export_as_a_new_version(mini, tmp_path, load_in_wn):
    load_in_wn(lmf_of(mini, tmp_path))
    for term in ("mocha", "latte"):
        mini.accept([{"term": term, "definition": f"a {term} drink", "parent": "coffee"}])
        assert load_in_wn(lmf_of(mini, tmp_path))[0].synsets(term)


def test_parquet_files_hold_the_rows_of_the_store(filled, tmp_path):
    paths = filled.export(tmp_path / "new" / "folder")
    assert {"wordnet.xml", "senses.parquet", "run_metrics.parquet"} <= {path.name for path in paths}
    for path in paths[1:]:
        written, stored = pq.read_table(path), filled.sql(f"from {path.stem}")
        assert sorted(map(str, written.to_pylist())) == sorted(map(str, stored.to_pylist()))


def test_csv_keeps_formulas_from_running(filled, tmp_path, run):
    run(filled, "export", tmp_path, "--format", "csv", "--only", "accepted_senses")
    with (tmp_path / "accepted_senses.csv").open(encoding="utf-8", newline="") as file:
        terms = {row["term"] for row in csv.DictReader(file)}
    assert {"'=1+1", "'-ism", "<script>", "O'Brien; --"} <= terms


def test_a_users_own_view_can_be_exported(mini, tmp_path):
    mini.sql("create view Verbs as from synsets where pos = 'v'", write=True)
    (path,) = mini.export(tmp_path, only=["Verbs"])
    assert len(pq.read_table(path)) == 5


def test_only_its_own_unchanged_files_are_replaced(mini, tmp_path):
    folder = tmp_path / "out"
    paths = mini.export(folder, format="csv")
    assert mini.export(folder, format="csv") == paths
    (folder / "placements.csv").write_text("reviewed all afternoon")
    (folder / "senses.csv").unlink()
    with pytest.raises(LexstoreError, match=r"placements\.csv was not written by export"):
        mini.export(folder, format="csv")
    assert (folder / "placements.csv").read_text() == "reviewed all afternoon"
    assert not (folder / "senses.csv").exists()


def test_a_failure_leaves_the_earlier_export_whole(mini, tmp_path):
    folder = tmp_path / "out"
    mini.export(folder, only=["senses"])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    mini.sql("delete from senses; create view broken as select error('no') as x", write=True)
    with pytest.raises(LexstoreError, match="broken"):
        mini.export(folder, only=["senses", "broken"])
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out", "--only", "nothing"], "There is no 'nothing' to export"),
        (["out", "--lexicon-id", "my words"], "cannot be a lexicon's id"),
        (["mini.duckdb"], "Cannot export to mini.duckdb"),
    ],
)
def test_refusals(mini, tmp_path, run, arguments, message):
    assert message in run(mini, "export", *arguments, status=1, cwd=tmp_path).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_lexstore_reads_its_own_export_back(filled, tmp_path):
    queries = [
        "select id, pos, definition, category from synsets",
        "select * exclude (origin) from senses",
        "select source_id, relation, target_id from relations",
        "select * exclude (position) from sense_relations",
        "from examples",
        "from verb_frames",
        "from inflections",
        "from hypernym_closure",
    ]
    with Store(tmp_path / "second.duckdb") as second:
        second.ingest_wordnet(lmf_of(filled, tmp_path))
        for query in queries:
            ordered = f"{query} order by all"
            assert second.sql(ordered).to_pylist() == filled.sql(ordered).to_pylist()


def test_an_inflection_with_no_base_word_is_kept_and_gives_wn_no_word(mini, tmp_path, load_in_wn):
    # The first keeps the rule for plurals from finding cat.
    added = "('n', 'cats', 'cats'), ('v', 'a?>b', '\"c\"')"
    mini.sql(f"insert into inflections (pos, form, base) values {added}", write=True)
    path = lmf_of(mini, tmp_path)
    wordnet, flagged = load_in_wn(path)
    assert (wordnet.words("cats"), flagged) == ([], {})
    with Store(tmp_path / "second.duckdb") as second:
        second.ingest_wordnet(path)
        assert second.lookup("cats") == []
        query = "from inflections order by all"
        assert second.sql(query).to_pylist() == mini.sql(query).to_pylist()
