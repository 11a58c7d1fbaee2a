"""Reading senses whose place is known, and lists of places: a key, or a program's answers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, with_columns
from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.ingest.taxonomies.languages import LanguageChoice
from lexstore.lexicon import lookup
from lexstore.lexicon.snapshot import snapshot_of
from lexstore.progress import warn
from lexstore.tabular import kinds
from lexstore.tabular.reader import InputTable, Source, read_table

SYNSETS_NAMED = "select word, synset_id from resolve_ids('named') where synset_id is not null"
# The output of `place` marks an instance in the column `relation`, and not in `operation`.
ANSWERS = replace(kinds.PLACEMENT_KEY, fields=(*kinds.PLACEMENT_KEY.fields, kinds.RELATION))


class GoldSet(NamedTuple):
    """The senses have the columns `synset_ids` (the right ones, best first) and `operation`."""

    name: str
    senses: pa.Table


def read_gold_set(
    db: Database, source: Source, key: Source | None, columns: Mapping[str, str] | None
) -> GoldSet:
    """Read senses and their right synsets, from the `key` file or else from their own columns."""
    language = LanguageChoice.of(db)
    if key is None:
        kind = kinds.PARENTED_GLOSSARY if snapshot_of(db).is_taxonomy else kinds.KEYED_GLOSSARY
        senses = read_glossary(source, kind, columns, language=language)
        return GoldSet(senses.name, _gold_places(db, senses))
    keyed = read_table(key, kinds.PLACEMENT_KEY)
    placed_ids = keyed.fields["sense_id"].to_pylist()
    senses = read_glossary(source, kinds.GLOSSARY, columns, placed_ids, language)
    _rows_in(senses, keyed)
    gold = _gold_places(db, keyed).take(_rows_in(keyed, senses))
    places = {name: gold[name] for name in ("synset_ids", "operation")}
    return GoldSet(senses.name, with_columns(senses.fields, **places))


def read_answers(db: Database, answers: Source, key: Source) -> tuple[GoldSet, str, pa.Table]:
    """The key, the name of the answers, and the answers as a system gives them."""
    keyed = read_table(key, kinds.PLACEMENT_KEY)
    answered = read_table(answers, ANSWERS)
    gold, places = _gold_places(db, keyed), _places(db, answered)
    first = pc.list_element(places["synset_ids"], 0)
    given = with_columns(places, item=_rows_in(keyed, answered), synset_id=first)
    return GoldSet(keyed.name, gold), answered.name, with_columns(given, rank=_ranks(answered))


def _gold_places(db: Database, keyed: InputTable) -> pa.Table:
    if not len(keyed):
        raise LexstoreError(f"{keyed.name} has no rows to score. Check the file.")
    if (row := pc.index(keyed.fields["synset"].is_null(), True).as_py()) >= 0:
        raise keyed.error(row, "the gold synset is missing. Fill it in, or remove the row.")
    return _places(db, keyed)


def _places(db: Database, table: InputTable) -> pa.Table:
    """The rows with the `synset_ids` that each names. A cell may list several."""
    cells = table.fields["synset"].fill_null("").to_pylist()
    words = list({word for cell in cells for word in (cell, *_listed(cell))})
    id_of = dict(Queries(db.read()).rows(SYNSETS_NAMED, named={"word": words}))
    ids = []
    for row, cell in enumerate(cells):
        names = [cell] if cell in id_of else _listed(cell)
        for name in names:
            if name not in id_of:
                id_of[name] = _find_synset(db, table, row, name)
        found = list(dict.fromkeys(id_of[name] for name in names if id_of[name]))
        if names and not found:
            warn(f"{table.where(row)}: {cell} is not in this taxonomy, and counts as missed.")
        ids.append(found or names or [None])
    return with_columns(
        table.fields,
        synset_ids=pa.array(ids, pa.list_(pa.string())),
        operation=table.fields["operation"].fill_null("attach"),
    )


def _find_synset(db: Database, table: InputTable, row: int, name: str) -> str | None:
    """The id of a word's only sense, or None for a concept outside the store's taxonomy."""
    senses = lookup.senses(db, name)
    if len(senses) == 1:
        return senses[0].synset_id
    # An ontology's terms may lie under those of another, which its file only mentions.
    if ":" in name and snapshot_of(db).is_taxonomy:
        return None
    raise table.error(
        row,
        lookup.foreign_id_reason(db.read(), name)
        or f"{name} is no synset of this store. Write its name or its id, as "
        "`Store.lookup()` shows them.",
    )


def _listed(cell: str) -> list[str]:
    """The synsets that a cell lists. Spaces separate only ids, since labels may contain spaces."""
    words = re.findall(r"[^\s;|]+", cell)
    if all(re.search(r"[\d:]", word) for word in words):
        return words
    return [name.strip() for name in re.split("[;|]", cell) if name.strip()]


def _rows_in(table: InputTable, other: InputTable) -> pa.Array:
    """For each row of `other`, the one row of `table` with its sense id."""
    row_of: dict[str, int] = {}
    for row, sense_id in enumerate(table.fields["sense_id"].to_pylist()):
        if row_of.setdefault(sense_id, row) != row:
            raise table.error(row, f"{sense_id} is listed a second time. Keep one of the rows.")
    wanted = other.fields["sense_id"].to_pylist()
    for row, sense_id in enumerate(wanted):
        if sense_id not in row_of:
            remedy = "Check that the two files belong together."
            raise other.error(row, f"{sense_id} is not in {table.name}. {remedy}")
    return pa.array([row_of[sense_id] for sense_id in wanted], pa.int32())


def _ranks(answered: InputTable) -> pa.Array:
    """Each answer's rank. Without a `rank` column, a sense may have only one answer."""
    if "rank" not in answered.extras.column_names:
        _rows_in(answered, answered)
        return pa.repeat(1, len(answered))
    ranks, seen = list(map(str, answered.extras["rank"].to_pylist())), set()
    for row, sense_id in enumerate(answered.fields["sense_id"].to_pylist()):
        rank = ranks[row]
        if not re.fullmatch(r"[1-9][0-9]{0,8}", rank):
            raise answered.error(row, f"{rank!r} is no rank. Number a sense's answers from 1.")
        if (sense_id, rank) in seen:
            raise answered.error(row, f"{sense_id} has rank {rank} twice. Keep one of the rows.")
        seen.add((sense_id, rank))
    return pa.array(map(int, ranks), pa.int32())
