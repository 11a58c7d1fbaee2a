"""The likeliest options as answers: each with its verdict, its path and its reasons."""

import numpy as np
import pyarrow as pa

from lexstore.db.queries import Queries
from lexstore.placement.ranker.options import Numbers, Options

DECIMALS = 4
# The network learns that none of a taxonomy's concepts is right for a term that is off its topic.
# A name alone says less about that, so it takes more to leave it unplaced.
LEAST_IN_A_TAXONOMY = "if(has_definition, 0.5, 0.2)"
ANSWERS = f"""
    with placed as materialized (
        select ranker_chosen.*
        from ranker_chosen
        join ranker_senses using (item)
        where (pos in ('n', 'v') or merge_probability > 0.5)
            and not (is_taxonomy and total_probability < {LEAST_IN_A_TAXONOMY})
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
            when operation = 'attach' and placed.individual > 0.5 then 'instance_hypernym'
            when operation = 'attach' then 'hypernym'
        end as relation,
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
            when name is null then 'there is no synset of this part of speech to choose'
            when pos = 'n' then format(
                'it seems to be off the topic of this taxonomy (the nearest concept is {{}})', name
            )
            else format(
                'no synset seems to mean the same (the nearest is {{}}), and {{}} have no '
                || 'hierarchy to attach to',
                name,
                if(pos = 'a', 'adjectives', 'adverbs')
            )
        end as evidence,
        phrases
    from ranker_senses
    left join placed using (item)
    left join nearest using (item)
    left join placement_reasons('placed', 'ranker_word_matches', 'ranker_matches')
        using (item, synset_id)
    left join first_paths('placed') using (synset_id)
    order by item, rank
"""


def choose(evidence: pa.Table, options: Options, probabilities: Numbers, top: int) -> pa.Table:
    """The evidence for each item's `top` likeliest options, no two with the same synset."""
    total = options.total(probabilities)
    merging = options.total(probabilities * options.is_merge) / total
    # Accepting a false merge drops the user's sense. The chance of attaching is spread over many
    # parents, so a merge that is less likely than not would often come first unless marked down.
    doubt = np.where(options.is_merge, np.minimum(2 * merging, 1) ** 2, 1)
    probabilities = probabilities * doubt * evidence["pos_chance"].to_numpy()[options.candidates]
    order = np.lexsort((-probabilities, options.items))
    _, first_of_synset = np.unique(options.candidates[order], return_index=True)
    order = order[np.sort(first_of_synset)]
    items = options.items[order]
    ranks = np.arange(len(order)) - np.searchsorted(items, items) + 1
    rows = order[ranks <= top]
    candidates = options.candidates[rows]
    columns = {
        "rank": ranks[ranks <= top],
        "operation": np.where(options.is_merge[rows], "merge", "attach"),
        "score": np.bincount(options.candidates, probabilities)[candidates].round(DECIMALS),
        "confidence": probabilities[rows].round(DECIMALS),
        "total_probability": total[rows],
        "merge_probability": options.total(probabilities * options.is_merge)[rows],
    }
    chosen = evidence.take(candidates)
    for name, values in columns.items():
        chosen = chosen.append_column(name, pa.array(values))
    return chosen


def explained(queries: Queries, chosen: pa.Table) -> pa.Table:
    """Reads the tables that gathering the evidence left with `queries`."""
    return queries.table(ANSWERS, ranker_chosen=chosen)
