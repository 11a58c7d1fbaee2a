"""Reading a tree from a table: of terms and parents, of paths, or with a column for each level."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from lexstore.db.queries import numbered
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies.concepts import Concept, Parent, Taxonomy
from lexstore.progress import warn
from lexstore.tabular import kinds, values
from lexstore.tabular.decoding import decode
from lexstore.tabular.grid import Grid, texts
from lexstore.tabular.kinds import Field, Kind
from lexstore.tabular.layout import Finder, choice, shorten
from lexstore.tabular.names import name_key
from lexstore.tabular.reader import InputTable, Source, read_table
from lexstore.tabular.sources import read_bytes, read_cells

Row: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str, ...]

LEVELS = [f"level{n}" for n in range(20)]
TREE = Kind(
    "a taxonomy",
    (
        Field("id", "uri iri concept_id term_id category_id node_id identifier code notation"),
        Field("term", f"{kinds.TERM.synonyms} child title"),
        Field("parent_id", "parent_ids parent_uri parent_code parent_category_id broader_id"),
        Field("parent", "parents parent_term parent_name parent_category broader broader_term bt"),
        Field("path", "full_path category_path hierarchy breadcrumb category categories"),
        *(
            Field(level, f"l{n} tier{n} category{n} category_level{n} {'sub' * n}category")
            for n, level in enumerate(LEVELS)
        ),
        Field("obsolete", "is_obsolete deprecated is_deprecated", values.truth, "truth"),
        Field("replaced_by", "is_replaced_by term_replaced_by", values.word_list, "list"),
        kinds.DEFINITION,
        replace(kinds.SYNONYMS, synonyms=f"{kinds.SYNONYMS.synonyms} use_for", echoed=False),
    ),
)
NUMBERED_PATH = re.compile(r"(?:(\d+)(?: - |[,;\t]))?(.*)")
NO_PARENT = {*values.NOTHING, "0", "root"}


def read(source: Source, columns: Mapping[str, str | int]) -> Taxonomy:
    finder = Finder(TREE, columns)
    grid = read_cells(source, finder)
    layout = finder.find(grid)
    named = layout.places.keys() if layout else set()
    has_parents = bool(named & {"parent", "parent_id"} and named & {"term", "id", "path"})
    if not (columns or has_parents or named & {"path", *LEVELS}):
        grid = _bare_paths(grid)
    table = read_table(grid, TREE, columns)
    if not len(table):
        raise LexstoreError(f"{table.name} has no rows. Name a file that holds a taxonomy.")
    unused = table.extras.column_names
    if layout and has_parents and "term" in named:
        unused += [layout.name(layout.places[name]) for name in ("path", *LEVELS) if name in named]
    if unused:
        warn(f"{table.name}: left out the columns {', '.join(unused)}.")
    rows = numbered(table.fields.select(list(table.given)), "number").to_pylist()
    has_own_ids = any(row.get("id") for row in rows)
    if not has_parents:
        rows = list(_terms_of_paths(table, rows))
    concepts = _concepts(table, rows)
    obsolete_ids = dict.fromkeys(row["id"] for row in rows if row.get("obsolete"))
    obsolete = {id: concepts.pop(id) for id in obsolete_ids}
    return Taxonomy(
        "table",
        concepts,
        where=lambda each: table.where(each.line),
        obsolete=obsolete,
        has_own_ids=has_own_ids,
    )


def _bare_paths(grid: Grid) -> Grid:
    """A list of paths often has no header, and may have a number before each path."""
    cells = zip(*(texts(column).to_pylist() for column in grid.columns), strict=True)
    lines = [", ".join(filter(None, row)) for row in cells]
    if grid.unit == "line" and len(grid.columns) > 1:
        # The CSV reader split lines at commas that belong to names. Use each line as it was typed,
        # unless it has CSV quoting.
        typed = decode(grid.name, read_bytes(grid.name, grid.name)).split("\n")
        for row, line in enumerate(typed[number - 1] for number in grid.lines):
            if lines[row] and '"' not in line:
                lines[row] = line.strip(",;\t ")
    if not any(">" in line for line in lines):
        raise LexstoreError(
            f"{grid.name} is not SKOS, OBO or a table of a tree. A table needs the columns term "
            "and parent, or path (A > B > C), or level 1, level 2 and so on. Name them in a "
            f"header, or choose with {choice('parent', 'NAME')} or {choice('level1', 'NAME')}."
        )
    rows = [NUMBERED_PATH.findall("" if line.startswith("#") else line)[0] for line in lines]
    paths = Grid.of_text(grid.name, rows, grid.lines.tolist(), grid.unit)
    return replace(paths, header=["id", "path"])


def _concepts(table: InputTable, rows: list[Row]) -> dict[str, Concept]:
    """A concept may have several rows, such as one for each parent, if they agree."""
    concepts: dict[str, Concept] = {}
    for row in rows:
        if not (label := row.get("term") or row.get("path") or row.get("id")):
            raise table.error(row["number"], "the term is missing. Fill it in, or remove the row.")
        row["id"] = id = row.get("id") or label
        concept = concepts.setdefault(id, Concept(id, label, line=row["number"]))
        concept.definition = concept.definition or row.get("definition") or ""
        concept.synonyms += row.get("synonyms") or []
        concept.replaced_by += row.get("replaced_by") or []
        if concept.label != label or row.get("definition") not in (None, concept.definition):
            raise table.error(
                row["number"],
                f"{shorten(id)} has another name or definition in {table.unit} "
                f"{table.lines[concept.line]}. Make the two agree, or give each its own id.",
            )
    _add_parents(table, rows, concepts)
    return concepts


def _add_parents(table: InputTable, rows: list[Row], concepts: dict[str, Concept]) -> None:
    called = defaultdict(list)
    for concept in concepts.values():
        for name in {concept.label, concept.label.casefold(), concept.id.casefold()}:
            called[name].append(concept.id)

    def ids_of(name: str) -> list[str]:
        return [name] if name in concepts else called.get(name) or called.get(name.casefold(), [])

    for row in rows:
        cell = row.get("parent_id") or row.get("parent") or ""
        if not ids_of(cell) and name_key(cell) in NO_PARENT:
            continue
        separator = "[;|]" if re.search("[;|]", cell) else ", "
        names = [cell] if ids_of(cell) else re.split(separator, cell)
        for name in filter(None, map(str.strip, names)):
            if len(ids := ids_of(name)) != 1:
                raise table.error(row["number"], _parent_fault(name, ids))
            concepts[row["id"]].parents.append(Parent(ids[0], row["number"]))


def _parent_fault(name: str, ids: list[str]) -> str:
    if ids:
        return f"{len(ids)} terms are called {shorten(name)}. Write its id: {', '.join(ids[:5])}."
    return (
        f"the parent {shorten(name)} is not a term or an id of this file. Correct it, or give it "
        "a row of its own, with no parent if it is a root."
    )


def _terms_of_paths(table: InputTable, rows: list[Row]) -> Iterator[Row]:
    """A term-and-parent row for each step of each path, then the input rows with ids filled in."""
    paths = list(_paths(table, rows))
    first_rows: dict[Path, int] = {}
    for number, path in enumerate(paths):
        for depth in range(len(path)):
            first_rows.setdefault(path[: depth + 1], number)
    given = {path: row["id"] for path, row in zip(paths, rows, strict=True) if row.get("id")}
    ids = _ids_of_paths(table, {p: n for p, n in first_rows.items() if p not in given}) | given
    for path, number in first_rows.items():
        yield {"number": number, "id": ids[path], "term": path[-1], "parent": ids.get(path[:-1])}
    for path, row in zip(paths, rows, strict=True):
        if row.get("id") not in (None, id := ids[path]):
            raise table.error(row["number"], f"{id} has the same path. Rename or remove one.")
        yield row | {"id": id, "term": path[-1], "parent": None, "parent_id": None}


def _paths(table: InputTable, rows: list[Row]) -> Iterator[Path]:
    # If there are level columns too, the path (or "category") column is just the top level.
    separator = _separator(rows) if table.given.isdisjoint(LEVELS) else None
    columns = [name for name in ("path", *LEVELS) if name in table.given]
    above: list[str | None] = []
    first_spellings: dict[tuple[Path, str], str] = {}
    for number, row in enumerate(rows):
        cells = [row[name] for name in columns]
        # In an outline, the empty cells before a name stand for those above them.
        indent = next((place for place, cell in enumerate(cells) if cell), 0)
        above = above[:indent] + cells[indent:]
        steps = (row["path"] or "").split(separator) if separator else above
        names = [step.strip() for step in steps if step and step.strip()]
        if row.get("term") not in (None, *names[-1:]):
            names.append(row["term"])
        if not names:
            raise table.error(number, "the path is missing. Fill it in, or remove the row.")
        path: Path = ()
        for name in names:
            path += (first_spellings.setdefault((path, name.casefold()), name),)
        yield path


def _separator(rows: list[Row]) -> str | None:
    """The paths' separator. A slash may be part of a name (Audio/Video), so half must have one."""
    paths = [row.get("path") or "" for row in rows]
    arrows = [mark for mark in (" > ", ">", "»", "→") if any(mark in path for path in paths)]
    others = (m for m in ("::", "|", " / ", "/") if 2 * sum(m in p for p in paths) >= len(paths))
    return arrows[0] if arrows else next(others, None)


def _ids_of_paths(table: InputTable, first_rows: dict[Path, int]) -> dict[Path, str]:
    """Decide whether a name in several places is one concept with several parents, or several.

    A thesaurus is written out by repeating a concept's whole branch under each of its parents.
    In a product tree, the Accessories of one department are not those of another.
    """
    children = defaultdict(set)
    for path in first_rows:
        children[path[:-1]].add(path[-1])
    counts = Counter(path[-1] for path in first_rows)
    repeats = [path for path in first_rows if counts[path[-1]] > 1]
    branches = {(path[-1], frozenset(children[path])) for path in repeats}
    names = {name for name, _ in branches}
    are_one = len(branches) == len(names) and any(below for _, below in branches)
    if repeats:
        reading = "one concept with several parents" if are_one else "a concept for each place"
        warn(
            f"{table.where(first_rows[repeats[0]])}: {shorten(repeats[0][-1])} stands in several "
            f"places. Each such name ({len(names):,} in all) was read as {reading}. "
            "An id column would settle it."
        )
    return {p: p[-1] if are_one or p[-1] not in names else " > ".join(p) for p in first_rows}
