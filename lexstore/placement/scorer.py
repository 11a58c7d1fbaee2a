"""Scoring placements against a key, as Task 14 does."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.ingest.table import InputTable
from lexstore.store.database import Database

TOP = 5


@dataclass(frozen=True)
class PlacementScore:
    """`wu_palmer` and `lemma_match` are means over the answered items, as in the task.

    `exact` (the gold synset first), `top_five` and `operation` are shares of all items.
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


def resolve_synsets(db: Database, table: InputTable) -> pa.ChunkedArray:
    """The id of the synset that each row of a key or an answer file names."""
    connection = db.read()
    named = table.fields["synset"]
    connection.register("named", pa.table({"word": named}))
    known = connection.execute("from resolve_ids('named')").to_arrow_table()
    ids = known["synset_id"].take(pc.index_in(named, known["word"].combine_chunks()))
    row = pc.index(pc.and_(named.is_valid(), ids.is_null()), True).as_py()
    if row >= 0:
        raise table.error(
            row,
            f"{named[row]} is no synset of this wordnet. Write it as in dog#n#1, dog.n.01 or "
            "02084071-n.",
        )
    return ids


def score(db: Database, system: str, gold: pa.Table, answers: pa.Table) -> PlacementScore:
    """`gold` has item, synset_id and operation; `answers` has those and rank."""
    connection = db.read()
    connection.register("gold", gold)
    connection.register("given", answers.select(["item", "rank", "synset_id", "operation"]))
    (figures,) = connection.execute(f"""
        with judged as materialized (
            select
                gold.item, gold.synset_id as gold_id, gold.operation as gold_operation,
                given.synset_id, given.operation
            from gold
            left join given on given.item = gold.item and rank = 1
        )
        select
            count(*),
            coalesce(avg(wu_palmer), 0) as mean_wu_palmer,
            coalesce(avg(lemma_match::int), 0),
            count(synset_id) / count(*) as recall,
            if(recall = 0, 0, 2 * mean_wu_palmer * recall / (mean_wu_palmer + recall)),
            count(*) filter (synset_id = gold_id) / count(*),
            (
                select count(distinct item) from gold join given using (item, synset_id)
                where rank <= {TOP}
            ) / count(*),
            count(*) filter (operation = gold_operation) / count(*)
        from judged
        left join task14_scores('judged') using (item)
    """).fetchall()
    return PlacementScore(system, *figures)
