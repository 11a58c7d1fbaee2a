"""Evaluating systems, answer files and gloss sizes on senses whose place is known."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.errors import LexstoreError
from lexstore.ingest import kinds
from lexstore.ingest.table import InputTable, Source, read_table
from lexstore.lexicon.profile import Profile
from lexstore.placement.duluth import Duluth
from lexstore.placement.place import as_items
from lexstore.placement.scorer import TOP, PlacementScore, resolve_synsets, score
from lexstore.store.batch import run_batch
from lexstore.store.database import Database
from lexstore.store.system import System

# The sizes of the Duluth paper's Table 2.
PAPER_GLOSS_SIZES = (1, 5, 9, 10, 20, 30, 40, 50, 100)


@dataclass(frozen=True)
class GoldSet:
    """Items and, by `item`, their right synset and operation."""

    name: str
    items: pa.Table
    gold: pa.Table


@dataclass(frozen=True)
class SweepPoint:
    gloss_size: int
    tokens: int
    wu_palmer: float
    lemma_match: float
    recall: float
    f1: float


def read_gold_set(
    db: Database, source: Source, key: Source | None, columns: Mapping[str, str] | None
) -> GoldSet:
    """Senses with a key beside them, or else with the gold in columns of their own."""
    if key is None:
        senses = keyed = read_table(source, kinds.KEYED_GLOSSARY, columns)
        rows = pa.arange(0, len(senses))
    else:
        senses = read_table(source, kinds.GLOSSARY, columns)
        keyed = read_table(key, kinds.PLACEMENT_KEY)
        _check_unique(keyed)
        rows = _rows_in(senses, keyed)
        _rows_in(keyed, senses)
    return GoldSet(senses.name, as_items(senses.fields), _gold(db, keyed, rows))


def score_system(db: Database, system: System, gold_set: GoldSet) -> PlacementScore:
    return score(db, system.name, gold_set.gold, run_batch(db, system, gold_set.items))


def score_answer_file(db: Database, source: Source, key: Source) -> PlacementScore:
    keyed, answered = (read_table(table, kinds.PLACEMENT_KEY) for table in (key, source))
    _check_unique(keyed)
    if "rank" in answered.extras.column_names:
        ranks = answered.extras["rank"].cast(pa.int32())
    else:
        _check_unique(answered)
        ranks = pa.repeat(1, len(answered))
    answers = _places(db, answered, _rows_in(keyed, answered)).append_column("rank", ranks)
    return score(db, answered.name, _gold(db, keyed, pa.arange(0, len(keyed))), answers)


def score_gloss_size(db: Database, profile: Profile, size: int, gold_set: GoldSet) -> SweepPoint:
    """Score a profile cut to `size`, on postings that are thrown away afterwards."""
    system = Duluth(replace(profile, gloss_size=size), TOP)
    items = gold_set.items
    with db.connect() as connection:
        connection.execute(f"""
            create temp table swept as
            with settings as materialized ({system.profile.as_query()})
            from postings_under('settings')
        """)
        ((tokens,),) = connection.execute("select sum(len(gloss_ids)) from swept").fetchall()
        answers = pa.concat_tables(
            system.answer_from(connection, items.slice(start, system.chunk_size), "swept")
            for start in range(0, len(items), system.chunk_size)
        )
    found = score(db, system.name, gold_set.gold, answers)
    return SweepPoint(size, tokens, found.wu_palmer, found.lemma_match, found.recall, found.f1)


def _places(db: Database, table: InputTable, rows: pa.Array) -> pa.Table:
    synset_ids = resolve_synsets(db, table)
    return pa.table({"item": rows, "synset_id": synset_ids, "operation": table.fields["operation"]})


def _gold(db: Database, keyed: InputTable, rows: pa.Array) -> pa.Table:
    if not len(keyed):
        raise LexstoreError(f"{keyed.name} has no rows to score. Check the file.")
    if (row := pc.index(keyed.fields["synset"].is_null(), True).as_py()) >= 0:
        raise keyed.error(row, "the gold synset is missing. Fill it in, or remove the row.")
    return _places(db, keyed, rows)


def _rows_in(table: InputTable, other: InputTable) -> pa.Array:
    """For each row of `other`, the row of `table` with its sense id."""
    rows = pc.index_in(other.fields["sense_id"], table.fields["sense_id"].combine_chunks())
    if (row := pc.index(rows.is_null(), True).as_py()) >= 0:
        raise other.error(
            row,
            f"{other.fields['sense_id'][row]} is not in {table.name}. "
            "Check that the two files belong together.",
        )
    return rows


def _check_unique(table: InputTable) -> None:
    for row, first in enumerate(_rows_in(table, table).to_pylist()):
        if first != row:
            sense_id = table.fields["sense_id"][row]
            raise table.error(row, f"{sense_id} is listed a second time. Keep one of the rows.")
