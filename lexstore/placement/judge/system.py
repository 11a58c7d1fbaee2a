"""The ranker with a judge, as a system of `place`."""

from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, table_of
from lexstore.errors import LexstoreError
from lexstore.placement.judge.choices import choices_for
from lexstore.placement.judge.endpoint import Endpoint, Question
from lexstore.placement.ranker.system import Ranker
from lexstore.runs.system import System

CANDIDATES = 10
SURE = 0.8
CHOSEN = pa.schema({"item": pa.int32(), "choice": pa.int32()})
QUESTIONS = f"""
    with candidates as (
        select item, rank, operation, definition, list(lemma order by position) as words
        from answers
        join synsets on id = answers.synset_id
        join senses using (synset_id)
        where rank <= {CANDIDATES}
        group by all
    )
    select
        item,
        struct_pack(term, answers.pos, asked.definition, domain := coalesce(domain, ?)),
        list(
            struct_pack(number := c.rank, c.operation, words, c.definition) order by c.rank
        )
    from answers
    join asked using (item)
    join candidates as c using (item)
    where answers.rank = 1 and confidence < {SURE}
    group by all
    order by item
"""
# The ranker's confidences were measured without a judge, so they don't hold for a judged row.
JUDGED = """
    select answers.* replace (
        case when rank = choice then 1 when rank < choice then rank + 1 else rank end as rank,
        case when choice is null then confidence end as confidence,
        case
            when choice is null then evidence
            when rank = choice then concat_ws(
                '; ', format('the judge {} chose the ranker''s candidate {}', $1, rank),
                nullif(evidence, '')
            )
            else concat_ws('; ', format('the judge {} chose another', $1), nullif(evidence, ''))
        end as evidence
    )
    from answers
    left join chosen using (item)
    where choice is distinct from 0
    union all by name
    select
        item, pos, rank, 'unplaced' as verdict,
        format('the judge {} chose none of the ranker''s candidates', $1) as evidence
    from answers
    join chosen using (item)
    where choice = 0 and rank = 1
"""


@dataclass(frozen=True)
class JudgedRanker(System):
    name = Ranker.name
    chunk_size = Ranker.chunk_size
    ranker: Ranker
    endpoint: Endpoint

    def prepare(self, db: Database) -> None:
        self.ranker.prepare(db)

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        return replace(self.ranker, top=max(self.ranker.top, CANDIDATES)).answer(db, items)

    def revise(self, db: Database, items: pa.Table, answers: pa.Table) -> pa.Table:
        with Queries(db.read()).keep(answers=answers) as queries:
            unsure = queries.rows(QUESTIONS, self.ranker.domain, asked=items)
            choices = choices_for(self.endpoint, [Question(*row[1:]) for row in unsure])
            chosen = table_of(zip((row[0] for row in unsure), choices, strict=True), CHOSEN)
            first = f"from ({JUDGED}) where rank <= $2 order by item, rank"
            return queries.table(first, self.endpoint.model, self.ranker.top, chosen=chosen)

    def settings(self, db: Database) -> dict[str, Any]:
        judge = {"judge": self.endpoint.host, "judge_model": self.endpoint.model}
        return self.ranker.settings(db) | judge


def judged(system: System, url: str, model: str) -> System:
    if not isinstance(system, Ranker):
        raise LexstoreError(
            f"A judge chooses among the ranker's candidates, not those of {system.name}. "
            "Leave out `system=` or `judge=`."
        )
    return JudgedRanker(system, Endpoint.parse(url, model))
