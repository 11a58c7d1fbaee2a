"""Ingesting translations, and asking in other languages."""

import io
import shutil
import tarfile
import unicodedata
import warnings
import zipfile

import pytest
from helpers import id_of, rows, saved
from miniature import synset_id
from translated import DOG, SPANISH, add_spanish, give_ilis, lmf

from lexstore import LexstoreError, Store, limits
from lexstore.ingest.files import find_corpus

LEXICONS = "select lang, lexicon, license, synsets, unmapped_synsets from translation_lexicons"


@pytest.fixture(scope="module")
def translated_path(mini_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    with Store(shutil.copy(mini_path, folder)) as store:
        add_spanish(store)
        store.ingest_translations(saved(folder / "it.xml", lmf()))
    return store.path


@pytest.fixture
def store(translated_path, tmp_path):
    with Store(shutil.copy(translated_path, tmp_path / "translated.duckdb")) as copy:
        yield copy


def names(found):
    return [each.name for each in found]


def test_each_lexicon_keeps_its_licence_and_counts_what_is_not_mapped(store):
    assert rows(store, f"{LEXICONS} order by lang") == [
        ("es", "Mini", "CC BY 3.0", 4, 1),
        ("it", "Giocattolo", "MIT", 1, 1),
    ]
    assert store.info()["translations"] == ["es (Mini)", "it (Giocattolo)"]


SPELLINGS = {
    "Perro  Doméstico": ["dog.n.01"],
    "año": ["cat.n.01"],
    unicodedata.normalize("NFD", "AÑO"): ["cat.n.01"],
    "ano": ["see.v.01"],
    "ΛΈΞΗΣ": ["cat.n.01"],
    "İz": ["cat.n.01"],
    "magnífico": ["superb.s.01"],
    "magnifico": [],
    "perros": [],
    "dog": [],
    "GAP!": [],
    "cat.n.01": ["cat.n.01"],
}


def test_accents_count_and_english_rules_do_not_apply(store):
    # The later rounds are answered from memory.
    for _ in range(3):
        assert {word: names(store.lookup(word, lang="es")) for word in SPELLINGS} == SPELLINGS
    found = store.lookup_batch([*SPELLINGS], lang="es").to_pylist()
    assert [[row["name"]] if row["name"] else [] for row in found] == [*SPELLINGS.values()]
    assert store.lookup("perro") == []


@pytest.mark.parametrize("code", ["es", "spa", "ES", "es-MX", "es_ES"])
def test_a_language_has_several_codes(store, code):
    assert names(store.lookup("perro", lang=code)) == ["dog.n.01"]


@pytest.mark.parametrize("code", ["fr", "Spanish", "spa_wikt"])
def test_an_unknown_language_is_an_error(store, code):
    with pytest.raises(LexstoreError, match="Choose from: en, es, it"):
        store.lookup("perro", lang=code)


def test_a_listed_form_finds_its_lemma(store):
    assert [(s.lemma, s.match) for s in store.lookup("cani", lang="it")] == [("cane", "inflected")]


def test_a_synset_in_another_language(store):
    dog = store.synset("dog.n.01", lang="es")
    assert dog.lemmas == ("perro", "perro doméstico")
    assert (dog.definition, dog.examples) == ("un carnívoro que ladra", ("el perro ladra",))
    assert store.synset("dog.n.01", lang="it").examples == ("il cane abbaia",)


@pytest.mark.parametrize(
    ("word", "source", "target", "expected"),
    [
        ("cane", "ita", "es", ["perro", "perro doméstico"]),
        ("dogs", "eng", "it", ["cane"]),
        ("perro", "es", None, ["dog", "domestic dog"]),
        ("gato", "es", "it", []),
    ],
)
def test_translate(store, word, source, target, expected):
    assert [found.translation for found in store.translate(word, source, target)] == expected
    query = "select translation from translate_word(?, ?, ?)"
    assert [found for (found,) in rows(store, query, word, source, target)] == expected


def test_similarity_between_languages(store):
    # dog, carnivore, feline, cat: three links.
    assert store.similarity("cane", "gato", "path", lang=("it", "es")).score == 1 / 4
    pairs = [
        {"word1": "cane", "lang1": "it", "word2": "cats", "lang2": "en"},
        {"word1": "perro", "lang1": None, "word2": "cane", "lang2": "ita"},
        {"word1": "perro", "lang1": None, "word2": "ano", "lang2": None},
    ]
    assert store.similarity_batch(pairs, "path", lang="es")["score"].to_pylist() == [1 / 4, 1, None]


def test_the_commands(store, run, tmp_path):
    assert "un carnívoro que ladra" in run(store, "lookup", "perro", "--lang", "es").stdout
    assert "perro" in run(store, "translate", "cane", "--from", "it", "--to", "es").stdout
    assert "with its accents" in run(store, "translate", "x", "--from", "es", status=1).stderr
    assert "0.25" in run(store, "similarity", "cane", "cat", "--lang", "it,en", "-m", "path").stdout
    words = saved(tmp_path / "words.csv", "word,lang\nperro,spa\ncats,\n")
    assert run(store, "lookup", "--file", words, "--format", "csv").stdout.count(".n.01") == 2
    saved(words, "word,lang\nperro,spa\nchien,fr\n")
    assert "line 3: There is no language 'fr'" in run(store, "lookup", "-f", words, status=1).stderr
    run(store, "remove", "translations", "spa")
    assert rows(store, "select distinct lang from translation_items") == [("it",)]


def test_export_has_the_translations(store, tmp_path):
    store.export(tmp_path / "out", format="csv")
    assert "perro doméstico" in (tmp_path / "out/translated_senses.csv").read_text("utf-8")
    assert "CC BY 3.0" in (tmp_path / "out/translation_lexicons.csv").read_text("utf-8")


def test_ingesting_again_replaces_the_lexicon_even_in_memory(store, tmp_path):
    assert all(store.lookup("gato", lang="es") for _ in range(30))
    store.ingest_translations(saved(tmp_path / "new.tab", SPANISH.replace("gato", "minino")))
    assert [len(store.lookup(word, lang="es")) for word in ("gato", "minino")] == [0, 1]


def test_a_tab_file_as_a_spreadsheet_saves_it(store, tmp_path):
    text = f'{DOG}\tfra:lemma\tchien\t\r\n\t\t\t\r\n{DOG}\tfra:def\t0\t"dit ""ouah"", mord"\r\n'
    store.ingest_translations(saved(tmp_path / "mine.txt", text.encode("utf-16")))
    dog = store.synset("dog.n.01", lang="fr")
    assert (dog.lemmas, dog.definition) == (("chien",), 'dit "ouah", mord')


def test_a_header_with_spaces_for_tabs_keeps_its_licence(store, tmp_path):
    text = f"#\xa0Mine    fra    https://example.org/    CC0\n{DOG}\tlemma\tchien\n"
    store.ingest_translations(saved(tmp_path / "mine.tab", text))
    assert ("fr", "Mine", "CC0", 1, 0) in rows(store, LEXICONS)


def test_a_zip_of_tab_files_is_read_as_nltk_reads_it(mini, tmp_path):
    give_ilis(mini)
    with zipfile.ZipFile(tmp_path / "omw.zip", "w") as archive:
        archive.writestr("omw/mcr/wn-data-spa.tab", SPANISH)
        archive.writestr("omw/mcr/LICENSE", "Be kind.")
        archive.writestr("omw/two/wn-data-spa.tab", f"# Two\tspa\n{DOG}\tlemma\tcan\n")
    mini.ingest_translations(tmp_path / "omw.zip")
    assert [len(mini.lookup("can", lang=code)) for code in ("spa", "spa_two")] == [0, 1]
    licences = rows(mini, "select lang, license_text from translation_lexicons order by lang")
    assert licences == [("es", "Be kind."), ("es-x-two", None)]


def test_counts_and_pronunciations_are_counted_and_a_log_is_skipped(store, tmp_path, caplog):
    (folder := tmp_path / "omw").mkdir()
    labels = ["lemma\tHund", "count\tHund\t7", "pron\tHund\thʊnt\tDE\thund.ogg"]
    text = "# Mini\tdeu\n" + "".join(f"{DOG}\tdeu:{label}\n" for label in labels)
    saved(folder / "wn-data-deu.tab", text)
    saved(folder / "deu-changes.tab", f"2024-05-01\t{DOG}\tdeu:lemma\tHundt\tHund\n")
    saved(folder / "wn-wikt-iso639_3.tab", "# Wiktionary\tiso639_3\nwncode\tiso639_3:lemma\tlemma")
    store.ingest_translations(folder)
    assert store.synset("dog.n.01", lang="de").lemmas == ("Hund",)
    assert "Mini (de): left out 1 count rows, 1 pron rows." in caplog.text
    assert "'iso639_3' is not a language code" in caplog.text


def test_an_entry_with_no_sense_is_counted(store, tmp_path, caplog):
    unused = '<LexicalEntry id="e2"><Lemma writtenForm="di"/></LexicalEntry><Synset '
    store.ingest_translations(saved(tmp_path / "it.xml", lmf().replace("<Synset ", unused, 1)))
    assert "no counterpart here, 1 entries with no sense." in caplog.text


def test_two_codes_of_one_language_both_stay(store, tmp_path):
    for code, word in [("kmr", "kûçik"), ("kur", "se"), ("kur", "seg"), ("kmr", "kûçik")]:
        text = f"# Wiktionary\t{code}\n{DOG}\tlemma\t{word}\n"
        store.ingest_translations(saved(tmp_path / f"{code}.tab", text))
    query = "select lexicon, lemma from translated_senses where lang = 'ku' order by all"
    assert rows(store, query) == [("Wiktionary", "kûçik"), ("Wiktionary [kur]", "seg")]


def test_files_of_one_source_never_replace_each_other(store, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for word in ("cabot", "chien"):
        saved(folder / f"{word}.tab", f"# Mine\tfra\n{DOG}\tlemma\t{word}\n")
    for _ in range(2):
        store.ingest_translations(folder)
        assert store.synset("dog.n.01", lang="fr").lemmas == ("cabot", "chien")


def test_an_archive_may_hold_more_than_one_file_may(store, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", 50)
    with zipfile.ZipFile(tmp_path / "omw.zip", "w") as archive:
        for code in ("fra", "deu", "nld"):
            archive.writestr(f"{code}.tab", f"# Mine\t{code}\n{DOG}\tlemma\tfido\n")
    store.ingest_translations(tmp_path / "omw.zip")
    assert names(store.lookup("fido", lang="nl")) == ["dog.n.01"]
    monkeypatch.setattr(limits, "MAX_COLLECTION_BYTES", 50)
    with pytest.raises(LexstoreError, match="once unpacked"):
        store.ingest_translations(tmp_path / "omw.zip")


def test_a_packaged_english_wordnet_brings_its_ids(store, tmp_path):
    with pytest.raises(LexstoreError, match="ingest_translations"):
        store.synset("oewn-00000006-n")
    content = lmf("oewn", "en", "Open").encode()
    with tarfile.open(tmp_path / "oewn.tar.xz", "w:xz") as archive:
        member = tarfile.TarInfo("oewn/oewn.xml")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    store.ingest_translations(tmp_path / "oewn.tar.xz")
    assert synset_id("cat.n") == "00000006-n"
    assert store.synset("oewn-00000006-n").name == "dog.n.01"
    assert store.lookup("cane", lang="en") == []
    with pytest.raises(LexstoreError, match="no counterpart"):
        store.synset("oewn-00000009-n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{SPANISH}perro\n", "line 15: expected an id"),
        (f"{SPANISH}{DOG}\tlemma\tperro\tcan\n", "line 15: expected an id"),
        (f"{DOG}\tlemma\tperro\n", "does not say which language"),
        (f"# Mine\tSpanish\n{DOG}\tlemma\tperro\n", "nothing that maps"),
        ("# Mine\tspa\n00000009-n\tlemma\tperro\n", "not offsets of WordNet 3.0"),
        (f"# Mine\tspa\n{DOG}\tlemma\t{'a' * 1001}\n", "line 2: a word or text past the limit"),
        (lmf().replace("i46360", ""), "nothing that maps"),
        (lmf()[:-9], "broken XML"),
    ],
    ids=range(8),
)
def test_bad_files_change_nothing(store, tmp_path, text, message):
    before = rows(store, LEXICONS)
    with pytest.raises(LexstoreError, match=message):
        store.ingest_translations(saved(tmp_path / "bad.tab", text))
    assert rows(store, LEXICONS) == before


def test_a_wordnet_in_another_language_is_the_default_one(tmp_path):
    with Store(tmp_path / "it.duckdb") as store:
        store.ingest_wordnet(saved(tmp_path / "it.xml", lmf()))
        store.ingest_translations(saved(tmp_path / "spa.tab", SPANISH))
        assert [found.translation for found in store.translate("perro", "es", "ita")] == ["cane"]


def test_offsets_are_never_read_as_another_wordnets(mini, tmp_path):
    with pytest.raises(LexstoreError, match="no interlingual ids"):
        mini.ingest_translations(saved(tmp_path / "spa.tab", SPANISH))


def test_wordnet_30_has_the_published_interlingual_ids(wordnet):
    published = {"i1": "able.a.01", "i35545": "entity.n.01", "i46360": "dog.n.01"}
    assert {ili: wordnet.synset(ili).name for ili in published} == published


@pytest.mark.parametrize("code", ["ita", "spa", "tha"])
def test_every_word_has_the_synsets_that_nltk_gives(code, wordnet_path, nltk_wordnet, tmp_path):
    corpus = find_corpus("omw-2.0") or find_corpus("omw-1.4")
    if not (corpus and corpus.is_dir()):
        pytest.skip("NLTK's Open Multilingual Wordnet is not unpacked")
    path = min(corpus.glob(f"*/wn-data-{code}.tab"))
    with path.open(encoding="utf-8") as file, warnings.catch_warnings(action="ignore"):
        nltk_wordnet.custom_lemmas(file, code)
    words = set(nltk_wordnet.all_lemma_names(lang=code)) - {"GAP!", "PSEUDOGAP!"}
    assert len(words) > 30_000
    with Store(shutil.copy(wordnet_path, tmp_path)) as store:
        store.ingest_translations(path)
        assert not [
            word
            for word in words
            if {sense.synset_id for sense in store.lookup(word, lang=code)}
            != set(map(id_of, nltk_wordnet.synsets(word, lang=code)))
        ]
