"""The likeliest options as answers: each with its verdict, its path and its reasons."""

import numpy as np
import pyarrow as pa

from lexstore.db.queries import with_columns
from lexstore.placement.ranker.options import Numbers, Options

DECIMALS = 4
# Reads the rows of `choose` as ranker_chosen, and the tables that `gather_evidence` keeps.
ANSWERS = """
    with placed as materialized (
        from ranker_chosen
        where (pos in ('n', 'v') or merge_probability > 0.5)
            -- The network learns that none of a taxonomy's concepts is right for a term that is off
            -- its topic. That signal is weaker for a term with no definition, so the threshold for
            -- rejecting one is lower.
            and not (is_taxonomy and total_probability < if(has_definition, 0.5, 0.2))
    ),
    nearest as (
        select item, name from ranker_chosen join synsets on id = synset_id where rank = 1
    )
    select
        item, pos, coalesce(rank, 1) as rank, synset_id, operation,
        if(placed.individual > 0.5, 'instance_hypernym', 'hypernym') as relation,
        case
            when synset_id is null then 'unplaced'
            when operation = 'attach' then 'new concept'
            when known is null then 'new word'
            else 'known sense'
        end as verdict,
        case
            when synset_id is not null then reasons
            when name is null then 'there is no synset of this part of speech to choose'
            when pos = 'n' then format(
                'it seems to be off the topic of the concepts searched (the nearest is {})', name
            )
            else 'no synset seems to mean the same (the nearest is ' || name || '), and '
                || if(pos = 'a', 'adjectives', 'adverbs') || ' have no hierarchy to attach to'
        end as evidence,
        score, confidence, path, phrases
    from ranker_senses
    left join placed using (item, pos)
    left join nearest using (item)
    left join placement_reasons('placed', 'ranker_word_matches') using (item, synset_id)
    left join first_paths('placed') using (synset_id)
    order by item, rank
"""


def choose(options: Options, probabilities: Numbers, top: int) -> pa.Table:
    """The evidence for each item's `top` likeliest options, no two with the same synset."""
    total = options.total(probabilities)
    merging = options.total(probabilities * options.is_merge) / total
    # Accepting a wrong merge loses the user's sense. The probability of attaching is spread over
    # many parents, so an unlikely merge would often rank first. Merges are therefore penalised when
    # their total probability is under a half.
    doubt = np.where(options.is_merge, np.minimum(2 * merging, 1) ** 2, 1)
    probabilities = probabilities * doubt * options.column("pos_chance").to_numpy()
    rows, ranks = options.best(probabilities, top)
    return with_columns(
        options.evidence.take(options.candidates[rows]),
        rank=ranks,
        operation=np.where(options.is_merge[rows], "merge", "attach"),
        score=options.synset_total(probabilities)[rows].round(DECIMALS),
        confidence=probabilities[rows].round(DECIMALS),
        total_probability=total[rows],
        merge_probability=options.total(probabilities * options.is_merge)[rows],
    )
