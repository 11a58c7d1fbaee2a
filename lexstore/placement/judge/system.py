"""The ranker with the user's own language model as a judge of its unsure answers."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.placement.judge.replies import NoChoice
from lexstore.placement.ranker.system import Ranker

CANDIDATES = 10
SURE = 0.8
QUESTIONS = f"""
    with candidates as (
        select item, rank as number, operation, list(lemma order by position) as words, definition
        from answers
        join synsets on id = answers.synset_id
        join senses using (synset_id)
        where rank <= {CANDIDATES}
        group by all
    )
    select
        item,
        struct_pack(term, answers.pos, asked.definition, domain := coalesce(domain, ?)) as entry,
        list(struct_pack(number, c.operation, words, c.definition) order by number) as candidates
    from answers
    join asked using (item)
    join candidates as c using (item)
    where rank = 1 and confidence < {SURE}
    group by all
    order by item
"""
# The ranker's confidences were measured without a judge, so they don't hold for a judged row.
JUDGED = """
    with judged as (
        select answers.* replace (
            case when rank = choice then 1 when rank < choice then rank + 1 else rank end as rank,
            if(choice is null, confidence, null) as confidence,
            case
                when no_choice is not null
                    then format('{} {}, so the ranker decided; {}', $1, no_choice, evidence)
                when choice is null then evidence
                when rank = choice
                    then format('{} chose the ranker''s candidate {}; {}', $1, rank, evidence)
                else format('{} chose another; {}', $1, evidence)
            end as evidence
        )
        from answers
        left join chosen using (item)
        where choice is distinct from 0
        union all by name
        select item, pos, rank, 'unplaced' as verdict,
            format('{} chose none of the ranker''s candidates', $1) as evidence
        from answers
        join chosen using (item)
        where choice = 0 and rank = 1
    )
    from judged where rank <= $2 order by item, rank
"""


@dataclass(frozen=True, kw_only=True)
class JudgedRanker(Ranker):
    judge: str
    judge_model: str

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        return Ranker(max(self.top, CANDIDATES), self.domain, self.under).answer(db, items)

    def revise(self, db: Database, items: pa.Table, answers: pa.Table) -> pa.Table:
        # This is imported here so that a cluster's workers, which only rank, don't need openai.
        from lexstore.placement.judge.batch import judge_all

        with Queries(db.read()).keep(answers=answers) as queries:
            unsure = queries.table(QUESTIONS, self.domain, asked=items)
            questions = unsure.drop_columns("item").to_pylist()
            outcomes = judge_all(self.judge, self.judge_model, questions)
            choices = [None if isinstance(each, NoChoice) else each for each in outcomes]
            reasons = [each.value if isinstance(each, NoChoice) else None for each in outcomes]
            chosen = pa.table(
                {
                    "item": unsure["item"],
                    "choice": pa.array(choices, pa.int32()),
                    "no_choice": pa.array(reasons, pa.string()),
                }
            )
            return queries.table(JUDGED, f"the judge {self.judge_model}", self.top, chosen=chosen)

    def settings(self, db: Database) -> dict[str, Any]:
        host = urlsplit(self.judge).netloc
        return super().settings(db) | {"judge": host, "judge_model": self.judge_model}
