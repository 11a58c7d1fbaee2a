"""The store's other languages. Wherever `lang` is None, it is the wordnet's own."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.lexicon.snapshot import Row, Snapshot, fetch, snapshot_of
from lexstore.tabular.arguments import parse_names

# A stress mark, a mark of direction, Hebrew or Arabic script, or a curly apostrophe.
MAY_HAVE_MARKS = re.compile(r"[\u0301\u200e\u200f\u0590-\u06ff\u2019]")
SENSES = """
    select distinct on (form, synset_id) form, synset_id, lemma, pos, sense_number, tag_count, match
    from (from translated_spellings union all by name from concept_spellings)
    where lang = {lang} and form {wanted} order by form, preference
"""
TEXTS = """
    select id, id as synset_id, kind, text
    from (
        select id, lang, lexicon, kind, text, position
        from translation_items join synsets using (ili)
        union all
        select synset_id, lang, '', kind, text, position
        from concept_translations where is_respelled is not true
    )
    where lang = {lang} and id {wanted} and kind in ('lemma', 'definition', 'example')
    order by id, if(kind = 'lemma', '', lexicon), position, text
"""


def language_named(db: Database, code: str | None) -> str | None:
    """The tag of the store's translations that a code names, or None for its own language."""
    return None if code is None else db.cached((language_named, code), lambda: _tag(db, code))


def language_pair(db: Database, codes: str | Sequence[str] | None) -> list[str | None]:
    """The languages of two words, from one code for both or a code for each."""
    langs = [language_named(db, code) for code in parse_names(codes)] or [None]
    if len(langs) > 2:
        raise LexstoreError("`lang=` takes one language for both words, or one for each.")
    return [langs[0], langs[-1]]


def own_language(db: Database) -> str:
    return str(fetch(db, "select own_language()")[0][0])


def sense_rows(db: Database, word: str, lang: str) -> list[Row]:
    # This must normalise a word exactly as the macro foreign_spelling does.
    lowered = unicodedata.normalize("NFC", word).lower().replace("i\N{COMBINING DOT ABOVE}", "i")
    spelling = re.sub(r"[\s_]+", " ", lowered.replace("ς", "σ")).strip()  # noqa: RUF001
    rows = _rows(db, SENSES, spelling, lang)
    if rows or not MAY_HAVE_MARKS.search(spelling):
        return rows
    ((barest,),) = fetch(db, "select barest_spelling({0})", spelling)
    return _rows(db, SENSES, barest, lang)


def texts(db: Database, id: str, lang: str) -> dict[str, list[str]]:
    """A synset's texts in the language, by kind: lemma, definition and example.

    A lemma comes once for each lexicon that has it.
    """
    found: dict[str, list[str]] = {"lemma": [], "definition": [], "example": []}
    for _, kind, text, _, _ in _rows(db, TEXTS, id, lang):
        found[kind].append(text)
    return found


def _tag(db: Database, code: str) -> str | None:
    from lexstore.tabular.language_codes import standard_tag

    known: dict[str, str] = dict(fetch(db, "select code, lang from language_codes order by lang"))
    tag = standard_tag(code).lower()
    # es-MX falls back to es, but a tag that names one lexicon (with -x-) must match exactly.
    found = known.get(tag) or ("-x-" not in tag and known.get(tag.partition("-")[0]))
    if not found:
        remedy = "`Store.ingest_translations(omw-2.0)` adds others."
        if snapshot_of(db).is_taxonomy:
            remedy = "Accepting a column such as prefLabel@de adds another."
        raise unknown("language", code, dict.fromkeys(known.values()), remedy)
    return None if found == own_language(db) else found


def _rows(db: Database, query: str, key: str, lang: str) -> list[Row]:
    # Translations get their own snapshot, since the wordnet's is not dropped when they change.
    snapshot = db.cached(Snapshot, lambda: Snapshot(db))
    return snapshot.rows(_for_language(query, lang), key)


@cache
def _for_language(query: str, lang: str) -> str:
    return query.replace("{lang}", literal(lang))
