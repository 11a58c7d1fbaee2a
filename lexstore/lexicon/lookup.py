"""From what people type to senses and synsets. A `lang` of None is the wordnet's own language."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row, literal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.lexicon import languages
from lexstore.lexicon.results import Found, Sense, Synset
from lexstore.lexicon.snapshot import (
    SEPARATOR,
    Row,
    Snapshot,
    fetch,
    one_of,
    snapshot_of,
    with_headings,
)
from lexstore.lexicon.spellings import Spellings
from lexstore.progress import warn
from lexstore.tabular.arguments import parse_pos
from lexstore.tabular.values import POS_NAMES

TRANSLATED = """
    select name, min(lang) from concept_spellings join synsets on id = synset_id
    where form = foreign_spelling(?::text)
    group by name
    order by name
"""
CHOICES_SHOWN = 5
# Matches every spelling of an id that resolve_ids knows, except those that OTHER_IDS lists.
MAY_BE_ID = re.compile(r"\d{4}[-.]?[nvasr]|\d{8}|[.#][nvasr][.#]\d|%\d|^\s*i\d", re.IGNORECASE)
PREFIXED_OFFSET = re.compile(r"([a-z][\w.-]*)[:-](\d{4,8}[-.]?[nvasr]|[nvasr]\d{8})")

SENSES = """
    with asked (word) as (select {{0}})
    select synset_id, lemma, found.pos, sense_number, tag_count, match, name, definition
    from {macro}('asked') as found join synsets on id = synset_id order by {order}
"""
SENSES_OF_WORD = SENSES.format(macro="word_senses", order="preference")
SENSES_OF_ID = SENSES.format(macro="lookup_words", order="rank")
RESOLVE = "with asked (word) as (select {0}) select synset_id from resolve_ids('asked')"
OBSOLETE = "with asked (word) as (select {0}) select note from obsolete_notes('asked')"
OTHER_IDS = r"""
    with ids as materialized (select id from synsets where not regexp_matches(id, '\d{8}'))
    select lower(id) from ids
    union all select lower(prefix || mark || id) from ids, id_prefixes, unnest(['-', ':']) t (mark)
    union all select lower(unnest([id, synsets.name, replace(synsets.name, ' ', '')]))
        from synsets, wordnet where taxonomy_format is not null
    union all select lower(own_id) from own_ids
    union all select lower(former_id) from former_ids
    union all select lower(sense_key) from senses where not regexp_matches(sense_key, '%\d')
"""
# In a taxonomy, one concept's label may be another's id. The id wins, as it does in resolve_ids.
NAMES = """
    select name, if(name in (select id from synsets where id {wanted}), name, id)
    from synsets where name {wanted} order by all
"""
FIRST_SENSES = """
    select synset_id as key, synset_id, lemma, pos, sense_number, tag_count, 'id'
    from senses where position = 1 and synset_id {wanted} order by key
"""
SYNSETS = """
    with words as (
        select synset_id, string_agg(lemma, chr(31) order by position) as lemmas
        from senses where synset_id {wanted} group by synset_id
    ),
    uses as (
        select synset_id, string_agg(example, chr(31) order by position) as examples
        from examples where synset_id {wanted} group by synset_id
    )
    select id, name, pos, definition, lemmas, examples, category, ili, min_depth, max_depth
    from synsets
    join synset_depths on synset_id = id
    left join words using (synset_id)
    left join uses using (synset_id)
    where id {wanted}
"""
SEARCH = """
    select synset_id, name, pos, definition from search_definitions({0})
    where {1} in ('', replace(pos, 's', 'a')) order by rank
"""

_pos_letter = cache(parse_pos)


def senses(db: Database, word: str, pos: str | None = None, lang: str | None = None) -> list[Sense]:
    if lang is None:
        found = _own_senses(snapshot_of(db), word)
    else:
        found = _as_senses(languages.sense_rows(db, word, lang) or _id_rows(db, word))
    wanted = pos and _pos_letter(pos)
    return [sense for sense in found if sense.pos == wanted] if wanted else list(found)


def base_forms(db: Database, word: str, pos: str | None) -> list[str]:
    """The distinct lemmas that `senses` would give, without the cost of building each `Sense`."""
    wanted = pos and _pos_letter(pos)
    rows = _sense_rows(snapshot_of(db), word, needs_headings=False)
    return list({row[1]: None for row in rows if not wanted or row[2] == wanted})


def synset(db: Database, text: str) -> Synset:
    snapshot = snapshot_of(db)
    loaded = snapshot.part(synsets, text) or {}
    if found := loaded.get(text):
        return found
    id = stored_id(snapshot, text) or resolve(db, text)
    return loaded.get(id) or synsets(db.read(), [id])[id]


def synsets(connection: DuckDBPyConnection, ids: list[str] | None = None) -> dict[str, Synset]:
    """These synsets, or all, by id."""
    rows = connection.execute(SYNSETS.format(wanted=one_of(ids) if ids else "is not null"))
    return {
        id: Synset(id, name, pos, definition, _split(lemmas), _split(examples), *others)
        for id, name, pos, definition, lemmas, examples, *others in rows.fetchall()
    }


def in_language(db: Database, synset: Synset, lang: str | None) -> Synset:
    """The synset with that language's words and examples, and its definition if it has one."""
    if lang is None:
        return synset
    texts = languages.texts(db, synset.synset_id, lang)
    return replace(
        synset,
        lemmas=tuple(dict.fromkeys(texts["lemma"])),
        definition="; ".join(texts["definition"]) or synset.definition,
        examples=tuple(texts["example"]),
    )


def lemmas(db: Database, id: str, lang: str | None) -> Iterable[str]:
    if lang is None:
        return synset(db, id).lemmas
    return dict.fromkeys(languages.texts(db, id, lang)["lemma"])


def stored_id(snapshot: Snapshot, text: str) -> str | None:
    """The synset whose id or name is exactly this text, if a quick check can find it."""
    if text in snapshot.headings:
        return text
    rows = snapshot.rows(NAMES, text) if text[-1:].isdigit() or snapshot.is_taxonomy else []
    return rows[0][0] if rows else None


def resolve(db: Database, text: str) -> str:
    """The synset that an id names in any spelling, or that a word with one sense is in."""
    if id := stored_id(snapshot_of(db), text):
        return id
    if _may_be_id(db, text) and (rows := fetch(db, RESOLVE, text)):
        _warn_if_obsolete(db, text)
        return str(rows[0][0])
    found = required_senses(db, text)
    if len(found) > 1:
        names = ", ".join(sense.name for sense in found[:CHOICES_SHOWN])
        raise LexstoreError(
            f"{text!r} has {len(found)} senses. Name one that lookup lists, such as {names}."
        )
    return found[0].synset_id


def required_senses(
    db: Database, word: str, pos: str | None = None, lang: str | None = None
) -> list[Sense]:
    if found := senses(db, word, pos, lang):
        return found
    if lang is None or MAY_BE_ID.search(word):
        raise not_found(db, word, pos)
    raise LexstoreError(
        f"The language {lang!r} has no {word!r}{' of that part of speech' if pos else ''}. "
        "Give the word as a dictionary lists it, with its accents."
    )


def not_found(db: Database, text: str, pos: str | None = None) -> LexstoreError:
    if pos and (others := sorted({sense.pos for sense in senses(db, text)})):
        return LexstoreError(
            f"The wordnet has {text!r} only as {' and '.join(POS_NAMES[p] for p in others)}."
        )
    if note := _obsolete_note(db, text):
        return LexstoreError(f"{note}.")
    if reason := foreign_id_reason(db.read(), text):
        return LexstoreError(reason)
    lacks = f"The {'taxonomy' if snapshot_of(db).is_taxonomy else 'wordnet'} has no {text!r}"
    if translation := translation_note(db.read(), text):
        return LexstoreError(f"{lacks}. {translation}")
    if guesses := suggestions(db, text)[:CHOICES_SHOWN]:
        return LexstoreError(f"{lacks}. Did you mean: {', '.join(guesses)}?")
    return LexstoreError(
        f"{lacks}, as a word or as an id. To find a word by its meaning, use `Store.search()`."
    )


def search(db: Database, text: str, pos: str | None) -> list[Found]:
    return [Found(*row) for row in fetch(db, SEARCH, text, parse_pos(pos) or "")]


def suggestions(db: Database, word: str) -> list[str]:
    return [lemma for lemma, _ in fetch(db, "from suggestions({0})", word)]


def translation_note(connection: DuckDBPyConnection, text: str) -> str | None:
    """What to write in place of a word that a taxonomy has only in another language."""
    found = connection.execute(TRANSLATED, [text]).fetchall()
    if not found:
        return None
    choices = [f"{name} (from {lang})" for name, lang in found[:CHOICES_SHOWN]]
    return f"It is a word of another language. Write {' or '.join(choices)}."


def foreign_id_reason(connection: DuckDBPyConnection, text: str) -> str | None:
    """Why an id names no synset here, if its prefix is the cause."""
    if not (parts := PREFIXED_OFFSET.fullmatch(text.strip().lower())):
        return None
    wordnet = first_row(
        connection,
        "select concat_ws(' ', name, version) from wordnet "
        f"where not exists (from id_prefixes where prefix = {literal(parts[1])})",
    )
    if wordnet is None:
        return None
    known = f"from foreign_ids where starts_with(foreign_id({literal(text)}), prefix || '-')"
    if first_row(connection, f"{known} limit 1"):
        return f"{text} is no synset of {parts[1]}, or one with no counterpart in {wordnet[0]}."
    return (
        f"{text} is an id of another wordnet or version ({parts[1]}). This store holds "
        f"{wordnet[0]}, where that number may be an unrelated synset. Give a sense key or a name "
        "such as dog.n.01, or use a store of that wordnet. To map its ids, give its WN-LMF file, "
        "or NLTK's wordnet31, to `Store.ingest_translations()`."
    )


def _own_senses(snapshot: Snapshot, word: str) -> list[Sense]:
    kept = snapshot.answers[Sense]
    if (found := kept.get(word)) is None:
        found = _as_senses(_sense_rows(snapshot, word))
        # Misses are not cached, since there could be any number of them. Nor are ids, whose meaning
        # can change without a change to the wordnet.
        if found and found[0].match != "id":
            kept[word] = found
    return found


def _sense_rows(snapshot: Snapshot, word: str, needs_headings: bool = True) -> list[Row]:
    # The in-memory index handles only ASCII. Other words need the normalisation in SQL.
    is_plain = word.isascii() and word.isprintable()
    if is_plain and (spellings := snapshot.part(Spellings, word, early=True)):
        rows = spellings.matches(word)
        if needs_headings:
            rows = with_headings(rows, snapshot.headings)
    else:
        rows = fetch(snapshot.db, SENSES_OF_WORD, word)
    if rows or (word.isalpha() and not snapshot.is_taxonomy):
        return rows
    return _id_rows(snapshot.db, word)


def _id_rows(db: Database, text: str) -> list[Row]:
    if not _may_be_id(db, text):
        return []
    snapshot = snapshot_of(db)
    if id := stored_id(snapshot, text):
        return snapshot.rows(FIRST_SENSES, id)
    if rows := fetch(db, SENSES_OF_ID, text):
        _warn_if_obsolete(db, text)
    return rows


def _obsolete_note(db: Database, text: str) -> str | None:
    rows = fetch(db, OBSOLETE, text) if snapshot_of(db).is_taxonomy else []
    return str(rows[0][0]) if rows else None


def _warn_if_obsolete(db: Database, text: str) -> None:
    """The id of a replaced concept leads to its replacement, which the user should know."""
    if note := _obsolete_note(db, text):
        warn(f"{note}.")


def _as_senses(rows: list[Row]) -> list[Sense]:
    return [
        Sense(id, name, lemma, pos, int(number), int(tag_count), match, definition)
        for id, lemma, pos, number, tag_count, match, name, definition in rows
    ]


def _may_be_id(db: Database, text: str) -> bool:
    if MAY_BE_ID.search(text):
        return True
    return text.strip().strip("<>").lower() in db.cached(
        OTHER_IDS, lambda: {id for (id,) in db.read().execute(OTHER_IDS).fetchall()}
    )


def _split(joined: str | None) -> tuple[str, ...]:
    return tuple(joined.split(SEPARATOR)) if joined else ()
