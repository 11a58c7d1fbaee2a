"""The similarity of two words or synsets. The measures are in sql/similarity."""

from collections.abc import Sequence
from typing import get_args

from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.questions import ask
from lexstore.lexicon.results import Measure, Similarity
from lexstore.tabular.arguments import parse_names, parse_text

MEASURES: tuple[Measure, ...] = get_args(Measure)
OTHER_NAMES = {
    "wupalmer": "wup",
    "leacockchodorow": "lch",
    "res": "resnik",
    "jiangconrath": "jcn",
    "overlap": "lesk",
}

_OF_PAIR = "select score, id_a, name_a, id_b, name_b from synset_similarities('pair', '{measure}')"
OF_IDS = f"with pair as (select $1::text as id_a, $2::text as id_b) {_OF_PAIR}"
OF_NAMES = f"""
    with pair as (
        select a.synset_id as id_a, b.synset_id as id_b
        from (select $1::text as first_name, $2::text as second_name)
        join synset_names as a on a.name = first_name
        join synset_names as b on b.name = second_name
    )
    {_OF_PAIR}
"""
OF_WORDS = """
    with asked as (select $1::text as word1, $2::text as word2)
    select * exclude (word1, word2) from word_similarities('asked', '{measure}')
"""


def similarity(db: Database, word1: str, word2: str, measure: Measure) -> Similarity:
    # Ids and names as they are stored need no lookup, which is most of the work.
    direct = [OF_NAMES] if "." in word1 else [OF_IDS] if word1[:1].isdigit() else []
    for query in (*direct, OF_WORDS):
        if rows := ask(db, query.format(measure=measure), word1, word2):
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
