"""The chosen candidates as answers: each with its verdict, its path and its reasons."""

import pyarrow as pa

from lexstore.db.queries import Queries

ANSWERS = """
    with placed as materialized (
        select ranker_chosen.*
        from ranker_chosen
        join ranker_items using (item)
        where pos in ('n', 'v') or merge_chance > 0.5
    ),
    nearest as (
        select item, name from ranker_chosen join synsets on id = synset_id where rank = 1
    )
    select
        item,
        pos,
        coalesce(rank, 1) as rank,
        synset_id,
        operation,
        case
            when synset_id is null then 'unplaced'
            when operation = 'attach' then 'new concept'
            when known is null then 'new word'
            else 'known sense'
        end as verdict,
        score,
        confidence,
        path,
        case
            when synset_id is not null then array_to_string(
                reasons || if(definition is null, ['judged by the name alone'], []), '; '
            )
            when name is null then 'the wordnet has no synset of this part of speech'
            else format(
                'no synset seems to mean the same (the nearest is {}), and {} have no hierarchy '
                || 'to attach to',
                name,
                if(pos = 'a', 'adjectives', 'adverbs')
            )
        end as evidence,
        phrases
    from ranker_items
    left join placed using (item)
    left join nearest using (item)
    left join placement_reasons('placed', 'ranker_clues', 'ranker_pointers') using (item, synset_id)
    left join first_paths('placed') using (synset_id)
    order by item, rank
"""


def explained(queries: Queries, chosen: pa.Table, evidence: pa.Table) -> pa.Table:
    """Reads the tables that gathering `evidence` left with `queries`."""
    rows = evidence.take(chosen["candidate"])
    for name in chosen.drop_columns("item").column_names:
        rows = rows.append_column(name, chosen[name])
    return queries.table(ANSWERS, ranker_chosen=rows)
