"""Turning rows that hold paths, in one column or in a column for each level, into a tree."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from lexstore.ingest.taxonomies.repeated_names import Path, ids_of_paths
from lexstore.progress import warn
from lexstore.tabular.layout import shorten
from lexstore.tabular.reader import InputTable

Row: TypeAlias = dict[str, Any]

LEVELS = [f"level{n}" for n in range(20)]
# In order of preference, so an arrow comes before the shorter ones that it contains. The other
# separators are common within names, as in Audio/Video.
ARROWS = (" > ", "-->", "->", "=>", ">>", ">", "»", "\u203a", "→")
OTHER_SEPARATORS = ("::", "|", " / ", "/", "\\")
# A > that follows no name is the start of one, as in Adults>>65 years.
ARROW_AFTER_A_NAME = re.compile(r"(?:^|(?<=[^>\s]))\s*>")


def terms_of_paths(table: InputTable, rows: list[Row]) -> Iterator[Row]:
    """A term-and-parent row for each step of each path, then the input rows with ids filled in."""
    paths = _with_one_spelling(table, rows, list(_paths(table, rows)))
    first_rows: dict[Path, int] = {}
    for row, path in zip(rows, paths, strict=True):
        for depth in range(len(path)):
            first_rows.setdefault(path[: depth + 1], row["number"])
    given = {path: row["id"] for path, row in zip(paths, rows, strict=True) if row.get("id")}
    ids = ids_of_paths(table, first_rows, given)
    steps: dict[Path, Path] = {(): ()}
    for path, number in first_rows.items():
        steps[path] = (*steps[path[:-1]], ids[path])
        yield {"number": number, "id": ids[path], "term": path[-1], "parent": ids.get(path[:-1])}
    for path, row in zip(paths, rows, strict=True):
        if row.get("id") not in (None, id := ids[path]):
            raise table.error(row["number"], f"{id} has the same path. Rename or remove one.")
        found = {"id": id, "term": path[-1], "steps": steps[path]}
        yield row | found | {"parent": None, "parent_id": None}


def _paths(table: InputTable, rows: list[Row]) -> Iterator[Path]:
    # If there are level columns too, the path (or "category") column is just the top level.
    has_levels = not table.given.isdisjoint(LEVELS)
    separator = None if has_levels else separator_of([row["path"] or "" for row in rows])
    columns = [name for name in ("path", *LEVELS) if name in table.given]
    above: list[str | None] = []
    for row in rows:
        if separator:
            path = split_path(row["path"] or "", separator)
        else:
            cells = [row[name] for name in columns]
            # In an outline, the empty cells before a name stand for those above them.
            indent = next((place for place, cell in enumerate(cells) if cell), 0)
            above = above[:indent] + cells[indent:]
            path = tuple(filter(None, above))
        if row.get("term") not in (None, *path[-1:]):
            path += (row["term"],)
        if not path:
            raise table.error(row["number"], "the path is missing. Fill it in, or remove the row.")
        yield path


def split_path(text: str, separator: str) -> Path:
    # The added space lets a separator that has spaces around it stand at the end of a path.
    text += " "
    steps = ARROW_AFTER_A_NAME.split(text) if separator == ">" else text.split(separator)
    return tuple(filter(None, map(str.strip, steps)))


def separator_of(paths: list[str]) -> str | None:
    """Of the marks that may separate the steps, the one that joins the paths under fewest roots."""
    if 2 * sum(" > " in path for path in paths) >= len(paths):
        marks = [" > ", ">"]
    else:
        marks = [mark for mark in ARROWS if any(mark in path for path in paths)]
        marks += [mark for mark in OTHER_SEPARATORS if _may_separate(mark, paths)]

    def count_roots(mark: str) -> int:
        return len({path.partition(mark)[0].strip() for path in paths})

    return min(marks, key=count_roots, default=None)


def _may_separate(mark: str, paths: list[str]) -> bool:
    """Whether half the paths have the mark, or most that have it continue another path with it."""
    starts = [path.rpartition(mark)[0].strip() for path in paths if mark in path]
    if 2 * len(starts) >= len(paths):
        return True
    known = set(paths)
    return 2 * sum(start in known for start in starts) > len(starts)


def _with_one_spelling(table: InputTable, rows: list[Row], paths: list[Path]) -> list[Path]:
    """Read `LAND > shore` as under `land`, but keep `mW` and `MW` apart.

    A name that ends a path is a concept as it is spelled. A name on the way there is only a
    mention, so it may be a sibling's name in other capitals.
    """
    names = {name for path in paths for name in path}
    if len({name.casefold() for name in names}) == len(names):
        return paths
    defined = {(_folded(path), path[-1]) for path in paths}
    spellings: dict[Path, list[str]] = defaultdict(list)
    for path in paths:
        if path[-1] not in (known := spellings[_folded(path)]):
            known.append(path[-1])

    respelled, changes = [], []
    for row, path in zip(rows, paths, strict=True):
        steps, folded = list(path), _folded(path)
        for depth, name in enumerate(path[:-1]):
            place = folded[: depth + 1]
            if (place, name) in defined or not _has_plain_capitals(name):
                continue
            known = [other for other in spellings[place] if _has_plain_capitals(other)]
            if len(known) > 1:
                raise table.error(
                    row["number"],
                    f"{shorten(name)} may mean {shorten(known[0])} or {shorten(known[1])}. "
                    "Spell it as one of them, or give it a row of its own.",
                )
            if not known:
                spellings[place].append(name)
            elif known[0] != name:
                steps[depth] = known[0]
                changes.append((row["number"], name, known[0]))
        respelled.append(tuple(steps))
    if changes:
        number, written, read = changes[0]
        warn(
            f"{table.where(number)}: {shorten(written)} was read as {shorten(read)}. To keep such "
            f"names ({len(changes):,} in all) apart, give each a row that ends with it."
        )
    return respelled


def _folded(path: Path) -> Path:
    return tuple(name.casefold() for name in path)


def _has_plain_capitals(name: str) -> bool:
    """Whether each word is written as land, Land or LAND. The capitals of mW have a meaning."""
    words = re.findall(r"[^\W\d_]+", name)
    return all(word.islower() or word.istitle() or word.isupper() for word in words)
