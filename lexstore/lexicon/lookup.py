"""From what people type to senses and synsets."""

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.lexicon.questions import Question, Row, ask
from lexstore.lexicon.results import Found, Sense, Synset
from lexstore.tabular.arguments import parse_pos
from lexstore.tabular.values import POS_NAMES

CHOICES_SHOWN = 5

_SENSES = """
    select
        word, {order}, synset_id, name, lemma, found.pos, sense_number, tag_count, match, definition
    from {macro}('asked') as found join synsets on id = synset_id
"""
IDS_AND_NAMES = "select unnest([id, name]) from synsets"
# Most texts are words, and leaving out the search for ids halves the time that they take.
SENSES_OF_WORD = Question(
    _SENSES.format(macro="spelling_matches", order="preference"),
    usual_words="select unnest([lemma, form]) from senses union select token from gloss_tokens",
)
SENSES_OF_ID = Question(_SENSES.format(macro="lookup_words", order="rank"), IDS_AND_NAMES)
NAMED = Question("select word, synset_id, synset_id from resolve_ids('asked')", IDS_AND_NAMES)
SYNSET = Question("""
    with words as (
        select word, list(lemma order by position) as lemmas
        from asked join senses on synset_id = word group by word
    ),
    uses as (
        select word, list(example order by position) as examples
        from asked join examples on synset_id = word group by word
    )
    select word, id, name, pos, definition, lemmas, examples, category, ili, min_depth, max_depth
    from asked
    join synsets on id = word
    join synset_depths on synset_id = word
    left join words using (word)
    left join uses using (word)
""")
SEARCH = """
    select synset_id, name, pos, definition from search_definitions($1::text)
    where $2 in ('', replace(pos, 's', 'a')) order by rank
"""


def senses(db: Database, word: str, pos: str | None = None) -> list[Sense]:
    wanted = parse_pos(pos)
    rows = SENSES_OF_WORD.about(db, word)
    if not rows and NAMED.about(db, word):
        rows = SENSES_OF_ID.about(db, word)
    best: dict[str, Sense] = {}
    for row in rows:
        best.setdefault(row[0], Sense(*row))
    return [sense for sense in best.values() if wanted in (None, sense.pos)]


def suggestions(db: Database, word: str, top: int = CHOICES_SHOWN) -> list[str]:
    return [lemma for lemma, _ in ask(db, "from suggestions($1::text)", word)[:top]]


def search(db: Database, text: str, pos: str | None = None) -> list[Found]:
    return [Found(*row) for row in ask(db, SEARCH, text, parse_pos(pos) or "")]


def synset(db: Database, id: str) -> Synset:
    return _synset(id, *SYNSET.about(db, id))


def synsets(db: Database, ids: list[str]) -> dict[str, Synset]:
    return {id: _synset(id, *rows) for id, rows in SYNSET.about_each(db, ids).items()}


def resolve(db: Database, text: str) -> str:
    """The synset that an id names in any spelling, or that a word with one sense is in."""
    if named := NAMED.about(db, text):
        return str(named[0][0])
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


def _synset(id: str, row: Row) -> Synset:
    name, pos, definition, lemmas, examples, *rest = row
    return Synset(id, name, pos, definition, tuple(lemmas or ()), tuple(examples or ()), *rest)
