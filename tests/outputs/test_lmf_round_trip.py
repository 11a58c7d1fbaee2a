"""What a WN-LMF file says comes back in the export."""

import gzip
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from helpers import rows, saved
from wn.constants import SENSE_RELATIONS, SYNSET_RELATIONS

from lexstore import Store

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" label="Mine" language="en-GB" email="a@example.org" license="CC-BY" version="1"
  url="https://example.org/?a=1&amp;b=2" citation="Cite &quot;me&quot;" dc:publisher="Us">
<Requires ref="omw-en" version="2.0" url="https://example.org/en"/>
<LexicalEntry id="e1" status="checked"><Lemma writtenForm="afloat" partOfSpeech="s" script="Latn">
  <Pronunciation variety="GB">x</Pronunciation><Tag category="kind">plain</Tag></Lemma>
  <Sense id="s1" synset="t-1" adjposition="p" dc:identifier="mine-1"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Frenchman" partOfSpeech="n"/>
  <Form writtenForm="Frenchmen"><Tag category="number">plural</Tag></Form>
  <Sense id="s2" synset="t-2"><SenseRelation relType="other" dc:type="coined from" target="s1"/>
  <Example note="of one sense">two Frenchmen</Example><Count>3</Count></Sense></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="car" partOfSpeech="n"/>
  <Sense id="s3" synset="t-3"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="whip" partOfSpeech="n"/><Sense id="s4" synset="t-3">
  <SenseRelation relType="exemplifies" target="t-4" confidenceScore="0.5"/></Sense></LexicalEntry>
<LexicalEntry id="e5"><Lemma writtenForm="bass" partOfSpeech="n">
  <Pronunciation>bas</Pronunciation></Lemma><Sense id="s5" synset="t-4"/></LexicalEntry>
<LexicalEntry id="e6"><Lemma writtenForm="bass" partOfSpeech="n">
  <Pronunciation>beis</Pronunciation></Lemma><Sense id="s6" synset="t-5"/></LexicalEntry>
<Synset id="t-1" ili="in" partOfSpeech="s">
  <ILIDefinition>borne on the water and not sinking</ILIDefinition></Synset>
<Synset id="t-2" ili="" partOfSpeech="n"><Definition language="fr">un homme de France</Definition>
  <Definition>a man of France</Definition>
  <SynsetRelation relType="other" dc:type="drives" target="t-3"/>
  <Example dc:source="Some Author">a Frenchman</Example><Example>the Frenchman</Example>
  <Example language="fr">un Français</Example></Synset>
<Synset id="t-3" ili="" partOfSpeech="n" dc:subject="noun.artifact">
  <Definition>a motor vehicle</Definition><Definition>what one drives</Definition></Synset>
<Synset id="t-4" ili="" partOfSpeech="n" lexicalized="false">
  <Definition language="en" dc:source="A Book">a fish</Definition></Synset>
<Synset id="t-5" ili="i5" partOfSpeech="n"><Definition>a low voice</Definition></Synset>
</Lexicon></LexicalResource>
"""
# The order that the DTD prescribes for each element's children.
CONTENT = {
    "LexicalResource": "Lexicon ",
    "Lexicon": "(Requires )*(LexicalEntry )+(Synset )*(SyntacticBehaviour )*",
    "LexicalEntry": "Lemma (Form )*(Sense )*",
    "Lemma": "(Pronunciation )*(Tag )*",
    "Form": "(Pronunciation )*(Tag )*",
    "Sense": "(SenseRelation )*(Example )*(Count )*",
    "Synset": "(Definition )*(ILIDefinition )?(SynsetRelation )*(Example )*",
}


def statements(file):
    """Each element and attribute with the way to it, apart from the ids that an export renames."""
    root = ElementTree.parse(file).getroot()
    senses = {
        sense.get("id"): (entry[0].get("writtenForm"), sense.get("synset"))
        for entry in root.iter("LexicalEntry")
        for sense in entry.iter("Sense")
    }

    def name(node):
        if node.tag == "LexicalEntry":
            return frozenset(senses[sense.get("id")] for sense in node.iter("Sense"))
        id = node.get("target") or (node.get("id") if node.tag in ("Sense", "Synset") else None)
        return node.tag, senses.get(id, id), node.get("writtenForm"), *(node.text or "").split()

    def walk(node, way):
        way = (*way, name(node))
        yield way
        for key, value in node.items():
            if key not in ("id", "target", "members", "subcat"):
                yield (*way, key, value)
        for child in node:
            yield from walk(child, way)

    return Counter(walk(root, ()))


def check_structure(path):
    root = ElementTree.parse(path).getroot()
    ids = [node.get("id") for node in root.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))
    assert {node.get("target") for node in root.iterfind(".//*[@target]")} <= set(ids)
    for node in root.iter():
        assert re.fullmatch(CONTENT.get(node.tag, ""), "".join(f"{child.tag} " for child in node))
    assert {node.get("relType") for node in root.iter("SenseRelation")} <= SENSE_RELATIONS
    assert {node.get("relType") for node in root.iter("SynsetRelation")} <= SYNSET_RELATIONS


def round_trip(folder, source, lexicon_id="t"):
    with Store(folder / "store.duckdb") as store:
        store.ingest_wordnet(source)
        (path,) = store.export(folder / "out", only=["lmf"], lexicon_id=lexicon_id)
    check_structure(path)
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round-trip")
    round_trip(folder, saved(folder / "in.xml", XML))
    return folder


def test_everything_comes_back_once(folder):
    before, after = statements(folder / "in.xml"), statements(folder / "out" / "wordnet.xml")
    assert before - after == {}
    added = {statement[-2] for statement in after - before}
    assert added == {
        "index",
        "n",
        "lexfile",
        "{https://globalwordnet.github.io/schemas/dc/}identifier",
    }


def test_wn_loads_it(folder, load_in_wn):
    wordnet, _ = load_in_wn(folder / "out" / "wordnet.xml")
    assert wordnet.senses("afloat")[0].adjposition() == "p"


def test_other_languages_stay_out_of_the_gloss(folder):
    with Store(folder / "store.duckdb") as store:
        synset = store.synset("Frenchman")
    assert synset.definition == "a man of France"
    assert synset.examples == ("two Frenchmen", "a Frenchman", "the Frenchman")


def test_a_senses_link_to_a_synset_stays_the_senses(folder):
    with Store(folder / "store.duckdb") as store:
        (link,) = store.related("whip", "exemplifies")
        assert rows(store, "select relation from relations") == [("drives",)]
    assert (link.source_lemma, link.synset_id) == ("whip", "4")


def test_a_relation_that_the_format_lacks_is_written_as_other(tmp_path):
    invalid = XML.replace('relType="other" dc:type="drives"', 'relType="drives"')
    path = round_trip(tmp_path, saved(tmp_path / "in.xml", invalid))
    assert 'relType="other" dc:type="drives"' in path.read_text("utf-8")


def test_a_word_that_is_twice_in_a_synset_leaves_the_file_valid(tmp_path):
    twice = XML.replace('id="s6" synset="t-5"', 'id="s6" synset="t-4" note="again"')
    path = round_trip(tmp_path, saved(tmp_path / "in.xml", twice))
    assert path.read_text("utf-8").count("<Sense ") == 6


def test_open_english_wordnet_comes_back(data, tmp_path):
    source = data / "wordnet" / "oewn.xml.gz"
    path = round_trip(tmp_path, source, "oewn")
    with gzip.open(source) as file:
        assert list(statements(file) - statements(path))[:5] == []


@pytest.mark.slow
def test_a_new_definition_replaces_those_of_its_language(tmp_path):
    store = Store(tmp_path / "store.duckdb")
    store.ingest_wordnet(saved(tmp_path / "t.xml", XML))
    store.edit("Frenchman.n.01", definition="a man of France; a Gaul")
    store.edit("car.n.01", definition="a motor vehicle")
    (path,) = store.export(tmp_path / "out", only="lmf")
    root = ElementTree.parse(path)
    assert [
        [each.text for each in synset.iter("Definition")] for synset in root.iter("Synset")
    ] == [
        [],
        ["a man of France; a Gaul", "un homme de France"],
        ["a motor vehicle"],
        ["a fish"],
        ["a low voice"],
    ]
