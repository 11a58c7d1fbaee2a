"""The similarity of two words or synsets. The measures are in sql/similarity."""

from collections.abc import Sequence
from typing import get_args

from duckdb import BinderException, DuckDBPyConnection

from lexstore.db.connect import first_row, literal
from lexstore.db.database import Database
from lexstore.errors import unknown
from lexstore.lexicon import lookup
from lexstore.lexicon.results import Measure, Similarity
from lexstore.lexicon.snapshot import SEPARATOR, snapshot_of
from lexstore.tabular.arguments import parse_names, parse_text

MEASURES: tuple[Measure, ...] = get_args(Measure)
OTHER_NAMES = {
    "wupalmer": "wup",
    "leacockchodorow": "lch",
    "res": "resnik",
    "jiangconrath": "jcn",
    "overlap": "lesk",
}

LINEAGES = """
    select synset_id, lineage::text from lineages as lineage where synset_id in ({ids})
"""
# Query planning takes most of the time for one pair, and DuckDB caches a prepared statement's plan
# only if it reads no table and uses each parameter once. So the needed rows of `lineages` are
# passed as a parameter.
BEST_PAIR = """
    prepare best_{measure} as
    with given_lineages as (
        select unnest(lineage)
        from (select try_cast(unnest(string_split($1::text, chr(31))) as {row_type}) as lineage)
    ),
    sides as (select string_split($2::text, chr(31)) as a, string_split($3::text, chr(31)) as b),
    pairs as (
        from (select unnest(a) as id_a, unnest(range(len(a))) as place_a from sides),
            (select unnest(b) as id_b, unnest(range(len(b))) as place_b from sides)
    )
    select {measure} as best, id_a, name_a, id_b, name_b from {scored_pairs}
    where best is not null order by best desc, place_a, place_b limit 1
"""
TAXONOMY_MEASURES = "taxonomy_measures('pairs', 'given_lineages')"
OVERLAPS = "pairs join extended_overlaps('pairs') using (id_a, id_b)"


def similarity(
    db: Database, word1: str, word2: str, measure: Measure, langs: Sequence[str | None]
) -> Similarity:
    firsts, seconds = _ids(db, word1, langs[0]), _ids(db, word2, langs[1])
    lists = _lineages(db, {*firsts, *seconds}), firsts, seconds
    call = f"execute best_{measure}({', '.join(literal(SEPARATOR.join(each)) for each in lists)})"
    connection = db.read()
    try:
        best = first_row(connection, call)
    except BinderException:
        # Each thread's connection has its own prepared statements.
        _prepare(connection, measure)
        best = first_row(connection, call)
    return Similarity(word1, word2, measure, *best or ())


def _prepare(connection: DuckDBPyConnection, measure: Measure) -> None:
    (row_type,) = first_row(connection, "select typeof(l) from lineages as l limit 1") or ()
    scored_pairs = OVERLAPS if measure == "lesk" else TAXONOMY_MEASURES
    connection.execute(
        BEST_PAIR.format(measure=measure, row_type=row_type, scored_pairs=scored_pairs)
    )


def _lineages(db: Database, ids: set[str]) -> list[str]:
    """These synsets' rows of lineages, as texts. Each is fetched once."""
    kept = snapshot_of(db).answers[LINEAGES]
    if new := [literal(id) for id in ids if id not in kept]:
        kept.update(db.read().execute(LINEAGES.format(ids=", ".join(new))).fetchall())
    return [kept[id] for id in ids if id in kept]


def _ids(db: Database, word: str, lang: str | None) -> list[str]:
    """The synsets of a word or id, best first."""
    if id := lookup.stored_id(snapshot_of(db), word):
        return [id]
    return [sense.synset_id for sense in lookup.required_senses(db, word, None, lang)]


def measure_named(text: str) -> Measure:
    key = "".join(filter(str.isalpha, parse_text(text).lower()))
    if (name := OTHER_NAMES.get(key, key)) not in MEASURES:
        raise unknown("measure", text, MEASURES)
    return name


def measures_named(texts: str | Sequence[str]) -> list[Measure]:
    """The measures of a list, or of a text with commas; `all` names every one."""
    names = parse_names(texts) or [""]
    return list(MEASURES if "all" in names else dict.fromkeys(map(measure_named, names)))
