"""Evaluating systems and answer files on senses whose place is known.

Answers are made and judged on the wordnet as it was ingested, and saved as runs in the store.
"""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.lexicon.snapshot import snapshot_of
from lexstore.placement.hidden_leaves import hide_leaves
from lexstore.placement.items import as_items, item_keys
from lexstore.placement.place import FROM_SYNSETS, TASK, described
from lexstore.placement.scorer import PlacementScore, judge, resolve_synsets, summarise
from lexstore.review.original import original_wordnet
from lexstore.runs.batch import run_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System, note_training_items
from lexstore.tabular import kinds
from lexstore.tabular.reader import InputTable, Source, read_table


@dataclass(frozen=True)
class GoldSet:
    """Senses and, by `item`, their right synsets, the best of those, and their operation."""

    name: str
    senses: pa.Table
    gold: pa.Table

    @property
    def items(self) -> pa.Table:
        return as_items(self.senses)


def read_gold_set(
    db: Database, source: Source, key: Source | None, columns: Mapping[str, str] | None
) -> GoldSet:
    """Senses with a key beside them, or else with the gold in columns of their own."""
    if key is None:
        kind = kinds.PARENTED_GLOSSARY if snapshot_of(db).is_taxonomy else kinds.KEYED_GLOSSARY
        senses = keyed = read_glossary(source, kind, columns)
        rows = pa.arange(0, len(senses))
    else:
        keyed = read_table(key, kinds.PLACEMENT_KEY)
        placed_ids = keyed.fields["sense_id"].to_pylist()
        senses = read_glossary(source, kinds.GLOSSARY, columns, placed_ids)
        _check_unique(keyed)
        rows = _rows_in(senses, keyed)
        _rows_in(keyed, senses)
    fields = senses.fields.select([field.name for field in kinds.GLOSSARY.fields])
    return GoldSet(senses.name, fields, _gold(db, keyed, rows))


def evaluate_systems(
    db: Database,
    systems: Sequence[System],
    source: Source | None,
    key: Source | None,
    columns: Mapping[str, str] | None,
    scheduler: str | None,
    seed: int,
) -> list[PlacementScore]:
    """With no `source`, the senses are leaves of the store's own, which the seed draws."""
    scores = []
    with original_wordnet(db, systems, to_change=source is None) as original:
        if source is None:
            gold_set = read_gold_set(original, hide_leaves(original, seed), None, None)
            gold_set = replace(gold_set, name="hidden leaves")
        else:
            gold_set = read_gold_set(original, source, key, columns)
        for system in systems:
            trained = note_training_items(original, system, item_keys(gold_set.items), "senses")
            answers = run_batch(original, system, gold_set.items, scheduler)
            placements = described(original, gold_set.senses, answers).drop_columns(FROM_SYNSETS)
            judgements = judge(original, gold_set.gold, answers)
            run = NewRun(TASK, system.name, system.settings(db), gold_set.name, len(judgements))
            scores.append(
                _save(db, run._replace(trained_items=trained), judgements, placements=placements)
            )
    return scores


def evaluate_answer_file(
    db: Database, answers: Source, key: Source, senses: Source | None
) -> PlacementScore:
    """The run has judgements and no placements, since neither file holds the senses."""
    keyed, answered = (read_table(table, kinds.PLACEMENT_KEY) for table in (key, answers))
    _check_unique(keyed)
    with original_wordnet(db) as original:
        given = _places(original, answered, _rows_in(keyed, answered))
        gold = _gold(original, keyed, pa.arange(0, len(keyed)))
        judgements = judge(original, gold, given.append_column("rank", _ranks(answered)))
    source = os.fspath(senses) if isinstance(senses, str | os.PathLike) else keyed.name
    run = NewRun(TASK, answered.name, {"file": answered.name}, source, len(judgements))
    return _save(db, run, judgements)


def _save(db: Database, run: NewRun, judgements: pa.Table, **more_rows: pa.Table) -> PlacementScore:
    run_id = save_run(db, run, placement_judgements=judgements, **more_rows)
    return replace(summarise(db, run.system, judgements), run_id=run_id)


def _ranks(answered: InputTable) -> pa.Array:
    if "rank" not in answered.extras.column_names:
        _check_unique(answered)
        return pa.repeat(1, len(answered))
    ranks: dict[tuple[str, int], None] = {}
    columns = answered.fields["sense_id"].to_pylist(), answered.extras["rank"].to_pylist()
    for row, (sense_id, rank) in enumerate(zip(*columns, strict=True)):
        if not re.fullmatch(r"[1-9][0-9]{0,8}", str(rank)):
            raise answered.error(row, f"{rank!r} is no rank. Number a sense's answers from 1.")
        if (sense_id, int(rank)) in ranks:
            raise answered.error(row, f"{sense_id} has rank {rank} twice. Keep one of the rows.")
        ranks[sense_id, int(rank)] = None
    return pa.array([rank for _, rank in ranks], pa.int32())


def _places(db: Database, table: InputTable, rows: pa.Array) -> pa.Table:
    ids = resolve_synsets(db, table)
    columns = {"item": rows, "synset_ids": ids, "synset_id": pc.list_element(ids, 0)}
    return pa.table(columns | {"operation": table.fields["operation"].fill_null("attach")})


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
