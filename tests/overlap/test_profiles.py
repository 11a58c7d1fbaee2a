import duckdb
import pytest
from miniature import synset_id

from lexstore import LexstoreError

FELINE = "02120997-n"
# Sections 2.1 to 2.4 of Pedersen (2016).
DULUTH1 = "various lithe bodied roundheaded fissiped mammals retractile claws terrestrial"
DULUTH2 = "lithe bodied roundheaded fissiped mammals retractile claws"
DULUTH3 = (
    "any ofv ari ous lit heb odi edr oun dhe ade dfi ssi ped mam mal sma nyw ith ret rac til ecl "
    "aws ate rre str ial ora qua tic fle she ati ngm amm alt err est ria lca rni vor esh ave fou "
    "ror fiv ecl awe ddi git son eac hli mbf eli nem amm alu sua lly hav ing thi cks oft fur and "
    "noa bil ity tor oar dom est icc ats wil dca tsa nyo fse ver all arg eca tst ypi cal lya ble "
    "tor oar and liv ing int hew ild"
)
# The paper also keeps "several", which its own stoplist removes.
DULUTH4 = (
    f"{DULUTH2} terrestrial aquatic flesh eating mammal terrestrial carnivores four five clawed "
    "digits limb feline mammal having thick soft fur ability roar domestic cats wildcats "
    "large cats typically able roar living wild"
)


def gloss(store, profile, id):
    query = f"select tokens from extended_glosses('{profile}') where synset_id = '{id}'"
    return " ".join(store.sql(query)["tokens"][0].as_py())


@pytest.mark.parametrize(
    ("profile", "tokens"),
    [("duluth1", DULUTH1), ("duluth2", DULUTH2), ("duluth3", DULUTH3), ("duluth4", DULUTH4)],
    ids=range(1, 5),
)
def test_the_papers_feline_examples(wordnet, profile, tokens):
    assert gloss(wordnet, profile, FELINE) == tokens


@pytest.mark.parametrize(("base", "tokens"), [("duluth2", DULUTH2), ("duluth4", DULUTH4)], ids="24")
def test_the_papers_feline_examples_with_its_own_stoplist(wordnet, data, base, tokens):
    wordnet.profile("nsp", base, stoplist=data / "overlap" / "stoplist-nsp.regex")
    assert gloss(wordnet, "nsp", FELINE) == tokens
    wordnet.remove_profile("nsp")


def test_glosses_are_extended_in_the_profiles_order_and_cut_to_size(mini):
    mini.profile("mine", relations=["mero_part", "hypernym"], gloss_size=8)
    own, mane, feline = "large tawny feline mane", "long hair neck", "carnivore"
    assert gloss(mini, "mine", synset_id("lion.n")) == f"{own} {mane} {feline}"


@pytest.mark.parametrize(
    ("compounds", "phrases"),
    [("none", ["ice cream topped"]), ("wordnet", ["topped"]), ("both", ["ice_cream topped"])],
)
def test_compounds_on_neither_one_or_both_sides(mini, compounds, phrases):
    mini.profile("mine", "duluth2", compounds=compounds)
    (found,) = mini.overlap("ice cream topped with nuts", "mine")
    assert (found.name, found.phrases) == ("sundae.n.01", phrases)


def test_an_expanded_definition_gains_the_glosses_of_its_words(mini):
    mini.profile("mine", "duluth2", expand_definition=True)
    assert not mini.overlap("sundaes", "duluth2")
    assert [(o.name, o.phrases) for o in mini.overlap("sundaes", "mine")] == [
        ("sundae.n.01", ["topped fruit"])
    ]


@pytest.mark.parametrize(
    "content",
    [
        b"# mine\r\nLarge\r\n\r\nwith, a\r\n",
        "large\nwith\na".encode("utf-16"),
        rb"@stop.mode=OR" b"\n" rb"/\b[lL]arge\b/" b"\n" rb"/^wi.h$/" b"\n" rb"/\b[a-zA-Z]\b/",
    ],
)
def test_a_stoplist_is_words_or_nsp_patterns(mini, tmp_path, content):
    (tmp_path / "stop").write_bytes(content)
    mini.profile("mine", "duluth2", stoplist=tmp_path / "stop", min_word_length=1)
    assert gloss(mini, "mine", synset_id("lion.n")) == "tawny feline mane"


def test_a_broken_pattern_is_named(mini, tmp_path):
    (tmp_path / "stop").write_text("/the/\n/[a/\n")
    with pytest.raises(LexstoreError, match="stop, line 2"):
        mini.profile("mine", stoplist=tmp_path / "stop")


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("duluth1", {}, "another name"),
        ("random", {}, "another name"),
        ("mine", {"relations": ["hypernyms"]}, "Choose from: hypernym"),
        ("mine", {"gloss_size": -1}, "between 1 and"),
        ("mine", {"unit": "letter"}, "word, trigram"),
    ],
)
def test_wrong_settings_are_refused(mini, name, settings, message):
    with pytest.raises(LexstoreError, match=message):
        mini.profile(name, **settings)


@pytest.mark.parametrize("profile", ["duluth1", "duluth2", "duluth3", "duluth4"])
def test_a_plain_client_gets_the_same_rows_before_and_after_indexing(mini, profile):
    text = "a swift feline with spotted fur and sharp claws"

    def from_plain_client():
        with duckdb.connect(mini.path, read_only=True) as client:
            return client.execute("from gloss_overlaps(?, ?)", [text, profile]).fetchall()

    before = from_plain_client()
    ours = [(o.synset_id, o.score, o.phrases) for o in mini.overlap(text, profile, top=100)]
    assert ours
    assert before == ours == from_plain_client()


def test_a_mistyped_profile_is_an_error_in_sql_too(mini):
    with pytest.raises(LexstoreError, match="no profile called duluth5"):
        mini.sql("from gloss_overlaps('cat', 'duluth5')")


def test_dictionary_overlaps_keep_to_each_senses_part_of_speech(mini):
    senses = [{"id": pos, "term": "x", "pos": pos, "definition": "top speed"} for pos in "nvr"]
    mini.ingest_dictionary(senses, name="mine")
    found = mini.sql("from dictionary_overlaps('mine', 'duluth2') order by sense_id")
    assert [tuple(row.values())[:3] for row in found.to_pylist()] == [
        ("r", synset_id("fast.r"), 1),
        ("v", synset_id("sprint.v"), 4),
    ]


def test_gloss_ngrams(mini):
    found = mini.sql(
        f"select ngram from gloss_ngrams(2) where synset_id = '{synset_id('drink.n')}'"
    )
    assert found["ngram"].to_pylist() == ["a liquid", "liquid food"]


def test_an_ngram_stays_within_one_text(wordnet):
    """dog.n.01 ends: occurs in many breeds; "the dog barked all night"."""
    found = wordnet.sql(
        "select ngram from gloss_ngrams(3) where synset_id = '02084071-n' order by position"
    )
    assert found["ngram"].to_pylist()[-4:] == [
        "in many breeds",
        "the dog barked",
        "dog barked all",
        "barked all night",
    ]


def test_the_commands(mini, run):
    run(mini, "profile", "mine", "--relations", "none", "--stoplist", "none")
    assert "mine" in run(mini, "profiles").stdout
    found = run(mini, "overlap", "with a mane", "--profile", "mine", "--top", 1, "--format", "csv")
    assert found.stdout.splitlines()[1].startswith("00000007-n,lion.n.01,4,with mane")
    run(mini, "remove", "profile", "mine")
    assert "no profile" in run(mini, "overlap", "x", "--profile", "mine", status=1).stderr


def test_a_users_table_may_have_any_columns_and_a_satellites_pos(mini):
    query = """
        with additions as (select 1 as text_id, ? as pos, 'highest' as text, 0 as glosses)
        select name from text_overlaps('additions', 'duluth2', 1, false)
        join synsets on id = synset_id
    """
    assert mini.sql(query, ["s"])["name"].to_pylist() == ["superb.s.01"]
    with pytest.raises(LexstoreError, match="pos must be"):
        mini.sql(query, ["adjective"])


def test_phrases_are_sought_in_every_repeat_of_a_word(mini):
    text = "buzz " * 300
    mini.accept([{"term": "drone", "definition": text, "parent": "tool"}])
    assert mini.overlap(text, "duluth2")[0].score == 300**2
    assert mini.overlap("spotted x " * 150 + "spotted fur", "duluth2")[0].score == 2**2
