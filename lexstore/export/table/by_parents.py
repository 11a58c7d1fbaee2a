"""Editing a table in which a row names its parents, by id or by label."""

from collections.abc import Iterator, Sequence
from statistics import mode

from lexstore.export.table.edits import Edits, first_path
from lexstore.export.table.path_columns import PathColumns, level_fields
from lexstore.export.table.sheet import LIST_SEPARATOR, Row, Sheet
from lexstore.history.change import parent_ids
from lexstore.ingest.taxonomies.tables import Names


def update_parents(sheet: Sheet, edits: Edits) -> None:
    links = _Links(sheet, edits)
    for row in sheet.data:
        row.steps = first_path(edits.release.concepts, row.concept_id)
    is_in_tree_order = bool(sheet.data) and sheet.is_in_tree_order()
    ancestor_columns = list(_columns_of_ancestors(sheet, edits))

    rows = sheet.by_concept()
    new = [Row([], id) for id in edits.concepts if id not in rows]
    gone: list[Row] = []
    for row in new:
        rows[row.concept_id].append(row)
    for before, after in edits.differences:
        if not after.is_obsolete and parent_ids(before) != parent_ids(after):
            added, removed = links.move(rows[after.id], parent_ids(after))
            new += added
            gone += removed
    sheet.remove(gone)
    live = [row for row in (*sheet.data, *new) if not edits.concepts[row.concept_id].is_obsolete]
    for row in new:
        row.steps = (row.concept_id,)
    for row in live:
        links.write(row)
        above = links.of(row)[:1]
        row.steps = (*(first_path(edits.concepts, above[0]) if above else ()), row.concept_id)
    if is_in_tree_order:
        sheet.insert_in_branches(new)
    else:
        sheet.append(new)

    rewritten = [row for row in live if row.concept_id in edits.with_new_paths]
    for columns, end in ancestor_columns:
        columns.write({row: edits.labels(row.steps)[:end] for row in rewritten})
    for row in sheet.data:
        label = edits.concepts[row.concept_id].label
        if row.concept_id in edits.with_new_paths and _label_of(sheet, row) != label:
            sheet.set(row, "term", label)


class _Links:
    """The parents that each row names, and the table's way of naming them."""

    def __init__(self, sheet: Sheet, edits: Edits) -> None:
        self._sheet = sheet
        self._edits = edits
        concepts = edits.release.concepts
        names = Names(concepts, {id: 0 for id, each in concepts.items() if each.is_obsolete})
        self._fields = [name for name in ("parent_id", "parent") if name in sheet.places]
        self._written = {row: dict(self._read(row, names)) for row in sheet.data}
        self._parents = {row: list(written) for row, written in self._written.items()}

        cells = [self._cell(row) for row, ids in self._parents.items() if ids[1:]]
        self._separator = mode([*LIST_SEPARATOR.findall("".join(cells))] or ["; "])
        self._has_a_row_each = not cells and any(rows[1:] for rows in sheet.by_concept().values())
        spellings = [
            name == id
            for written in self._written.values()
            for id, name in written.items()
            if id in concepts and concepts[id].label != id
        ]
        self._is_by_id = "id" in sheet.places and mode(spellings or [True])
        roots = [row for row in sheet.data if not concepts[row.concept_id].parents]
        marks = [self._cell(row) for row in roots if not names.ids_of(self._cell(row))]
        self._no_parent = mode(marks or [""])

    def of(self, row: Row) -> list[str]:
        """The row's parents in the hierarchy. It may also name an obsolete one."""
        parents = parent_ids(self._edits.concepts[row.concept_id])
        return [id for id in self._parents.get(row, ()) if id in parents]

    def move(self, rows: list[Row], parents: list[str]) -> tuple[list[Row], list[Row]]:
        """Give one concept's rows these parents. Return the rows to insert and those to remove."""
        stated = {id for row in rows for id in self._parents.get(row, ())}
        joined = [id for id in parents if id not in stated]
        for row in rows:
            own = []
            for id in self._parents.get(row) or [""]:
                if id in parents:
                    own.append(id)
                elif joined:
                    own.append(joined.pop(0))
            self._parents[row] = own
        kept = [row for row in rows if self._parents[row]] or rows[:1]
        new = []
        for id in joined:
            names = map(self._name, [*self._parents[kept[0]], id])
            if self._has_a_row_each or any(map(LIST_SEPARATOR.search, names)):
                new.append(kept[0].copy())
                self._parents[new[-1]] = [id]
            else:
                self._parents[kept[0]].append(id)
        return new, [row for row in rows if row not in kept]

    def write(self, row: Row) -> None:
        """Rewrite a row's cells if its parents changed, or if a name no longer finds its parent."""
        written, parents = self._written.get(row), self._parents.get(row, [])
        names = [self._name(id, (written or {}).get(id)) for id in parents]
        is_the_same = written is not None and list(written.items()) == [
            *zip(parents, names, strict=True)
        ]
        if not is_the_same:
            self._sheet.set(row, self._fields[0], self._separator.join(names) or self._no_parent)
        # Beside a column of the parents' ids, one of their labels is only for people to read.
        if self._fields[1:] and not (is_the_same and not any(map(self._is_relabelled, parents))):
            labels = self._edits.labels(tuple(parents))
            self._sheet.set(row, "parent", self._separator.join(labels))

    def _read(self, row: Row, names: Names) -> Iterator[tuple[str, str]]:
        for name in names.split(cell) if (cell := self._cell(row)) else ():
            ids = names.ids_of(name)
            if len(ids) == 1 and ids[0] != row.concept_id:
                yield self._edits.release.meaning(ids[0]), name

    def _cell(self, row: Row) -> str:
        return self._sheet.get(row, "parent_id") or self._sheet.get(row, "parent")

    def _name(self, id: str, written: str | None = None) -> str:
        """How to name a parent: as the row did, if that still finds it."""
        edits, has_ids = self._edits, "id" in self._sheet.places
        if id not in edits.concepts:
            return written or id
        label = edits.concepts[id].label
        if has_ids and written == id and "id" not in self._sheet.added_columns:
            return id
        if has_ids and not edits.is_unique_label(id):
            return id
        if written and not self._is_relabelled(id):
            return written
        return id if self._is_by_id and "id" not in self._sheet.added_columns else label

    def _is_relabelled(self, id: str) -> bool:
        before = self._edits.release.concepts.get(id)
        return before is not None and before.label != self._edits.concepts[id].label


def _columns_of_ancestors(sheet: Sheet, edits: Edits) -> Iterator[tuple[PathColumns, int | None]]:
    """Columns that repeat what the parents say, and where to cut a row's own path to fill them."""
    levels = level_fields(sheet)
    choices: list[Sequence[str]] = [levels] if levels else []
    if "path" in sheet.places:
        choices += [["path", *levels], ["path"]] if levels else [["path"]]
    release = edits.release.concepts
    for fields in choices:
        columns = PathColumns(sheet, fields)
        for end in (None, -1):
            agreeing = sum(
                labels == tuple(release[id].label for id in row.steps[:end])
                for row, labels in columns.originals.items()
            )
            if 2 * agreeing > len(columns.originals):
                yield columns, end


def _label_of(sheet: Sheet, row: Row) -> str:
    """A table with no column of terms has its labels in the last level, or else in the ids."""
    fields = ["term"] if "term" in sheet.places else [*reversed(level_fields(sheet)), "path", "id"]
    return next(filter(None, (sheet.get(row, name) for name in fields)), "")
