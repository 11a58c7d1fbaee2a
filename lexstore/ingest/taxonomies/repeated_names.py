"""Deciding whether a name in several paths is one concept with several parents, or several.

A thesaurus is written out by repeating a concept's whole branch under each of its parents. In a
product tree, the Shoes of one department are not those of another, even if both hold only Boots.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from lexstore.progress import warn
from lexstore.tabular.layout import shorten
from lexstore.tabular.reader import InputTable

Path: TypeAlias = tuple[str, ...]

# A shop repeats branches among a few departments, such as Men, Women and Children. A thesaurus
# does so all over its tree.
UNRELATED_REPEATS_IN_A_THESAURUS = 3


def ids_of_paths(
    table: InputTable, first_rows: Mapping[Path, int], given: Mapping[Path, str]
) -> dict[Path, str]:
    """An id for each path of `first_rows`: the one given, else its last name or the whole path."""
    unsettled = _repeated(path for path in first_rows if path not in given)
    ids = {path: path[-1] for path in first_rows}
    if unsettled:
        are_one = _repeats_are_one(table, first_rows, given)
        name, places = next(iter(unsettled.items()))
        reading = "one concept with several parents" if are_one else "a concept for each place"
        warn(
            f"{table.where(first_rows[places[0]])}: {shorten(name)} stands in several "
            f"places. Each such name ({len(unsettled):,} in all) was read as {reading}. "
            "An id column would settle it."
        )
        if not are_one:
            ids |= {path: " > ".join(path) for path in first_rows if path[-1] in unsettled}
    return ids | dict(given)


def _repeated(paths: Iterable[Path]) -> dict[str, list[Path]]:
    """The places of each name that has several."""
    places = defaultdict(list)
    for path in paths:
        places[path[-1]].append(path)
    return {name: found for name, found in places.items() if len(found) > 1}


def _repeats_are_one(
    table: InputTable, first_rows: Mapping[Path, int], given: Mapping[Path, str]
) -> bool:
    """Go by the whole file, and refuse one that a shop and a thesaurus could both have written."""
    children: dict[Path, set[str]] = defaultdict(set)
    for path in first_rows:
        children[path[:-1]].add(path[-1])
    repeats = list(_repeated(first_rows).values())
    if any(children[path] != children[places[0]] for places in repeats for path in places):
        return False

    # A name within a repeated branch has the same parent everywhere, so it says nothing more.
    branches = [places for places in repeats if children[places[0]] and len(_parents(places)) > 1]
    if not branches:
        return False

    stated = [[given[path] for path in places if path in given] for places in branches]
    if have_one_id := [len(set(ids)) == 1 for ids in stated if len(ids) > 1]:
        return all(have_one_id)
    if all(_parents_are_alike(places, children) for places in branches):
        return False
    if _count_unrelated(branches) >= UNRELATED_REPEATS_IN_A_THESAURUS:
        return True

    one, other = branches[0][:2]
    raise table.error(
        first_rows[other],
        f"{shorten(' > '.join(one))} and {shorten(' > '.join(other))} have the same branch under "
        "them, so they may be one concept with several parents, or different concepts. Give each "
        "of the two a row with an id, in a column called id: the same id for one concept, or "
        "different ids for two. The other repeated names are then read likewise.",
    )


def _parents(places: list[Path]) -> set[str]:
    return {path[-2] if len(path) > 1 else "" for path in places}


def _parents_are_alike(places: list[Path], children: Mapping[Path, set[str]]) -> bool:
    """Whether the parents share several children, and most of them, as departments do."""
    families = [children[path[:-1]] for path in places]
    shared = set.intersection(*families)
    return len(shared) > 1 and all(len(shared) > len(family) / 2 for family in families)


def _count_unrelated(branches: list[list[Path]]) -> int:
    """How many of the repeated branches have no parent in common with one counted before."""
    count = 0
    seen: set[str] = set()
    # Sorting keeps the count the same for any order of the rows.
    for parents in sorted(map(_parents, branches), key=lambda names: (len(names), sorted(names))):
        if seen.isdisjoint(parents):
            count += 1
            seen |= parents
    return count
