"""From the chances of an item's options to its operation and its ranked candidates."""

import numpy as np
import pyarrow as pa

from lexstore.db.queries import Queries
from lexstore.placement.ranker.options import Flags, Numbers, Options

DECIMALS = 4
# When no parent is likelier than not, the first few are compared by how near they would be.
CONTENDERS = 8
POSSIBLE_PARENTS = 16
NEARNESS_WEIGHT = 2

EXPECTED_NEARNESS = f"""
    with pairs as (
        select contender.option, contender.synset_id as id_a, other.synset_id as id_b, other.chance
        from ranker_parents as contender
        join ranker_parents as other using (item)
        where contender.place < {CONTENDERS}
    )
    select option, coalesce(weighted_avg(wup, chance), 0) as nearness
    from taxonomy_similarities('pairs')
    group by option
"""


def choose(
    queries: Queries, evidence: pa.Table, options: Options, scores: Numbers, top: int
) -> pa.Table:
    """Up to `top` options for each item, no two with the same synset.

    The first is the best option of the likelier operation: the chance of attaching is spread over
    many parents, so the likeliest single option would too often be a merge. The others follow by
    the chance that their synset is the right one.
    """
    chances = options.chances(scores)
    merge_chances = options.total(chances * options.is_merge)
    merges = (merge_chances > 0.5) | (options.total(~options.is_merge) == 0)
    is_open = options.is_merge == merges
    # The hierarchy of verbs is too flat for nearness to tell.
    parents = is_open & ~merges & options.is_noun
    nearness = _expected_nearness(queries, evidence, options, chances, parents)
    is_first = is_open & (options.ranks(chances + NEARNESS_WEIGHT * nearness) == 0)
    synset_chances = np.bincount(options.candidates, chances)[options.candidates]

    order = np.lexsort((-chances, -synset_chances, ~is_first, options.items))
    _, first_of_synset = np.unique(options.candidates[order], return_index=True)
    order = order[np.sort(first_of_synset)]
    items = options.items[order]
    ranks = np.arange(len(order)) - np.searchsorted(items, items) + 1
    rows = order[ranks <= top]
    return pa.table(
        {
            "item": options.items[rows],
            "rank": ranks[ranks <= top],
            "option": rows,
            "candidate": options.candidates[rows],
            "operation": np.where(options.is_merge[rows], "merge", "attach"),
            "score": synset_chances[rows].round(DECIMALS),
            "confidence": chances[rows].round(DECIMALS),
            "merge_chance": merge_chances[rows],
            "is_compromise": (is_first & (options.ranks(chances) > 0))[rows],
        }
    )


def _expected_nearness(
    queries: Queries,
    evidence: pa.Table,
    options: Options,
    chances: Numbers,
    is_parent: Flags,
) -> Numbers:
    """Each contender's expected Wu-Palmer similarity to the right parent, and else 0."""
    places = options.ranks(chances)
    is_in_doubt = options.total(chances > 0.5) == 0
    rows = np.flatnonzero(is_parent & is_in_doubt & (places < POSSIBLE_PARENTS))
    nearness = np.zeros(len(options))
    if len(rows):
        columns = {
            "option": rows,
            "item": options.items[rows],
            "synset_id": evidence["synset_id"].take(options.candidates[rows]),
            "place": places[rows],
            "chance": chances[rows],
        }
        found = queries.table(EXPECTED_NEARNESS, ranker_parents=pa.table(columns))
        nearness[found["option"].to_numpy()] = found["nearness"].to_numpy()
    return nearness
