"""The two baselines of Task 14."""

from dataclasses import dataclass

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.runs.system import System

CHUNK_SIZE = 20_000
FIRST_WORD = """
    select
        item, 1 as rank, synset_id,
        if(synset_id is null, null, 'attach') as operation,
        coalesce(
            'the first head word is "' || word || '"',
            'the definition has no head word that the wordnet knows'
        ) as evidence,
        if(synset_id is null, null, [word]) as phrases
    from items
    left join first_head_words('items') using (item)
    order by item
"""
RANDOM = """
    with choices as (
        select pos, synset_id, row_number() over (partition by pos order by synset_id) - 1 as number
        from gloss_numbers
    ),
    sizes as (select pos, count(*) as size from gloss_numbers group by pos),
    draws as (
        select
            item, coalesce(pos, 'n') as pos,
            md5_number_lower(concat_ws(' ', ?, term, definition)) as draw
        from items
    )
    select
        item, 1 as rank, synset_id,
        if(synset_id is null, null, if(draw % 2 = 0, 'merge', 'attach')) as operation,
        'drawn at random' as evidence
    from (select *, (draw // 2 % size)::bigint as number from draws left join sizes using (pos))
    left join choices using (pos, number)
    order by item
"""


@dataclass(frozen=True)
class FirstWord(System):
    """Attach a sense under the first sense of its definition's first head word."""

    name = "first-word"
    chunk_size = CHUNK_SIZE

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        return Queries(db.read()).table(FIRST_WORD, items=items)


@dataclass(frozen=True)
class Random(System):
    """Draw a synset of the right part of speech and an operation, from the seed and the words."""

    name = "random"
    chunk_size = CHUNK_SIZE
    seed: int = 0

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        return Queries(db.read()).table(RANDOM, str(self.seed), items=items)
