"""Finding the cycles of a hierarchy, and choosing the links to leave out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TypeAlias

Above: TypeAlias = Mapping[str, Collection[str]]
"""The parents of each concept."""


def find_cycle(above: Above) -> list[str]:
    """Concepts of which each is under the next, ending with the first again. Empty if none are."""
    # No cycle passes through a leaf, and most concepts are leaves.
    inner = {parent for parents in above.values() for parent in parents}
    try:
        TopologicalSorter({id: above[id] for id in above if id in inner}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def links_that_close_cycles(above: Above) -> list[tuple[str, str]]:
    """Pairs of a child and a parent, without which there is no cycle.

    Each cycle loses the link that leads up from its most general concept: the one that is nearest
    to a root, or else has the most children. Ids settle the rest, so that order plays no part.
    """
    if not find_cycle(above):
        return []
    depths = _depths(above)
    children = Counter(parent for parents in above.values() for parent in parents)

    def generality(link: tuple[str, str]) -> tuple[int, int, str]:
        child = link[0]
        return depths.get(child, len(above)), -children[child], child

    remaining = {id: sorted(set(above[id])) for id in sorted(_above_cycles(above))}
    links = []
    while cycle := find_cycle(remaining):
        child, parent = min(pairwise(cycle), key=generality)
        remaining[child].remove(parent)
        links.append((child, parent))
    return sorted(links)


def _above_cycles(above: Above) -> Iterable[str]:
    """What is left when leaves are taken away until there are none."""
    children = Counter(parent for parents in above.values() for parent in parents)
    leaves = [id for id in above if not children[id]]
    for leaf in leaves:
        for parent in above.get(leaf, ()):
            children[parent] -= 1
            if not children[parent]:
                leaves.append(parent)
    return above.keys() - leaves


def _depths(above: Above) -> dict[str, int]:
    """The fewest steps up to a root, for each concept from which one can be reached."""
    below = defaultdict(list)
    for id, parents in above.items():
        for parent in parents:
            below[parent].append(id)
    reached = [id for id in below if not above.get(id)]
    depths = dict.fromkeys(reached, 0)
    for id in reached:
        for child in below.get(id, ()):
            if child not in depths:
                depths[child] = depths[id] + 1
                reached.append(child)
    return depths
