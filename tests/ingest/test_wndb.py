import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from helpers import id_of, rows
from hypothesis import given, settings
from hypothesis import strategies as st
from miniature import synset_id, write_wndb

from lexstore import LexstoreError, Store
from lexstore.ingest.wordnets.contents import TABLES
from lexstore.ingest.wordnets.load import read_wordnet
from lexstore.ingest.wordnets.wndb_codes import RELATIONS


def grouped(store, query):
    groups = defaultdict(list)
    for key, *values in rows(store, query):
        groups[key].append(values[0] if len(values) == 1 else tuple(values))
    return groups


@pytest.fixture(scope="module")
def oracle(nltk_wordnet):
    return {id_of(synset): synset for synset in nltk_wordnet.all_synsets()}


@pytest.mark.parametrize(
    ("table", "count"), [("synsets", 117_659), ("senses", 206_978), ("hypernym_closure", 778_320)]
)
def test_wordnet_is_whole(wordnet, table, count):
    assert rows(wordnet, f"select count(*) from {table}") == [(count,)]


def nltk_splits_wrongly(gloss):
    """NLTK takes out whatever stands between two quote marks, and leaves the rest behind."""
    return '"' in gloss and not re.fullmatch(r'[^"]*[^":,](; *"[^";][^"]*" *)+[; ]*', gloss)


def test_synsets_agree_with_nltk(wordnet, oracle):
    found = rows(wordnet, "select id, name, pos, category from synsets")
    assert set(found) == {(id, s.name(), s.pos(), s.lexname()) for id, s in oracle.items()}


def test_definitions_and_examples_agree_with_nltk_where_it_is_right(wordnet, oracle):
    examples = grouped(wordnet, "select synset_id, example from examples order by position")
    differing = [
        gloss
        for id, gloss, definition in rows(wordnet, "select id, gloss, definition from synsets")
        if (definition, examples[id]) != (oracle[id].definition(), oracle[id].examples())
    ]
    assert [gloss for gloss in differing if not nltk_splits_wrongly(gloss)] == []


def test_senses_agree_with_nltk(wordnet, oracle):
    found = grouped(wordnet, "select synset_id, lemma, sense_key from senses order by position")
    assert found == {
        id: [(lemma.name().replace("_", " "), lemma.key()) for lemma in synset.lemmas()]
        for id, synset in oracle.items()
    }


def test_sense_numbers_and_counts_agree_with_princetons_sense_index(wordnet, nltk_wordnet):
    with nltk_wordnet.open("index.sense") as index:
        expected = {(key, int(n), int(count)) for key, _, n, count in map(str.split, index)}
    found = set(rows(wordnet, "select sense_key, sense_number, tag_count from senses"))
    # The index has one entry where a synset has two spellings, such as Earth and earth.
    twins = "select sense_key from senses qualify count(*) over (partition by form, synset_id) > 1"
    assert expected <= found
    assert {(key,) for key, _, _ in found - expected} <= set(rows(wordnet, twins))


def test_relations_agree_with_nltk(wordnet, oracle):
    assert set(rows(wordnet, "select source_id, relation, target_id from relations")) == {
        (id, RELATIONS[symbol], id_of(target))
        for id, synset in oracle.items()
        for symbol in list(synset._pointers)
        for target in synset._related(symbol)
    }


def test_sense_relations_agree_with_nltk(wordnet, oracle):
    assert set(rows(wordnet, "select source_key, relation, target_key from sense_relations")) == {
        (lemma.key(), RELATIONS[symbol], target.key())
        for synset in oracle.values()
        for name, symbol in list(synset._lemma_pointers)
        for lemma in synset.lemmas()
        if lemma.name() == name
        for target in lemma._related(symbol)
    }


def test_verb_frames_agree_with_nltk(wordnet, oracle):
    assert dict(rows(wordnet, "select sense_key, count(*) from verb_frames group by all")) == {
        lemma.key(): len(set(lemma.frame_ids()))
        for synset in oracle.values()
        for lemma in synset.lemmas()
        if lemma.frame_ids()
    }


def test_closure_agrees_with_nltk(wordnet, oracle):
    assert set(rows(wordnet, "from hypernym_closure")) == {
        (id, id_of(ancestor), distance)
        for id, synset in oracle.items()
        for ancestor, distance in synset._shortest_hypernym_paths(False).items()
        if distance
    }


def test_princetons_offsets_and_adjective_positions_are_recorded(wordnet):
    assert rows(wordnet, "select lexicon_id, has_wn30_offsets from wordnet") == [(None, True)]
    query = "select lemma, value from wordnet_details where attribute = 'adjposition'"
    positions = rows(wordnet, query)
    assert len(positions) == 1055
    assert ("galore", "ip") in positions


def test_open_english_wordnets_release_loads_under_its_own_name(tmp_path):
    files = {
        "data.noun": "  1 Open English Wordnet 2021 Copyright 2021 by its team.\n"
        "  2 WordNet 3.1 Copyright 2011 by Princeton University.\n"
        "00000100 17 n 02 Earth 0 earth 0 000 | the planet\n"
        '00000200 27 n 01 earth 0 000 | loose soil; "earth to earth"- A. Cleric\n',
        "index.noun": "earth n 3 0 3 0 00000100 00000100 00000200\n",
        "data.verb": "00000100 39 v 01 mug 0 000 01 + 36 00 | pull faces\n",
        "index.verb": "mug v 1 0 1 0 00000100\n",
        "data.adj": "00000100 00 a 01 afloat(p) 0 000 | not sinking\n",
        "index.adj": "afloat a 1 0 1 0 00000100\n",
        "data.adv": "",
        "index.adv": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with Store(tmp_path / "oewn.duckdb") as store:
        store.ingest_wordnet(tmp_path)
        identity = rows(store, "select name, version, has_wn30_offsets from wordnet")
        assert identity == [("Open English Wordnet", "2021", False)]
        assert store.synset("earth.n.02").definition == "loose soil"
        assert rows(store, "select count(*) from senses where form = 'earth'") == [(3,)]
        assert rows(store, "select frame from verb_frames") == [("Somebody ----s at something",)]
        exported = store.export(tmp_path / "out", only=["lmf"])[0].read_text()
    assert 'adjposition="p"' in exported
    assert '<Example dc:source="A. Cleric">earth to earth</Example>' in exported


def test_exceptions_and_gloss_tokens(mini):
    assert ("v", "saw", "see") in rows(mini, "from inflections")
    query = f"select token from gloss_tokens where synset_id = '{synset_id('cat.n')}'"
    tokens = [token for (token,) in rows(mini, query + " order by position")]
    assert " ".join(tokens) == "a small feline with soft fur the cat purred"


def test_a_hypernym_cycle_ends_with_each_ancestor_once(tmp_path):
    ring = [
        ("a.n", "noun.Tops", "a", "first", "@ b.n"),
        ("b.n", "noun.Tops", "b", "second", "@ c.n"),
        ("c.n", "noun.Tops", "c", "third", "@ a.n"),
        ("d.n", "noun.Tops", "d", "below the ring", "@ a.n"),
    ]
    store = Store(tmp_path / "ring.duckdb")
    store.ingest_wordnet(write_wndb(tmp_path / "ring", ring))
    found = grouped(store, "select synset_id[8], ancestor_id[8], distance from hypernym_closure")
    assert found["1"] == [("2", 1), ("3", 2)]
    assert found["4"] == [("1", 1), ("2", 2), ("3", 3)]


@pytest.mark.parametrize("format", ["zip", "gztar"])
def test_an_archive_with_windows_line_ends_reads_like_the_folder(tmp_path, mini_folder, format):
    copy = shutil.copytree(mini_folder, tmp_path / "WordNet" / "dict")
    for path in copy.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"  \r\n"))
    packed = shutil.make_archive(tmp_path / "packed", format, tmp_path, "WordNet")
    assert read_wordnet(Path(packed)).tables == read_wordnet(mini_folder).tables


@pytest.mark.parametrize(
    ("pattern", "old", "new"), [("*", b"\n", b"\r"), ("*.exc", b" ", b"\t"), ("*.exc", b" ", b"  ")]
)
def test_other_line_ends_and_gaps_give_the_same_tables(tmp_path, mini_folder, pattern, old, new):
    for path in shutil.copytree(mini_folder, tmp_path / "dict").glob(pattern):
        path.write_bytes(path.read_bytes().replace(old, new))
    assert read_wordnet(tmp_path).tables == read_wordnet(mini_folder).tables


def test_several_wordnets_are_named_but_a_copy_inside_one_is_ignored(tmp_path, mini_folder):
    for name in ("one", "one/backup", "two"):
        shutil.copytree(mini_folder, tmp_path / name)
    assert read_wordnet(tmp_path / "one").tables == read_wordnet(mini_folder).tables
    with pytest.raises(LexstoreError, match=r"several wordnets.*one, \S+two$"):
        read_wordnet(tmp_path)


def test_ingesting_again_changes_no_row(mini, mini_folder):
    before = [rows(mini, f"from {table}") for table in ("wordnet", *TABLES)]
    mini.ingest_wordnet(mini_folder)
    assert [rows(mini, f"from {table}") for table in ("wordnet", *TABLES)] == before


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("data.noun", "| a tame", "a tame", r"data.noun, line 5: not a whole synset"),
        ("data.noun", "@i 00000022", "@i 00000099", r"line 24: a pointer to a synset that is not"),
        ("data.noun", "@i 00000022", "? 00000022", r"line 24: a pointer of an unknown kind"),
        ("data.noun", "| a tame", "| a\0 tame", r"data.noun, line 5: there is a NUL"),
        ("index.verb", "sing v", "sang v", r'data.verb, line 6: .* does not list "sing"'),
    ],
)
def test_a_damaged_line_is_named(tmp_path, mini, mini_folder, file, old, new, message):
    damaged = shutil.copytree(mini_folder, tmp_path / "damaged") / file
    damaged.write_text(damaged.read_text().replace(old, new))
    before = mini.path.read_bytes()
    with pytest.raises(LexstoreError, match=message):
        mini.ingest_wordnet(damaged.parent)
    assert mini.path.read_bytes() == before


def test_a_folder_without_a_wordnet_makes_no_store(tmp_path, run):
    store = Store(tmp_path / "new.duckdb")
    assert "has no data.noun" in run(store, "ingest", "wordnet", tmp_path, status=1).stderr
    assert not store.path.exists()


@settings(max_examples=40)
@given(
    file=st.sampled_from(["data.noun", "data.verb", "data.adj", "index.noun", "cntlist.rev"]),
    place=st.floats(0, 1),
    cut=st.integers(0, 200),
    junk=st.binary(max_size=4) | st.sampled_from([b" ", b"\n", b"-1", b"99999999999", b"ff"]),
)
@pytest.mark.slow
def test_damage_is_refused_or_leaves_a_sound_wordnet(
    tmp_path_factory, mini_folder, file, place, cut, junk
):
    damaged = shutil.copytree(mini_folder, tmp_path_factory.mktemp("damaged") / "dict") / file
    content = damaged.read_bytes()
    start = int(place * len(content))
    damaged.write_bytes(content[:start] + junk + content[start + cut :])
    try:
        tables = read_wordnet(damaged.parent).tables
    except LexstoreError as error:
        assert ", line " in str(error)
    else:
        del tables["wordnet_details"]
        tables["synsets"] = tables["synsets"].drop_columns("ili")
        assert not any(column.null_count for table in tables.values() for column in table.columns)
        ids = set(tables["synsets"]["id"].to_pylist())
        assert ids >= set(tables["relations"]["target_id"].to_pylist())
