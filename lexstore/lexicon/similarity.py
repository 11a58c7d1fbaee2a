"""The similarity of two words or synsets. The measures are in sql/similarity."""

from collections.abc import Sequence
from typing import get_args

from lexstore.db.connect import first_row, literal
from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon import languages, lookup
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

BEST_PAIR = """
    with pairs as (
        from (values {firsts}) as a (place_a, id_a), (values {seconds}) as b (place_b, id_b)
    )
    select {score} as best, id_a, name_a, id_b, name_b from {scored_pairs}
    where best is not null order by best desc, place_a, place_b limit 1
"""


def similarity(
    db: Database, word1: str, word2: str, measure: Measure, langs: Sequence[str | None]
) -> Similarity:
    # Naming the measure's own macro spares DuckDB planning the others, which is most of the time.
    is_lesk = measure == "lesk"
    query = BEST_PAIR.format(
        firsts=_numbered_ids(db, word1, langs[0]),
        seconds=_numbered_ids(db, word2, langs[1]),
        score="score" if is_lesk else measure,
        scored_pairs=(
            "synset_similarities('pairs', 'lesk')" if is_lesk else "taxonomy_similarities('pairs')"
        ),
    )
    return Similarity(word1, word2, measure, *first_row(db.read(), query) or ())


def _numbered_ids(db: Database, word: str, lang: str | None) -> str:
    """The synsets of a word or id, best first, as the rows of a `values` list."""
    id = lookup.stored_id(snapshot_of(db), word)
    ids = (
        [id]
        if id
        else [sense.synset_id for sense in languages.required_senses(db, word, None, lang)]
    )
    return ", ".join(f"({place}, {literal(id)})" for place, id in enumerate(ids))


def measure_named(text: str) -> Measure:
    key = "".join(filter(str.isalpha, parse_text(text).lower()))
    if (name := OTHER_NAMES.get(key, key)) not in MEASURES:
        raise unknown("measure", text, MEASURES)
    return name


def measures_named(texts: str | Sequence[str]) -> list[Measure]:
    """The measures of a list, or of a text with commas; `all` names every one."""
    names = parse_names(texts) or [""]
    return list(MEASURES if "all" in names else dict.fromkeys(map(measure_named, names)))
