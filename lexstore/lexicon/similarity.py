"""The similarity of two words or synsets. The measures are in sql/similarity."""

from collections.abc import Sequence
from typing import get_args

from lexstore.errors import LexstoreError
from lexstore.lexicon import lookup
from lexstore.lexicon.prepared import ask
from lexstore.lexicon.results import Measure, Similarity
from lexstore.store.database import Database

MEASURES: tuple[Measure, ...] = get_args(Measure)
OTHER_NAMES = {
    "wupalmer": "wup",
    "leacockchodorow": "lch",
    "res": "resnik",
    "jiangconrath": "jcn",
    "overlap": "lesk",
}

OF_IDS = """
    with asked as (select $1::text as id_a, $2::text as id_b)
    select score, id_a, name_a, id_b, name_b from synset_similarities('asked', '{measure}')
"""
OF_WORDS = """
    with asked as (select $1::text as word1, $2::text as word2)
    select * exclude (word1, word2) from word_similarities('asked', '{measure}')
"""


def similarity(db: Database, word1: str, word2: str, measure: Measure) -> Similarity:
    # Ids as they are stored need no lookup, which is most of the work.
    queries = (OF_IDS, OF_WORDS) if word1[:1].isdigit() else (OF_WORDS,)
    for query in queries:
        if rows := ask(db, query.format(measure=measure), word1, word2):
            return Similarity(word1, word2, measure, *rows[0])
    for word in (word1, word2):
        if not lookup.senses(db, word):
            raise lookup.not_found(db, word)
    return Similarity(word1, word2, measure)


def measure_named(text: str) -> Measure:
    key = "".join(filter(str.isalpha, text.lower()))
    if (name := OTHER_NAMES.get(key, key)) not in MEASURES:
        raise LexstoreError(f"There is no measure {text!r}. Choose from {', '.join(MEASURES)}.")
    return name


def measures_named(texts: str | Sequence[str]) -> list[Measure]:
    """The measures of a list, or of a text with commas; `all` names every one."""
    names = (texts if isinstance(texts, str) else ",".join(texts)).split(",")
    return list(MEASURES if "all" in names else dict.fromkeys(map(measure_named, names)))
