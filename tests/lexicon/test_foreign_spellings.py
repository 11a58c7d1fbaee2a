"""Words of other languages as people write them, and not as a lexicon marks them up."""

# ruff: noqa: RUF001

import runpy
import shutil
from pathlib import Path

import duckdb
import pytest
from helpers import rows, saved
from translated import CAT, DOG, give_ilis

from lexstore import Store
from lexstore.tabular.language_codes import language_tag

MIGRATION = Path(__file__).parents[2] / "migrations/versions/0003_third_release.py"

# A language, the word in its lexicon, and how people write it. The full Hebrew spellings follow
# the rules of the Academy of the Hebrew Language.
WORDS = [
    ("heb", "כֶּלֶב", ["כלב"]),
    ("heb", "שֻׁלְחָן", ["שלחן", "שולחן"]),
    ("heb", "!בֹּקֶר", ["בֹּקֶר", "בוקר"]),
    ("heb", "דִּבּוּר", ["דיבור"]),
    ("heb", "תִּקְוָה", ["תקווה"]),
    ("heb", "בִּנְיָן", ["בניין"]),
    ("heb", "רֹאשׁ", ["ראש"]),
    ("heb", "בֵּית-סֵפֶר", ["בית ספר", "בית-ספר", "בית־ספר"]),
    ("arb", "كِتاب", ["كتاب", "كِتَاب", "كتـاب"]),
    ("arb", "أَسَد", ["أسد", "اسد"]),
    ("rus", "соба\N{COMBINING ACUTE ACCENT}ка", ["собака"]),
    ("cmn", "漂亮+的", ["漂亮的", "漂亮"]),
    ("cmn", "C++语言", ["c++语言"]),
    ("jpn", "攻撃+する", ["攻撃する", "攻撃"]),
    ("ron", "[se] bucura", ["se bucura", "bucura"]),
    ("ron", "|se| agita", ["se agita", "agita"]),
    ("fra", "chien d’arrêt", ["chien d'arrêt", "chien d’arrêt"]),
    ("fra", "chien d'eau", ["chien d'eau", "chien d’eau"]),
    ("nld", "[[zichtbaar]] [[maken]]", ["zichtbaar maken"]),
]
OTHER_ROWS = {"arb": f"{CAT}\tlemma\tكُتّاب\n{DOG}\tarb:lemma:brokenplural\tكِلاب\n"}


@pytest.fixture(scope="module")
def store(mini_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicons")
    for code in {code for code, _, _ in WORDS}:
        lemmas = "".join(f"{DOG}\tlemma\t{word}\n" for lang, word, _ in WORDS if lang == code)
        saved(folder / f"{code}.tab", f"# Mine\t{code}\n{lemmas}{OTHER_ROWS.get(code, '')}")
    with Store(shutil.copy(mini_path, folder)) as store:
        give_ilis(store)
        store.ingest_translations(folder)
        yield store


def names(store, word, lang):
    """The senses, which a single lookup and a batch must agree on."""
    found = [sense.name for sense in store.lookup(word, lang=lang)]
    assert store.lookup_batch([word], lang=lang)["name"].to_pylist() == (found or [None])
    return found


@pytest.mark.parametrize(("lang", "listed", "spellings"), WORDS)
def test_a_word_is_found_as_people_write_it(store, lang, listed, spellings):
    for spelling in spellings:
        assert names(store, spelling, lang)[:1] == ["dog.n.01"], spelling


def test_marks_that_are_typed_tell_words_apart(store):
    assert names(store, "كُتّاب", "ar") == ["cat.n.01"]
    # The miniature's dog has the higher tag count.
    assert names(store, "كتاب", "ar") == ["dog.n.01", "cat.n.01"]
    assert names(store, "רואש", "he") == []


def test_a_broken_plural_is_an_inflection(store):
    assert [(s.name, s.match) for s in store.lookup("كلاب", lang="ar")] == [
        ("dog.n.01", "inflected")
    ]


def test_a_translation_has_no_signs(store):
    assert store.synset("dog.n.01", lang="zh").lemmas == ("漂亮的", "C++语言")
    assert [found.translation for found in store.translate("dog.n.01", None, "ro")] == [
        "se bucura",
        "se agita",
    ]


def test_a_removed_language_leaves_no_spellings(store, tmp_path):
    with Store(shutil.copy(store.path, tmp_path)) as copy:
        copy.remove_translations("he")
        assert rows(copy, "from translated_spellings where lang = 'he'") == []


def test_the_upgrade_stores_words_as_an_ingest_does(store, tmp_path):
    """0.2.0 stored each word with its signs."""
    items = "from translation_items where lang <> 'ar' order by all"
    with duckdb.connect(shutil.copy(store.path, tmp_path)) as client:
        client.execute("""
            create temp table listed as
            select distinct lang, lexicon, ili, position from translation_items where lang <> 'ar';
            delete from translation_items where lang <> 'ar';
        """)
        for code in {code for code, _, _ in WORDS} - {"arb"}:
            words = [word for lang, word, _ in WORDS if lang == code]
            client.execute(
                """
                insert into translation_items by name
                select *, 'lemma' as kind, nfc_normalize(lower(text)) as form, 1 as sense_number
                from (select *, ?[position - 1] as text from listed where lang = ?)
                """,
                [words, language_tag(code)],
            )
        runpy.run_path(str(MIGRATION))["_remove_signs_from_translations"](client)
        assert client.execute(items).fetchall() == rows(store, items)
