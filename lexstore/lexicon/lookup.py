"""From what people type to senses and synsets."""

import re
from functools import cache

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row, literal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.lexicon.results import Found, Sense, Synset
from lexstore.lexicon.snapshot import (
    SEPARATOR,
    Part,
    Row,
    Snapshot,
    fetch,
    snapshot_of,
    with_headings,
)
from lexstore.lexicon.spellings import Spellings
from lexstore.tabular.arguments import parse_pos
from lexstore.tabular.values import POS_NAMES

CHOICES_SHOWN = 5
# Matches every spelling of an id that resolve_ids knows, but for those that OTHER_IDS lists.
MAY_BE_ID = re.compile(r"\d{4}[-.]?[nvasr]|\d{8}|[.#][nvasr][.#]\d|%\d|^\s*i\d", re.IGNORECASE)
PREFIXED_OFFSET = re.compile(r"([a-z][\w.-]*)[:-](\d{4,8}[-.]?[nvasr]|[nvasr]\d{8})")

SENSES = """
    with asked (word) as (select {{0}})
    select synset_id, name, lemma, found.pos, sense_number, tag_count, match, definition
    from {macro}('asked') as found join synsets on id = synset_id order by {order}
"""
SENSES_OF_WORD = SENSES.format(macro="word_senses", order="preference")
SENSES_OF_ID = SENSES.format(macro="lookup_words", order="rank")
RESOLVE = "with asked (word) as (select {0}) select synset_id from resolve_ids('asked')"
OTHER_IDS = r"""
    with ids as materialized (select id from synsets where not regexp_matches(id, '\d{8}'))
    select lower(id) from ids
    union all select lower(prefix || mark || id) from ids, id_prefixes, unnest(['-', ':']) t (mark)
    union all select lower(unnest([id, synsets.name])) from synsets, wordnet
        where taxonomy_format is not null
    union all select lower(own_id) from own_ids
    union all select lower(sense_key) from senses where not regexp_matches(sense_key, '%\d')
"""
SEARCH = """
    select synset_id, name, pos, definition from search_definitions({0})
    where {1} in ('', replace(pos, 's', 'a')) order by rank
"""
NAMES = Part("select name as key, id as synset_id from synsets where name {wanted}")
FIRST_SENSES = Part("""
    select synset_id as key, synset_id, lemma, pos, sense_number, tag_count
    from senses where position = 1 and synset_id {wanted}
""")
SYNSETS = Part("""
    with words as (
        select synset_id, string_agg(lemma, chr(31) order by position) as lemmas
        from senses where synset_id {wanted} group by synset_id
    ),
    uses as (
        select synset_id, string_agg(example, chr(31) order by position) as examples
        from examples where synset_id {wanted} group by synset_id
    )
    select id as key, synset_id, pos, lemmas, examples, category, ili, min_depth, max_depth
    from synsets
    join synset_depths on synset_id = id
    left join words using (synset_id)
    left join uses using (synset_id)
    where id {wanted}
""")

_pos_letter = cache(parse_pos)


def senses(db: Database, word: str, pos: str | None = None) -> list[Sense]:
    snapshot = snapshot_of(db)
    kept = snapshot.answers[Sense]
    if (found := kept.get(word)) is None:
        found = _senses(snapshot, word)
        # There is no end to misses, and what a foreign or a user's id names can change by itself.
        if found and found[0].match != "id":
            kept[word] = found
    found = list(found)
    return of_pos(found, pos) if pos else found


def of_pos(found: list[Sense], pos: str | None) -> list[Sense]:
    wanted = pos and _pos_letter(pos)
    return [sense for sense in found if sense.pos == wanted] if wanted else found


def base_forms(db: Database, word: str, pos: str | None = None) -> list[str]:
    wanted = pos and _pos_letter(pos)
    snapshot = snapshot_of(db)
    rows = _matches_in_memory(snapshot, word)
    if rows or (rows is not None and word.isalpha() and not snapshot.is_taxonomy):
        return list({row[1]: None for row in rows if not wanted or row[2] == wanted})
    return list({sense.lemma: None for sense in senses(db, word, pos)})


def suggestions(db: Database, word: str, top: int = CHOICES_SHOWN) -> list[str]:
    return [lemma for lemma, _ in fetch(db, "from suggestions({0})", word)[:top]]


def search(db: Database, text: str, pos: str | None = None) -> list[Found]:
    return [Found(*row) for row in fetch(db, SEARCH, text, parse_pos(pos) or "")]


def synset(db: Database, text: str) -> Synset:
    snapshot = snapshot_of(db)
    loaded = snapshot.part(_all_synsets, text) or {}
    if found := loaded.get(text):
        return found
    id = stored_id(snapshot, text) or resolve(db, text)
    return loaded.get(id) or synsets(db, [id])[id]


def synsets(db: Database, ids: list[str]) -> dict[str, Synset]:
    return {id: _synset(*rows) for id, rows in SYNSETS.query_rows(db, ids).items()}


def stored_id(snapshot: Snapshot, text: str) -> str | None:
    """The synset whose id or name is exactly this text, if that is quick to tell."""
    if text in snapshot.headings:
        return text
    rows = NAMES.rows(snapshot, text) if text[-1:].isdigit() or snapshot.is_taxonomy else []
    return rows[0][0] if rows else None


def resolve(db: Database, text: str) -> str:
    """The synset that an id names in any spelling, or that a word with one sense is in."""
    if id := stored_id(snapshot_of(db), text):
        return id
    if _may_be_id(db, text) and (rows := fetch(db, RESOLVE, text)):
        return str(rows[0][0])
    found = senses(db, text)
    if not found:
        raise not_found(db, text)
    if len(found) > 1:
        names = ", ".join(sense.name for sense in found[:CHOICES_SHOWN])
        raise LexstoreError(
            f"{text!r} has {len(found)} senses. Name one that lookup lists, such as {names}."
        )
    return found[0].synset_id


def not_found(db: Database, text: str, pos: str | None = None) -> LexstoreError:
    if pos and (others := sorted({sense.pos for sense in senses(db, text)})):
        return LexstoreError(
            f"The wordnet has {text!r} only as {' and '.join(POS_NAMES[p] for p in others)}."
        )
    if reason := foreign_id_reason(db.read(), text):
        return LexstoreError(reason)
    lacks = f"The {'taxonomy' if snapshot_of(db).is_taxonomy else 'wordnet'} has no {text!r}"
    if guesses := suggestions(db, text):
        return LexstoreError(f"{lacks}. Did you mean: {', '.join(guesses)}?")
    return LexstoreError(
        f"{lacks}, as a word or as an id. To find a word by its meaning, use `Store.search()`."
    )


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


def _senses(snapshot: Snapshot, word: str) -> list[Sense]:
    rows = _matches_in_memory(snapshot, word)
    if rows is None:
        found = [Sense(*row) for row in fetch(snapshot.db, SENSES_OF_WORD, word)]
    else:
        rows = with_headings(rows, snapshot.headings)
        found = [
            Sense(id, name, lemma, pos, int(number), int(tag_count), match, definition)
            for id, lemma, pos, number, tag_count, match, name, definition in rows
        ]
    if not found and (not word.isalpha() or snapshot.is_taxonomy):
        return senses_of_id(snapshot.db, word)
    return found


def _matches_in_memory(snapshot: Snapshot, word: str) -> list[Row] | None:
    """None if the store must answer. Only SQL knows how to compare letters outside ASCII."""
    if not (word.isascii() and word.isprintable()):
        return None
    index = snapshot.part(Spellings, word, early=True)
    return index.matches(word) if index else None


def senses_of_id(db: Database, text: str) -> list[Sense]:
    if not _may_be_id(db, text):
        return []
    snapshot = snapshot_of(db)
    if stored := stored_id(snapshot, text):
        rows = FIRST_SENSES.rows(snapshot, stored)
        return [
            Sense(id, name, lemma, pos, number, tag_count, "id", definition)
            for id, lemma, pos, number, tag_count, name, definition in rows
        ]
    return [Sense(*row) for row in fetch(db, SENSES_OF_ID, text)]


def _may_be_id(db: Database, text: str) -> bool:
    if MAY_BE_ID.search(text):
        return True
    return text.strip().strip("<>").lower() in db.cached(
        OTHER_IDS, lambda: {id for (id,) in db.read().execute(OTHER_IDS).fetchall()}
    )


def _all_synsets(connection: DuckDBPyConnection) -> dict[str, Synset]:
    """Made in advance, since gathering one synset's values takes most of a call's time."""
    rows = connection.execute(f"""
        select found.* exclude (key), name, definition
        from ({SYNSETS.query.replace("{wanted}", "is not null")}) as found
        join synsets on id = synset_id
    """)
    return {row[0]: _synset(row) for row in rows.fetchall()}


def _synset(row: Row) -> Synset:
    id, pos, lemmas, examples, category, ili, min_depth, max_depth, name, definition = row
    lemmas = tuple(lemmas.split(SEPARATOR)) if lemmas else ()
    examples = tuple(examples.split(SEPARATOR)) if examples else ()
    return Synset(id, name, pos, definition, lemmas, examples, category, ili, min_depth, max_depth)
