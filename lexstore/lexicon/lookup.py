"""From what people type to senses and synsets."""

from lexstore.errors import LexstoreError
from lexstore.ingest.typed import typed_pos
from lexstore.lexicon.prepared import ask
from lexstore.lexicon.results import Found, Sense, Synset
from lexstore.store.database import Database

CHOICES_SHOWN = 5
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_SENSES = """
    with asked as (select $1::text as word)
    select {order}, synset_id, name, lemma, found.pos, sense_number, tag_count, match, definition
    from {macro}('asked') as found join synsets on id = synset_id
"""
# Most texts are words, and leaving out the search for ids halves the time that they take.
SENSES_OF_WORD = _SENSES.format(macro="spelling_matches", order="preference")
SENSES_OF_ID = _SENSES.format(macro="lookup_words", order="rank")

RESOLVE = "with asked as (select $1::text as word) select synset_id from resolve_ids('asked')"
SYNSETS = """
    with asked as materialized (select unnest(string_split($1, ' ')) as synset_id),
    words as (
        select synset_id, list(lemma order by position) as lemmas
        from asked join senses using (synset_id) group by synset_id
    ),
    uses as (
        select synset_id, list(example order by position) as examples
        from asked join examples using (synset_id) group by synset_id
    )
    select synset_id, name, pos, definition, lemmas, examples, category, ili, min_depth, max_depth
    from asked
    join synsets on id = synset_id
    join synset_depths using (synset_id)
    left join words using (synset_id)
    left join uses using (synset_id)
"""
SEARCH = """
    select synset_id, name, pos, definition from search_definitions($1::text)
    where $2 in ('', replace(pos, 's', 'a')) order by rank
"""


def senses(db: Database, word: str, pos: str | None = None, *, serial: bool = False) -> list[Sense]:
    """`serial` pays in a loop of lookups, but opens a connection of its own."""
    wanted = typed_pos(pos)
    best: dict[str, Sense] = {}
    rows = ask(db, SENSES_OF_WORD, word, serial=serial)
    for _, *fields in sorted(rows or ask(db, SENSES_OF_ID, word, serial=serial)):
        best.setdefault(fields[0], Sense(*fields))
    return [sense for sense in best.values() if wanted in (None, sense.pos)]


def suggestions(db: Database, word: str, top: int = CHOICES_SHOWN) -> list[str]:
    return [lemma for lemma, _ in ask(db, "from suggestions($1::text)", word)[:top]]


def search(db: Database, text: str, pos: str | None = None) -> list[Found]:
    return [Found(*row) for row in ask(db, SEARCH, text, typed_pos(pos) or "")]


def synsets(db: Database, ids: list[str]) -> dict[str, Synset]:
    return {
        id: Synset(id, name, pos, definition, tuple(lemmas or ()), tuple(examples or ()), *rest)
        for id, name, pos, definition, lemmas, examples, *rest in ask(db, SYNSETS, " ".join(ids))
    }


def resolve(db: Database, text: str) -> str:
    """The synset that an id names in any spelling, or that a word with one sense is in."""
    if named := ask(db, RESOLVE, text):
        return str(min(named)[0])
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
    if guesses := suggestions(db, text):
        return LexstoreError(f"The wordnet has no {text!r}. Did you mean: {', '.join(guesses)}?")
    return LexstoreError(
        f"The wordnet has no {text!r}, as a word or as an id. "
        "To find a word by its meaning, use search."
    )
