"""The similarity of two words or synsets. The measures are in sql/similarity."""

from collections.abc import Sequence
from typing import get_args

from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.prepared import run_prepared
from lexstore.lexicon.results import Measure, Similarity
from lexstore.lexicon.snapshot import snapshot_of
from lexstore.tabular.arguments import parse_names, parse_text

MEASURES: tuple[Measure, ...] = get_args(Measure)
OTHER_NAMES = {
    "wupalmer": "wup",
    "leacockchodorow": "lch",
    "res": "resnik",
    "jiangconrath": "jcn",
    "overlap": "lesk",
}

OF_IDS = """
    with pair as (select $1::text as id_a, $2::text as id_b)
    select score, id_a, name_a, id_b, name_b from synset_similarities('pair', '{measure}')
"""
OF_WORDS = """
    with asked as (select $1::text as word1, $2::text as word2)
    select * exclude (word1, word2) from word_similarities('asked', '{measure}')
"""


def similarity(db: Database, word1: str, word2: str, measure: Measure) -> Similarity:
    id1, id2 = (lookup.stored_id(snapshot_of(db), word) for word in (word1, word2))
    if id1 and id2:
        rows = run_prepared(db, OF_IDS.format(measure=measure), id1, id2)
    else:
        rows = run_prepared(db, OF_WORDS.format(measure=measure), word1, word2)
    if rows:
        return Similarity(word1, word2, measure, *rows[0])
    for word in (word1, word2):
        if not lookup.senses(db, word):
            raise lookup.not_found(db, word)
    return Similarity(word1, word2, measure)


def measure_named(text: str) -> Measure:
    key = "".join(filter(str.isalpha, parse_text(text).lower()))
    if (name := OTHER_NAMES.get(key, key)) not in MEASURES:
        raise unknown("measure", text, MEASURES)
    return name


def measures_named(texts: str | Sequence[str]) -> list[Measure]:
    """The measures of a list, or of a text with commas; `all` names every one."""
    names = parse_names(texts) or [""]
    return list(MEASURES if "all" in names else dict.fromkeys(map(measure_named, names)))
