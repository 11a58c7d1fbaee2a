"""The two baselines of Task 14."""

from dataclasses import dataclass
from typing import ClassVar

import pyarrow as pa

from lexstore.store.database import Database


@dataclass(frozen=True)
class _Baseline:
    chunk_size: ClassVar[int] = 20_000

    def prepare(self, db: Database) -> None:
        """A baseline needs nothing but the wordnet."""

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        connection = db.read()
        connection.register("items", items)
        return connection.execute(self.query()).to_arrow_table()

    def query(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class FirstWord(_Baseline):
    """Attach a sense under the first sense of its definition's first head word."""

    name: ClassVar[str] = "first-word"

    def query(self) -> str:
        return """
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


@dataclass(frozen=True)
class Random(_Baseline):
    """Draw a synset of the right part of speech and an operation, from the seed and the words."""

    name: ClassVar[str] = "random"
    seed: int = 0

    def query(self) -> str:
        return f"""
            with choices as (
                select pos, list(synset_id order by synset_id) as ids
                from gloss_numbers
                group by pos
            ),
            draws as (
                select
                    item, coalesce(pos, 'n') as pos,
                    md5_number_lower(concat_ws(' ', {self.seed:d}, term, definition)) as draw
                from items
            )
            select
                item, 1 as rank,
                ids[(draw // 2 % len(ids))::bigint + 1] as synset_id,
                if(synset_id is null, null, if(draw % 2 = 0, 'merge', 'attach')) as operation,
                'drawn at random' as evidence
            from draws
            left join choices using (pos)
            order by item
        """
