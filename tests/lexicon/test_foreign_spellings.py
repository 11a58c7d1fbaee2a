"""Words of other languages as people write them, and not as a lexicon marks them up."""

import shutil

import pytest
from helpers import rows, saved
from translated import CAT, DOG, give_ilis

from lexstore import Store

# A language, the word in its lexicon, and how people write it. The Hebrew spellings are those of
# Wiktionary's entries.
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
    assert [(s.name, s.match) for s in store.lookup("كلاب", lang="ar")] == [("dog.n.01", "inflected")]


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
