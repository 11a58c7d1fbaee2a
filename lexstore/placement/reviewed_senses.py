"""A person's decisions as labelled senses: those of a marked review sheet, or all accepted ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.ingest.glossaries.reader import convert
from lexstore.ingest.taxonomies.languages import LanguageChoice
from lexstore.placement.gold import GoldSet, read_gold_set
from lexstore.placement.items import TEXTS
from lexstore.progress import warn
from lexstore.review.fields import REVIEW, read_review
from lexstore.review.plan import plan
from lexstore.review.sheets import Unmarked, read_decisions
from lexstore.tabular.layout import Finder
from lexstore.tabular.reader import InputTable, Source
from lexstore.tabular.sources import read_cells

MARKS_OF_A_REVIEW = {"accept", "same_as", "review_key"}
ACCEPTED = """
    select
        sense_id, term, pos, definition, domain, operation,
        [target_id] || other_parents as synset_ids
    from accepted_senses
"""
INGESTED = "select id from synsets semi join targets using (id) where origin <> 'accepted'"


def read_labelled(
    db: Database, source: Source | None, key: Source | None, columns: Mapping[str, str] | None
) -> GoldSet:
    """The senses to train on or to score. A sheet's unmarked rows are unreviewed, and left out."""
    if source is None:
        return _gold_set(db, "the store", Queries(db.read()).table(ACCEPTED).to_pylist())
    if key is None:
        language = LanguageChoice.of(db)
        finder = Finder(replace(REVIEW, language=language.wanted), columns or {})
        source = read_cells(source, finder, partial(convert, language=language))
        if (layout := finder.find(source)) and MARKS_OF_A_REVIEW & layout.places.keys():
            sheet = read_review(source, columns, language)
            return _gold_set(db, sheet.name, _decided_senses(db, sheet))
    return read_gold_set(db, source, key, columns)


def _decided_senses(db: Database, sheet: InputTable) -> list[dict[str, Any]]:
    decisions = read_decisions(db.read(), sheet, Unmarked())
    return [
        {
            "sense_id": decision.keys.sense_id,
            "term": outcome.term,
            "pos": outcome.pos,
            "definition": decision.sense.definition or None,
            "domain": decision.sense.domain or None,
            "operation": outcome.operation,
            "synset_ids": outcome.targets,
        }
        for outcome in plan(db.read(), decisions).outcomes
        if (decision := outcome.decision).is_taken and not decision.existing
    ]


def _gold_set(db: Database, name: str, senses: Sequence[dict[str, Any]]) -> GoldSet:
    targets = {"id": [id for sense in senses for id in sense["synset_ids"]]}
    ingested = set(Queries(db.read()).column(INGESTED, targets=targets))
    rows = [
        sense | {"sense_id": sense["sense_id"] or str(number), "synset_ids": ids}
        for number, sense in enumerate(senses, 1)
        if (ids := [id for id in sense["synset_ids"] if id in ingested])
    ]
    if left_out := len(senses) - len(rows):
        warn(f"Senses that are placed at new synsets are left out: {left_out:,}.")
    places = [("synset_ids", pa.list_(pa.string())), ("operation", pa.string())]
    schema = pa.schema([("sense_id", pa.string()), *TEXTS, *places])
    return GoldSet(name, pa.Table.from_pylist(rows, schema))
