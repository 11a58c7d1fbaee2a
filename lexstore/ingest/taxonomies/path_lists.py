"""A list of paths with no header, as shops publish their categories. Each path may follow an id."""

import re
from dataclasses import replace

from lexstore.errors import LexstoreError
from lexstore.progress import warn
from lexstore.tabular.decoding import decode
from lexstore.tabular.grid import Grid, texts
from lexstore.tabular.layout import choice
from lexstore.tabular.names import name_key
from lexstore.tabular.sources import read_bytes

HEADERS = {"path", "fullpath", "categorypath", "breadcrumb"}
ID_AND_PATH = re.compile(r"([^\s>]+?)(?:\s+[-\u2013:|=]\s+|:\s+|\s*[,;|\t]\s*|\s{2,})([^\s>].*)")


def as_table(grid: Grid) -> Grid:
    """The list as a table with the columns id and path."""
    lines = _typed_lines(grid)
    if not any(">" in line for line in lines):
        raise LexstoreError(
            f"{grid.name} is not SKOS, OWL, OBO or a table of a tree. A table needs the columns "
            "term and parent, or path (A > B > C), or level 1, level 2 and so on. Name them in a "
            f"header, or choose with {choice('parent', 'NAME')} or {choice('level1', 'NAME')}."
        )
    start = _end_of_headings(lines)
    skipped = [row for row, line in enumerate(lines) if line and (row < start or is_comment(line))]
    if skipped:
        warn(f"{grid.where(skipped[0])}: skipped titles and comments ({len(skipped):,} in all).")
    for row in skipped:
        lines[row] = ""
    paths = Grid.of_text(grid.name, _ids_and_paths(lines), grid.lines.tolist(), grid.unit)
    return replace(paths, header=["id", "path"])


def is_comment(line: str) -> bool:
    """`#1 Fan > Mugs` is a path."""
    return line.startswith("#") and not line[1:2].isdigit()


def _typed_lines(grid: Grid) -> list[str]:
    cells = zip(*(texts(column).to_pylist() for column in grid.columns), strict=True)
    lines = [", ".join(filter(None, row)).strip() for row in cells]
    if grid.unit == "line" and len(grid.columns) > 1:
        # The CSV reader split lines at commas that belong to names. Use each line as it was typed,
        # unless it has CSV quoting.
        typed = decode(grid.name, read_bytes(grid.name, grid.name)).split("\n")
        for row, line in enumerate(typed[number - 1] for number in grid.lines):
            if lines[row] and '"' not in line:
                lines[row] = line.strip(",;\t ")
    return lines


def _end_of_headings(lines: list[str]) -> int:
    """The row after a header that was not recognised, as a title stands right above it."""
    for row, line in enumerate(lines):
        if ">" in line and not is_comment(line):
            break
        if name_key(line) in HEADERS:
            return row + 1
    return 0


def _ids_and_paths(lines: list[str]) -> list[tuple[str, str]]:
    """What precedes the paths is taken for their ids only if the list as a whole shows it to be."""
    whole = [("", line) for line in lines]
    matches = map(ID_AND_PATH.fullmatch, lines)
    split = [(m[1], m[2]) if m else ("", line) for m, line in zip(matches, lines, strict=True)]
    ids = [id for id, _ in split if id]
    # The start of a name, as in "Food, Drink > Tea", comes again in each path under it.
    if 2 * len(set(ids)) <= sum(map(bool, lines)):
        return whole
    if all(id.isdecimal() for id in ids):
        return split
    has_digits = any(character.isdigit() for id in ids for character in id)
    return split if has_digits and _count_roots(split) < _count_roots(whole) else whole


def _count_roots(rows: list[tuple[str, str]]) -> int:
    return len({path.partition(">")[0].strip() for _, path in rows})
