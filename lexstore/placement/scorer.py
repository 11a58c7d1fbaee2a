"""Scoring placements against a key, as Task 14 does."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.lexicon.lookup import foreign_id_reason
from lexstore.tabular.reader import InputTable

TOP = 5
JUDGEMENTS = """
    with judged as materialized (
        select
            gold.item, gold.synset_id as gold_id, gold.operation as gold_operation,
            given.synset_id, given.operation
        from gold
        left join given on given.item = gold.item and rank = 1
    ),
    found as (
        select item, min(rank) as gold_rank from gold join given using (item, synset_id)
        group by item
    )
    select
        item, gold_id, gold_operation, gold_rank, wu_palmer, lemma_match,
        if(synset_id is null, null, operation = gold_operation) as operation_match
    from judged
    left join task14_scores('judged') using (item)
    left join found using (item)
    order by item
"""
FIGURES = "select placement_figures(wu_palmer, lemma_match, gold_rank, operation_match) from judged"


@dataclass(frozen=True)
class PlacementScore:
    """`wu_palmer` and `lemma_match` are means over the answered items, as in the task.

    `exact` (the gold synset first), `top_five` and `operation` are shares of all items.
    `run_id` is the run that the answers were saved as, if they were.
    """

    system: str
    items: int
    wu_palmer: float
    lemma_match: float
    recall: float
    f1: float
    exact: float
    top_five: float
    operation: float
    run_id: int | None = None


def resolve_synsets(db: Database, table: InputTable) -> pa.ChunkedArray:
    """The id of the synset that each row of a key or an answer file names."""
    named = table.fields["synset"]
    known = Queries(db.read()).table("from resolve_ids('named')", named=pa.table({"word": named}))
    ids = known["synset_id"].take(pc.index_in(named, known["word"].combine_chunks()))
    row = pc.index(pc.and_(named.is_valid(), ids.is_null()), True).as_py()
    if row >= 0:
        raise table.error(
            row,
            foreign_id_reason(db.read(), named[row].as_py())
            or f"{named[row]} is no synset of this wordnet. Write it as in dog#n#1, dog.n.01 or "
            "02084071-n.",
        )
    return ids


def judge(db: Database, gold: pa.Table, answers: pa.Table) -> pa.Table:
    """Rows for placement_judgements. `gold` has item, synset_id, operation; `answers` rank too."""
    given = answers.select(["item", "rank", "synset_id", "operation"])
    return Queries(db.read()).table(JUDGEMENTS, gold=gold, given=given)


def summarise(db: Database, system: str, judgements: pa.Table) -> PlacementScore:
    (figures,) = Queries(db.read()).column(FIGURES, judged=judgements)
    return PlacementScore(system, len(judgements), **figures)


def score(db: Database, system: str, gold: pa.Table, answers: pa.Table) -> PlacementScore:
    return summarise(db, system, judge(db, gold, answers))
