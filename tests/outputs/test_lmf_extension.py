"""Accepted entries in WN-LMF, whole and as an extension, as `wn` reads them."""

import pytest
from helpers import saved
from small_taxonomies import OBO, TURTLE

from lexstore import Store

wn = pytest.importorskip("wn")
pytestmark = pytest.mark.slow

REVIEW = [
    {
        "id": "T-17",
        "term": "Affogato <1>",
        "definition": "ice cream in coffee",
        "parent": "coffee; ice cream",
        "relation": "instance",
        "synonyms": "sundae",
        "example": "one affogato",
        "domain": "food",
    },
    {"id": "T-18", "term": "mog", "same_as": "cat", "example": "a wet mog", "domain": "pets & co"},
]


def check_entries(wordnet):
    (new,) = wordnet.synsets("Affogato <1>")
    assert (new.lemmas(), new.examples()) == (["Affogato <1>", "sundae"], ["one affogato"])
    assert new.metadata() == {"source": "accepted", "identifier": "T-17", "subject": "food"}
    parents = new.get_related("instance_hypernym")
    assert [parent.lemmas() for parent in parents] == [["coffee"], ["ice cream"]]
    assert parents[0].get_related("instance_hyponym") == [new]
    assert new.get_related("domain_topic")[0].lemmas() == ["food"]
    (mog,) = wordnet.senses("mog")
    assert (mog.metadata()["relation"], mog.metadata()["subject"]) == ("T-18", "pets & co")
    assert sorted(mog.synset().lemmas()) == ["cat", "mog"]
    assert sorted(mog.synset().examples()) == ["a wet mog", "the cat purred"]


def test_the_whole_and_the_base_with_its_extension_say_the_same(mini, tmp_path, load_in_wn):
    mini.accept(REVIEW)
    only = ["lmf-base", "lmf-extension", "lmf", "senses"]
    base, extension, whole, _ = mini.export(tmp_path / "out", only=only)
    wordnet, flagged = load_in_wn(base)
    assert (wordnet.words("mog"), flagged) == ([], {})
    wn.add(extension, progress_handler=None)
    check_entries(wn.Wordnet("lexstore lexstore-accepted"))
    assert "feline" not in extension.read_text()
    wordnet, flagged = load_in_wn(whole)
    assert flagged == {}
    check_entries(wordnet)


def test_an_extension_refers_to_the_lexicon_that_was_ingested(mini, tmp_path, load_in_wn):
    (published,) = mini.export(tmp_path / "published", only=["lmf"], lexicon_id="acme")
    load_in_wn(published)
    with Store(tmp_path / "second.duckdb") as store:
        store.ingest_wordnet(published)
        store.accept(REVIEW)
        (extension,) = store.export(tmp_path / "out", only=["lmf-extension"])
    wn.add(extension, progress_handler=None)
    check_entries(wn.Wordnet("acme lexstore-accepted"))


@pytest.mark.parametrize(
    ("name", "content", "ids"),
    [
        ("t.obo", OBO, ["HAB:006", "HAB:003"]),
        ("t.ttl", TURTLE, ["http://example.org/h#carr", "http://example.org/h#Swamp"]),
        ("t.csv", "term,parent\nwet land,\nSwamp,wet land\n", ["carr", "Swamp"]),
    ],
    ids=["obo", "skos", "table"],
)
def test_a_taxonomy_keeps_its_ids(tmp_path, load_in_wn, name, content, ids):
    with Store(tmp_path / "tree.duckdb") as store:
        store.ingest_taxonomy(saved(tmp_path / name, content))
        store.accept([{"term": "carr", "parent": "Swamp"}])
        (path,) = store.export(tmp_path / "out", only=["lmf"])
    wordnet, flagged = load_in_wn(path)
    assert not [code for code in flagged if code.startswith("E")]
    (carr,) = wordnet.synsets("carr")
    assert [synset.metadata()["identifier"] for synset in (carr, *carr.hypernyms())] == ids
    assert not any(set(synset.id) & set(":/# ") for synset in wordnet.synsets())
