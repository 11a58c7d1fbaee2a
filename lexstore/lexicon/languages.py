"""Lookup in other languages, and translation. Wherever `lang` is None, it is the wordnet's own."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.results import Sense, Synset, Translation
from lexstore.lexicon.snapshot import Part, Row, Snapshot, fetch
from lexstore.tabular.arguments import parse_names

SENSES = """
    select form as key, synset_id, lemma, pos, sense_number, tag_count, match
    from translated_spellings where lang = {lang} and form {wanted}
"""
WORDS = """
    select synset_id as key, synset_id, lemma
    from translated_senses where lang = {lang} and synset_id {wanted}
"""
TEXTS = """
    select synset_id as key, synset_id, kind, text
    from translated_texts where lang = {lang} and synset_id {wanted}
"""


def own_language(db: Database) -> str:
    return str(fetch(db, "select own_language()")[0][0])


def language_named(db: Database, code: str | None) -> str | None:
    """The tag of the store's translations that a code names, or None for its own language."""
    return None if code is None else db.cached((language_named, code), lambda: _tag(db, code))


def language_pair(db: Database, codes: str | Sequence[str] | None) -> list[str | None]:
    """The languages of two words, from one code for both or a code for each."""
    langs = [language_named(db, code) for code in parse_names(codes)] or [None]
    if len(langs) > 2:
        raise LexstoreError("`lang=` takes one language for both words, or one for each.")
    return [langs[0], langs[-1]]


def senses(db: Database, word: str, pos: str | None, lang: str | None) -> list[Sense]:
    if lang is None:
        return lookup.senses(db, word, pos)
    found: dict[str, Sense] = {}
    for row in _rows(db, SENSES, "preference", lang, _spelling(word)):
        id, lemma, letter, number, tag_count, match, name, definition = row
        found.setdefault(id, Sense(id, name, lemma, letter, number, tag_count, match, definition))
    return lookup.of_pos([*found.values()] or lookup.senses_of_id(db, word), pos)


def required_senses(db: Database, word: str, pos: str | None, lang: str | None) -> list[Sense]:
    if found := senses(db, word, pos, lang):
        return found
    if lang is None or lookup.MAY_BE_ID.search(word):
        raise lookup.not_found(db, word, pos)
    raise LexstoreError(
        f"The translations for {lang} have no {word!r}{' of that part of speech' if pos else ''}. "
        "Give the word as a dictionary lists it, with its accents."
    )


def in_language(db: Database, synset: Synset, lang: str | None) -> Synset:
    """The synset with that language's words and examples, and its definition if it has one."""
    if lang is None:
        return synset
    rows = _rows(db, TEXTS, "lexicon, position", lang, synset.synset_id)
    definitions = [text for _, kind, text, *_ in rows if kind == "definition"]
    return replace(
        synset,
        lemmas=_words(db, synset.synset_id, lang),
        definition="; ".join(definitions) or synset.definition,
        examples=tuple(text for _, kind, text, *_ in rows if kind == "example"),
    )


def translate(db: Database, senses: list[Sense], lang: str | None) -> list[Translation]:
    return [
        Translation(word, sense.synset_id, sense.name, sense.pos, sense.definition)
        for sense in senses
        for word in _words(db, sense.synset_id, lang)
    ]


def _tag(db: Database, code: str) -> str | None:
    from lexstore.tabular.language_codes import language_tag

    known: dict[str, str] = dict(fetch(db, "select code, lang from language_codes order by lang"))
    tag = (language_tag(code) or "").lower()
    # es-MX falls back on es, but a lexicon that is asked for by name has no stand-in.
    found = known.get(tag) or ("-x-" not in tag and known.get(tag.partition("-")[0]))
    if not found:
        remedy = "`Store.ingest_translations(omw-1.4)` adds others."
        raise unknown("language", code, dict.fromkeys(known.values()), remedy)
    return None if found == own_language(db) else found


def _words(db: Database, id: str, lang: str | None) -> tuple[str, ...]:
    if lang is None:
        return lookup.synset(db, id).lemmas
    return tuple(dict.fromkeys(row[1] for row in _rows(db, WORDS, "position, lemma", lang, id)))


def _spelling(word: str) -> str:
    """As the macro foreign_spelling."""
    lowered = unicodedata.normalize("NFC", word).lower().replace("i\N{COMBINING DOT ABOVE}", "i")
    return re.sub(r"[\s_]+", " ", lowered.replace("ς", "σ")).strip()  # noqa: RUF001


def _rows(db: Database, query: str, order: str, lang: str, key: str) -> list[Row]:
    # The wordnet's own snapshot outlives a change to the translations, so they have another.
    snapshot = db.cached(Snapshot, lambda: Snapshot(db))
    return _part(query, order, lang).rows(snapshot, key)


@cache
def _part(query: str, order: str, lang: str) -> Part:
    return Part(query.replace("{lang}", literal(lang)), order)
