"""Placing one sense or a batch with any system."""

from dataclasses import dataclass, fields

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered, table_of, with_columns
from lexstore.placement.items import OPTIONAL, TEXTS, as_items, with_missing
from lexstore.placement.related_rows.suggestions import suggestions
from lexstore.progress import note
from lexstore.review.columns import BLANK_COLUMNS
from lexstore.review.translations import as_json, translations_of_rows
from lexstore.runs.batch import resumable_batch, run_batch
from lexstore.runs.saved import NewRun, save_run
from lexstore.runs.system import System
from lexstore.tabular.reader import InputTable

TASK = "place"
# Shown with the answers and not saved with them, as they can be derived again.
FROM_SYNSETS = ["synset", "synset_definition", "review_key"]
DESCRIBED = """
    with terms as (select term as word from asked)
    select
        item, sense_id, term, coalesce(asked.pos, answers.pos) as pos, asked.definition,
        rank::integer as rank, operation,
        if(operation = 'attach', coalesce(answers.relation, 'hypernym'), null) as relation,
        if(note is null, verdict, 'obsolete') as verdict,
        synset_id, name as synset, synsets.definition as synset_definition,
        score, confidence, path, concat_ws('; ', note, evidence) as evidence, phrases,
        review_key(term, coalesce(asked.pos, answers.pos), asked.definition, synset_id, operation)
            as review_key
    from answers
    join asked using (item)
    left join synsets on id = synset_id
    left join obsolete_notes('terms') on word = term
    order by item, rank
"""
TASK_ANSWERS = """
    select sense_id, concat_ws('#', replace(form, ' ', '_'), pos, sense_number) as synset, operation
    from placed
    join senses using (synset_id)
    where rank = 1 and position = 1
    order by item
"""


@dataclass(frozen=True)
class Placement:
    """A candidate place for a sense. Without a synset, `evidence` says why there is none."""

    term: str
    pos: str | None
    rank: int
    operation: str | None
    verdict: str | None
    synset_id: str | None
    synset: str | None
    synset_definition: str | None
    score: float | None
    confidence: float | None
    path: str | None
    evidence: str
    phrases: list[str] | None
    relation: str | None


def place_one(
    db: Database, system: System, term: str, pos: str | None, definition: str | None
) -> list[Placement]:
    sense = with_columns(table_of([(term, pos, definition, None)], TEXTS), sense_id=["1"])
    rows = described(db, sense, run_batch(db, system, as_items(sense)))
    names = [field.name for field in fields(Placement)]
    return [Placement(**row) for row in rows.select(names).to_pylist()]


def place_many(db: Database, system: System, senses: InputTable, scheduler: str | None) -> pa.Table:
    """Answer a batch, save it as a run, and return it as a review sheet."""
    translations = pa.array(map(as_json, translations_of_rows(db.read(), senses)), pa.string())
    with resumable_batch(db, system, as_items(senses.fields), scheduler) as answers:
        rows = described(db, senses.fields, answers)
        given = senses.fields.take(rows["item"])
        related = suggestions(db, rows.filter(pc.field("rank") == 1))
        hints = {name: values.take(rows["item"]) for name, values in related.items()}
        rows = with_columns(rows, relation=pc.coalesce(given["relation"], rows["relation"]))
        details = {name: given[name] for name in ("synonyms", "domain", "example")}
        saved = with_columns(rows, **hints, **details, is_pos_guessed=given["pos"].is_null())
        saved = with_columns(saved, synset_name=rows["synset"])
        saved = with_columns(saved, translations=translations.take(rows["item"]))
        run = NewRun(TASK, system.name, system.settings(db), senses.name, len(senses))
        run_id = save_run(db, run, placements=saved.drop_columns(FROM_SYNSETS))
    unplaced = rows["synset_id"].null_count
    note(f"Saved as run {run_id}: {len(senses) - unplaced:,} placed, {unplaced:,} unplaced.")
    # The columns that a reviewer fills in follow the synset's definition, the last thing they read.
    blanks = dict.fromkeys(BLANK_COLUMNS, pa.nulls(len(rows), pa.string()))
    for name, values in (blanks | hints).items():
        rows = rows.add_column(rows.column_names.index("score"), name, values)
    rows = rows.add_column(0, "run_id", pa.repeat(pa.scalar(run_id, pa.int32()), len(rows)))
    return senses.with_extras(rows).drop_columns("item")


def described(db: Database, senses: pa.Table, answers: pa.Table) -> pa.Table:
    """Join each answer to the sense that it places and the synset that it names."""
    asked = numbered(senses.select(["sense_id", "term", "pos", "definition"]))
    return Queries(db.read()).table(DESCRIBED, answers=with_missing(answers, OPTIONAL), asked=asked)


def as_task_answers(db: Database, placements: pa.Table) -> pa.Table:
    """Task 14's own format: item id, lemma#pos#number, operation. Unplaced senses are left out."""
    placed = placements.select(["sense_id", "rank", "synset_id", "operation"])
    return Queries(db.read()).table(TASK_ANSWERS, placed=numbered(placed))
