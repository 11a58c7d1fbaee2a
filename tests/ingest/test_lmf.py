"""WN-LMF ingest, on a made-up wordnet and on Open English WordNet."""

import gzip
import lzma
import shutil
import zipfile

import pytest
from helpers import rows, saved
from hypothesis import given, settings
from hypothesis import strategies as st

from lexstore import LexstoreError, Store, limits
from lexstore.ingest.wordnets.load import read_wordnet

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.3.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="toy" label="Toy" language="en" version="7" license="CC0">
<LexicalEntry id="toy-CAT-n"><Lemma writtenForm="CAT" partOfSpeech="n"/>
  <Sense id="toy-cat__1.04.00.." synset="toy-scan"/></LexicalEntry>
<LexicalEntry id="toy-cat-n"><Lemma writtenForm="cat" partOfSpeech="n"/>
  <Sense id="toy-cat__1.05.00.." synset="toy-00000002-n"><Count>3</Count><Count>4</Count>
  <SenseRelation relType="other" dc:type="agent" target="toy-s9"/></Sense></LexicalEntry>
<LexicalEntry id="toy-moggy-n"><Lemma writtenForm="café moggy" partOfSpeech="n"/>
  <Sense id="toy-s3" synset="toy-00000002-n" dc:identifier="moggy%1:05:00::"/></LexicalEntry>
<LexicalEntry id="toy-beast-n"><Lemma writtenForm="beast" partOfSpeech="n"/>
  <Form writtenForm="beasties"/><Sense id="toy-s4" synset="toy-00000001-n"/></LexicalEntry>
<LexicalEntry id="toy-purr-v"><Lemma writtenForm="purr" partOfSpeech="v"/>
  <Sense id="toy-s9" synset="toy-00000003-v" subcat="vii"/></LexicalEntry>
<LexicalEntry id="toy-furry-a"><Lemma writtenForm="furry" partOfSpeech="a"/>
  <Sense id="toy-furry__5.00.00.well--clad.00" synset="toy-furred"/></LexicalEntry>
<LexicalEntry id="toy-and-c"><Lemma writtenForm="and" partOfSpeech="c"/>
  <Sense id="toy-s5" synset="toy-00000005-c"/></LexicalEntry>
<Synset id="toy-00000001-n" ili="in" partOfSpeech="n"><Definition>a creature</Definition></Synset>
<Synset id="toy-00000002-n" ili="i7" partOfSpeech="n" lexfile="noun.animal"
  members="toy-moggy-n toy-cat-n">
  <Definition>a small   beast &amp; pet</Definition><ILIDefinition>not this</ILIDefinition>
  <SynsetRelation relType="hypernym" target="toy-00000001-n"/>
  <Example>the cat purred</Example></Synset>
<Synset id="toy-scan" ili="" partOfSpeech="n"><Definition>an X-ray</Definition></Synset>
<Synset id="toy-00000003-v" ili=""/>
<Synset id="toy-furred" ili="" partOfSpeech="s"><Definition>having fur</Definition></Synset>
<Synset id="toy-00000005-c" ili="" partOfSpeech="c"/>
<SyntacticBehaviour id="vii" subcategorizationFrame="Something ----s"/>
</Lexicon>
</LexicalResource>
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    with Store(folder / "toy.duckdb") as store:
        store.ingest_wordnet(saved(folder / "toy.xml", XML))
        yield store


def test_a_hypernym_that_is_stated_as_a_hyponym_too_makes_no_cycle(tmp_path):
    link = '<SynsetRelation relType="hypernym" target="toy-00000001-n"/>'
    both = XML.replace(link, link + link.replace("hypernym", "hyponym"))
    with Store(tmp_path / "both.duckdb") as store:
        store.ingest_wordnet(saved(tmp_path / "both.xml", both))
        upward = "select source_id, target_id from relations where relation = 'hypernym'"
        assert rows(store, upward) == [("00000002-n", "00000001-n")]


def test_synsets(toy):
    assert rows(toy, "select lexicon_id, has_wn30_offsets from wordnet") == [("toy", False)]
    assert rows(toy, "select name, version, license from wordnet") == [("Toy", "7", "CC0")]
    assert rows(toy, "select id, name, pos, ili, category, gloss from synsets order by id") == [
        ("00000001-n", "beast.n.01", "n", None, None, "a creature"),
        (
            "00000002-n",
            "café_moggy.n.01",
            "n",
            "i7",
            "noun.animal",
            'a small beast & pet; "the cat purred"',
        ),
        ("00000003-v", "purr.v.01", "v", None, None, ""),
        ("furred", "furry.s.01", "s", None, None, "having fur"),
        ("scan", "cat.n.02", "n", None, None, "an X-ray"),
    ]


def test_senses(toy):
    query = "select lemma, sense_key, sense_number, position, tag_count from senses order by 2"
    assert rows(toy, query) == [
        ("CAT", "cat%1:04:00::", 2, 1, 0),
        ("cat", "cat%1:05:00::", 1, 2, 7),
        ("furry", "furry%5:00:00:well-clad:00", 1, 1, 0),
        ("café moggy", "moggy%1:05:00::", 1, 1, 0),
        ("beast", "toy-s4", 1, 1, 0),
        ("purr", "toy-s9", 1, 1, 0),
    ]


def test_links_frames_and_forms(toy):
    assert [link.name for link in toy.hyponyms("beast")] == ["café_moggy.n.01"]
    assert [(link.source_lemma, link.lemma) for link in toy.related("i7", "agent")] == [
        ("cat", "purr")
    ]
    assert rows(toy, "select sense_key, frame from verb_frames") == [("toy-s9", "Something ----s")]
    assert toy.base_forms("beasties") == ["beast"]


@pytest.mark.parametrize(
    ("spelling", "id"),
    [
        ("i7", "00000002-n"),
        ("toy-00000002-n", "00000002-n"),
        ("toy-scan", "scan"),
        ("toy-s9", "00000003-v"),
        ("furry.s.01", "furred"),
        ("cafe moggies", "00000002-n"),
    ],
)
def test_a_wordnets_own_ids_resolve(toy, spelling, id):
    assert toy.synset(spelling).synset_id == id


def test_the_default_systems_work_on_it(toy, tmp_path):
    with Store(shutil.copy(toy.path, tmp_path)) as store:
        placed = store.place("kitten", "a young cat", pos="n")
        assert placed[0].synset_id == "00000002-n"
        assert store.discriminate("cat", "purr", "pet").discriminative


def test_what_is_left_out_is_counted(tmp_path, caplog):
    odd = XML.replace("<Count>3", '<Remark/><Count dc:source="a corpus">3')
    read_wordnet(saved(tmp_path / "toy.xml", odd))
    assert caplog.messages[0].endswith(
        ": 1 <LexicalEntry>, 1 <Remark>, 1 <Sense>, 1 <Synset>, 1 dc:source of <Count>."
    )


def test_a_file_with_no_links_is_said_to_have_none_and_what_it_requires(tmp_path, caplog):
    bare = XML.replace('<SynsetRelation relType="hypernym" target="toy-00000001-n"/>', "")
    bare = bare.replace('"CC0">', '"CC0"><Requires id="omw-en" version="1.4"/>')
    read_wordnet(saved(tmp_path / "toy.xml", bare))
    assert "has no hypernym links" in caplog.text
    assert "requires omw-en 1.4" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(XML.encode()),
        lzma.compress(XML.encode()),
        XML.replace("\n", "\r\n").encode("utf-8-sig"),
        XML.replace("UTF-8", "UTF-16").encode("utf-16"),
        XML.replace("UTF-8", "windows-1252").encode("cp1252"),
    ],
    ids=["gzip", "xz", "windows", "utf-16", "cp1252"],
)
def test_other_ways_to_save_it_give_the_same_tables(tmp_path, content):
    assert (
        read_wordnet(saved(tmp_path / "toy.xml", content)).tables
        == read_wordnet(saved(tmp_path / "toy.xml", XML)).tables
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('target="toy-00000001-n"', 'target="gone"', 'line 24: a relation to "gone"'),
        ('synset="toy-scan"', 'synset="gone"', 'line 6: a sense of the synset "gone"'),
        ('<Synset id="toy-scan"', '<Synset id="toy-00000001-n"', "line 26: a second element"),
        ("<Count>3", "<Count>many", "line 8: a <Count> that is not"),
        ('<Lemma writtenForm="purr" partOfSpeech="v"/>', "", "line 14: .* exactly one <Lemma>"),
        ('partOfSpeech="v"', 'partOfSpeech="verb"', 'line 14: "verb" is not a part of speech'),
        ("&amp;", "&", "line 23: broken XML"),
        ("<?xml", "term,gloss", "not a wordnet that lexstore reads"),
        ("&amp;", "&nbsp;", "line 23: .* entities"),
        ('SYSTEM "WN-LMF-1.3.dtd"', '[<!ENTITY a "aaaa">]', "line 2: .* entities"),
        ("a creature", "word " * 5000, "line 20: a text past the limit"),
        ("<LexicalResource ", "<html ", "line 3: .* not WN-LMF"),
        ("UTF-8", "no-such", "line 1: the encoding"),
        ("</Lexicon>", '</Lexicon><Lexicon id="two"/>', r"several wordnets \(toy, two\)"),
        ("</Lexicon>", '</Lexicon><LexiconExtension id="x"/>', "extends another wordnet"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(LexstoreError, match=f"toy.xml.*{message}"):
        read_wordnet(saved(tmp_path / "toy.xml", XML.replace(old, new)))


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
def test_what_a_file_expands_to_is_limited(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", 2 * 1024**2)
    padded = XML.replace("</Lexicon>", " " * 3 * 1024**2 + "</Lexicon>")
    with pytest.raises(LexstoreError, match="more than 2 MiB once unpacked"):
        read_wordnet(saved(tmp_path / "toy.xml", pack(padded.encode())))


def test_the_number_of_elements_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_XML_ELEMENTS", 10)
    with pytest.raises(LexstoreError, match="more than 10 XML elements"):
        read_wordnet(saved(tmp_path / "toy.xml", XML))


@st.composite
def damaged_files(draw):
    """Bytes cut off or overwritten, or whole lines and quoted values lost, moved or repeated."""
    separator = draw(st.sampled_from([b"\n", b'"', None]))
    if separator is None:
        data = draw(st.sampled_from([bytes, gzip.compress, lzma.compress]))(XML.encode())
        start = draw(st.integers(10, len(data) - 1))
        return (
            data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.integers(1, 3000)) :]
        )
    parts = XML.encode().split(separator)
    places = st.sampled_from(range(1, len(parts), 2 if separator == b'"' else 1))
    parts[draw(places)] = draw(st.just(b"") | places.map(parts.__getitem__))
    return separator.join(parts)


@pytest.mark.slow
@settings(max_examples=30)
@given(content=damaged_files())
def test_a_damaged_file_is_refused_or_gives_a_sound_wordnet(tmp_path_factory, toy, content):
    folder = tmp_path_factory.mktemp("damaged")
    path = saved(folder / "toy.xml", content)
    with Store(shutil.copy(toy.path, folder)) as store:
        try:
            store.ingest_wordnet(path)
        except LexstoreError as error:
            assert str(path) in str(error)
            assert store.path.read_bytes() == toy.path.read_bytes()
        else:
            ends = "select synset_id from senses union select target_id from synset_links"
            assert rows(store, f"{ends} except select id from synsets") == []


def test_the_command_reports_a_cut_file(run, mini, tmp_path):
    path = saved(tmp_path / "toy.xml", gzip.compress(XML.encode())[:-40])
    assert f"{path} cannot be read" in run(mini, "ingest", "wordnet", path, status=1).stderr


def test_a_new_wordnet_leaves_nothing_of_the_old(mini, tmp_path):
    mini.sql(
        "insert into corpus_counts values ('00000001-n', 5, 'ic.dat'); "
        "insert into synset_vectors select '00000001-n', 'n', 'entity', list(1) from range(384)",
        write=True,
    )
    mini.overlap("a small feline")
    mini.ingest_wordnet(saved(tmp_path / "toy.xml", XML))
    for table in ("corpus_counts", "synset_vectors", "gloss_postings"):
        assert rows(mini, f"select count(*) from {table}") == [(0,)]
    assert mini.lookup("lion") == []
    assert mini.similarity("cat", "beast", "path").score == 1 / 2


def test_a_wordnet_that_results_refer_to_is_kept(mini, tmp_path):
    mini.place_batch([("tiger", "n", "a large feline")], system="first-word")
    with pytest.raises(LexstoreError, match="saved runs"):
        mini.ingest_wordnet(saved(tmp_path / "toy.xml", XML))
    assert mini.lookup("lion")


def test_a_corpus_of_nltk_is_found_by_name(tmp_path, mini_folder, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora" / "wordnet31.zip", "w") as archive:
        for file in mini_folder.iterdir():
            archive.write(file, f"wordnet31/{file.name}")
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    with Store(tmp_path / "new.duckdb") as store:
        with pytest.raises(LexstoreError, match="wordnet99 does not exist"):
            store.ingest_wordnet("wordnet99")
        store.ingest_wordnet("wordnet31")
        assert store.lookup("sundae")


def test_open_english_wordnet(data, tmp_path):
    """The counts are those of the elements in the file."""
    with Store(tmp_path / "oewn.duckdb") as store:
        store.ingest_wordnet(data / "wordnet" / "oewn.xml.gz")
        counts = {"synsets": 107_525, "senses": 185_152, "examples": 50_024, "relations": 234_834}
        assert {
            name: rows(store, f"select count(*) from {name}")[0][0] for name in counts
        } == counts
        assert store.synset("oewn-00001740-n").ili == "i35545"
        assert store.synset("i46360").name == store.synset("dog%1:05:00::").name == "dog.n.01"
        assert store.base_forms("abaci") == ["abacus"]
