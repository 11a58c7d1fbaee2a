"""From the chances of an item's options to its operation and its ranked candidates."""

import numpy as np
import pyarrow as pa

from lexstore.placement.ranker.options import Numbers, Options

DECIMALS = 4


def choose(options: Options, scores: Numbers, top: int) -> pa.Table:
    """Up to `top` options for each item, no two with the same synset.

    The first is the best option of the likelier operation: the chance of attaching is spread over
    many parents, so the likeliest single option would too often be a merge. The others follow by
    the chance that their synset is the right one.
    """
    chances = options.chances(scores)
    merge_chances = options.total(chances * options.is_merge)
    has_no_parents = options.total(~options.is_merge) == 0
    merges = (merge_chances > 0.5) | has_no_parents
    is_first = (options.ranks(scores) == 0) & (options.is_merge == merges)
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
        }
    )
