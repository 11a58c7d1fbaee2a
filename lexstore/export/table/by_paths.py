"""Editing a table in which a row is a path. A concept has a row for each of its places."""

from collections.abc import Iterable

from lexstore.export.table.edits import Edits
from lexstore.export.table.path_columns import PathColumns, level_fields
from lexstore.export.table.sheet import Row, Sheet, Steps


def update_paths(sheet: Sheet, edits: Edits, spells_out: bool) -> None:
    """With `spells_out`, even a step that needs none gets a row, which can then hold its id."""
    fields = ["path"] if "path" in sheet.places else []
    columns = PathColumns(sheet, [*fields, *level_fields(sheet)])
    ends_with_its_term = _ends_with_its_term(sheet, columns)
    is_in_tree_order = sheet.is_in_tree_order()

    rows = sheet.by_concept()
    stale = {row.concept_id for row in sheet.data if not edits.with_new_paths.isdisjoint(row.steps)}
    stale |= edits.with_new_paths
    new: list[Row] = []
    gone: list[Row] = []
    for id in (id for id in edits.concepts if id in stale and id in rows):
        paths = _wanted_paths(edits, rows[id][0])
        # In an outline, where a row stands is what gives its path.
        added, removed = _assign(rows[id], paths, can_stay=not columns.is_outline)
        new += added
        gone += removed
    sheet.remove(gone, new)
    new += _rows_for_bare_steps(edits, [*sheet.data, *new], spells_out)
    if is_in_tree_order or columns.is_outline:
        sheet.insert_in_branches(new)
    else:
        sheet.append(sorted(new, key=lambda row: len(row.steps)))

    rewritten = [row for row in sheet.data if row.concept_id in stale or row.line is None]
    end = None if ends_with_its_term else -1
    columns.write({row: edits.labels(row.steps)[:end] for row in rewritten})
    for row in rewritten:
        if "term" in sheet.places:
            sheet.set(row, "term", edits.concepts[row.concept_id].label)


def _ends_with_its_term(sheet: Sheet, columns: PathColumns) -> bool:
    """Beside a column of terms, the paths may stop at the parent."""
    whole = sum(len(labels) == len(row.steps) for row, labels in columns.originals.items())
    return "term" not in sheet.places or 2 * whole > len(columns.originals)


def _wanted_paths(edits: Edits, row: Row) -> list[Steps]:
    """An obsolete concept has no parent, so its row stays below the nearest step that is live."""
    id = row.concept_id
    if not edits.concepts[id].is_obsolete:
        return edits.paths(id)
    live = [step for step in row.steps if not edits.concepts[step].is_obsolete]
    above: list[Steps] = edits.paths(live[-1]) if live else [()]
    paths: list[Steps] = [(*path, id) for path in above]
    return [row.steps] if row.steps in paths else paths[:1]


def _assign(rows: list[Row], paths: list[Steps], can_stay: bool) -> tuple[list[Row], list[Row]]:
    """Give one concept's rows these paths. Return the rows to insert and those to remove."""
    held = {row.steps for row in rows}
    spare = [row for row in rows if row.steps not in paths]
    new, gone = [], []
    for path in (path for path in paths if path not in held):
        row = max(spare, key=lambda row: len(set(row.steps) & set(path)), default=None)
        if row:
            spare.remove(row)
        if row is None or not can_stay:
            gone += [row] if row else []
            row = (row or rows[0]).copy()
            new.append(row)
        row.steps = path
    return new, gone + spare


def _rows_for_bare_steps(edits: Edits, rows: list[Row], spells_out: bool) -> list[Row]:
    """Rows for new concepts, and for those that were only steps and now have more to say."""
    written = {row.steps for row in rows}
    with_rows = {row.concept_id for row in rows}
    steps = _all_steps(written)
    wanted = [path for path in steps if spells_out and path not in written]
    described = {
        after.id
        for before, after in edits.differences
        if before is None
        or any((after.definition, after.synonyms, after.examples, after.translations))
    }
    for id, concept in edits.concepts.items():
        if id in with_rows:
            continue
        if concept.is_obsolete:
            wanted.append((id,))
        else:
            wanted += [path for path in edits.paths(id) if id in described or path not in steps]
    return [Row([], path[-1], path) for path in dict.fromkeys(wanted)]


def _all_steps(paths: Iterable[Steps]) -> dict[Steps, None]:
    """Each path and its beginnings, in a fixed order."""
    return {path[:depth]: None for path in sorted(paths) for depth in range(1, len(path) + 1)}
