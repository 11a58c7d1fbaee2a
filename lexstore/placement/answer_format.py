"""Task 14's own answer format: item id, lemma#pos#number, operation."""

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered

ANSWERS = """
    select sense_id, concat_ws('#', replace(form, ' ', '_'), pos, sense_number) as synset, operation
    from placed
    join senses using (synset_id)
    where rank = 1 and position = 1
    order by item
"""


def as_task_answers(db: Database, placements: pa.Table) -> pa.Table:
    """The best candidate of each placed sense. The task leaves unanswered items out."""
    placed = placements.select(["sense_id", "rank", "synset_id", "operation"])
    return Queries(db.read()).table(ANSWERS, placed=numbered(placed))
