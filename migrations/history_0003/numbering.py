"""Ordering a wordnet's log so that its accepted senses keep their numbers, and so their names.

A word's senses used to be numbered by when each was first accepted, whatever its words and its
synset were then. Now they are numbered by when the log first puts the word in the synset. The two
differ only if an edit gave an early sense a word or a synset after a later sense had that word.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from .changes import Change
from .entries import Entry
from .records import form_of

GIVES_A_WORD = ("add", "relabel", "add synonym")


def in_order_of_senses(changes: Sequence[Change], senses: Iterable[Entry]) -> list[Change]:
    """The changes in their own order, except for those that must wait for an earlier sense.

    Of the `senses` that give one synset the same word, the first counts.
    """
    by_concept: dict[str, list[int]] = defaultdict(list)
    first_mentions: dict[tuple[str, str], int] = {}
    for index, change in enumerate(changes):
        by_concept[change.synset_id].append(index)
        if change.kind in GIVES_A_WORD:
            first_mentions.setdefault((change.synset_id, form_of(change.new_value or "")), index)

    ranks: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for sense in senses:
        for form in map(form_of, sense.words):
            if (sense.synset_id, form) in first_mentions:
                index = first_mentions[sense.synset_id, form]
                ranks[form, sense.pos].setdefault(index, sense.first_accepted)
    by_word = [sorted(rank, key=rank.__getitem__) for rank in ranks.values()]

    order = _sorted_within_chains(len(changes), [*by_concept.values(), *by_word])
    return [changes[index] for index in order]


def _sorted_within_chains(count: int, chains: Iterable[Sequence[int]]) -> list[int]:
    """The numbers below `count`, as nearly ascending as the order of each chain allows.

    Where chains contradict each other the lowest number goes first, so a rising chain always holds.
    """
    followers = defaultdict(list)
    awaited = [0] * count
    for chain in chains:
        for earlier, later in pairwise(chain):
            followers[earlier].append(later)
            awaited[later] += 1

    ready = [number for number in range(count) if not awaited[number]]
    done: dict[int, None] = {}
    remaining = (number for number in range(count) if number not in done)
    while len(done) < count:
        number = heapq.heappop(ready) if ready else next(remaining)
        done[number] = None
        for follower in followers[number]:
            awaited[follower] -= 1
            if not awaited[follower] and follower not in done:
                heapq.heappush(ready, follower)
    return list(done)
