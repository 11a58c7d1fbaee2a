"""Reading a tree from a table: of terms and parents, of paths, or with a column for each level."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from lexstore.db.queries import numbered
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import path_lists
from lexstore.ingest.taxonomies.concepts import OWL_THING, Concept, Parent, Taxonomy
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice
from lexstore.ingest.taxonomies.paths import LEVELS, Row, terms_of_paths
from lexstore.ingest.taxonomies.translation_columns import (
    language_of_table,
    read_translations,
    translation_columns,
    with_text,
)
from lexstore.progress import warn
from lexstore.tabular import kinds, values
from lexstore.tabular.grid import Grid, texts
from lexstore.tabular.kinds import Field, Kind
from lexstore.tabular.layout import Finder, Layout, choice, shorten
from lexstore.tabular.names import name_key
from lexstore.tabular.reader import InputTable, Source, read_table
from lexstore.tabular.sources import read_cells

OBSOLETE_STATUSES = {
    *("obsolete", "obsoleted", "deprecated", "superseded", "replaced", "retired", "withdrawn"),
    *("inactive", "discontinued", "archived", "deleted", "removed"),
}
NO_PARENT = {*values.NOTHING, "0", "root"}
# Between several ids or labels in a cell. The later ones are also common within a label.
LIST_SEPARATORS = ("[;|]", ", ", ",", " ")
# Not a semicolon, which a sentence may hold.
EXAMPLE_SEPARATOR = " | "
SCOPED_FIELDS = {scope: f"{scope}_synonyms" for scope in ("narrow", "broad", "related", "hidden")}
SYNONYM_FIELDS = {"exact": "synonyms", **SCOPED_FIELDS}


def _is_obsolete(text: str) -> bool | None:
    return name_key(text) in {"x", *OBSOLETE_STATUSES} or values.truth(text)


# A cell with several ids or names is parsed by `str`, as the limit on length is for each of them.
TREE = Kind(
    "a taxonomy",
    (
        Field(
            "id",
            "uri iri concept_id term_id category_id node_id identifier code notation unique_id "
            "class_id concept_uri uid",
        ),
        Field("term", f"{kinds.TERM.synonyms} child title"),
        Field("parent_id", "parent_ids parent_uri parent_code parent_category_id broader_id", str),
        Field(
            "parent", "parents parent_term parent_name parent_category broader broader_term bt", str
        ),
        Field("path", "full_path category_path hierarchy breadcrumb category categories", str),
        *(
            Field(level, f"l{n} tier{n} category{n} category_level{n} {'sub' * n}category")
            for n, level in enumerate(LEVELS)
        ),
        Field("obsolete", "is_obsolete deprecated is_deprecated retired", _is_obsolete, "truth"),
        Field("active", "is_active", values.truth, "truth"),
        Field("status", "term_status concept_status", name_key),
        Field("replaced_by", "is_replaced_by term_replaced_by", str),
        kinds.DEFINITION,
        replace(kinds.SYNONYMS, synonyms=f"{kinds.SYNONYMS.synonyms} use_for", echoed=False),
        *(Field(name, "", values.synonyms, "list") for name in SCOPED_FIELDS.values()),
        Field("examples", "example", str),
    ),
)


@dataclass(frozen=True)
class TreeTable:
    """A taxonomy, and how its table was read, which an export needs in order to edit the table."""

    taxonomy: Taxonomy
    grid: Grid
    columns: Mapping[str, str | int]
    kind: Kind
    table: InputTable
    rows: list[Row]
    """The rows of data, each with its concept's `id` and, in a path, the ids of its `steps`."""
    has_parents: bool
    is_path_list: bool

    @property
    def layout(self) -> Layout:
        layout = Finder(self.kind, self.columns).find(self.grid)
        assert layout, "the table was read by it"
        return layout

    def lines_of_rows(self) -> list[int]:
        return [int(self.table.lines[row["number"]]) for row in self.rows]


def read(
    source: Source, columns: Mapping[str, str | int], language: LanguageChoice = ANY_LANGUAGE
) -> Taxonomy:
    return read_tree(source, columns, language).taxonomy


def read_tree(
    source: Source, columns: Mapping[str, str | int], language: LanguageChoice
) -> TreeTable:
    grid = read_cells(source, Finder(replace(TREE, language=language.wanted), columns))
    tree = replace(TREE, language=language_of_table(grid, TREE, columns, language))
    finder = Finder(tree, columns)
    layout = finder.find(grid)
    if layout and "id" not in finder.chosen and (place := _column_of_ids(grid, layout)):
        columns = {**columns, "id": place}
        layout = Finder(tree, columns).find(grid)
    named = set(layout.places) if layout else set()
    has_parents = bool(named & {"parent", "parent_id"} and named & {"term", "id", "path"})
    is_path_list = not (columns or has_parents or named & {"path", *LEVELS})
    if is_path_list:
        grid = path_lists.as_table(grid)
    table = read_table(grid, tree, columns)
    translated = translation_columns(table.extras.column_names, tree.language)
    unused = [name for name in table.extras.column_names if name not in translated]
    if layout and has_parents and "term" in named:
        unused += [layout.name(layout.places[name]) for name in ("path", *LEVELS) if name in named]
    if unused:
        warn(f"{table.name}: left out the columns {', '.join(unused)}. An export has them again.")

    rows = _rows(table)
    if translated:
        translations = read_translations(table, tree.language)
        rows = [row | {"translations": with_text(translations[row["number"]])} for row in rows]
    has_own_ids = any(row.get("id") for row in rows)
    if not has_parents:
        rows = list(terms_of_paths(table, rows))
    concepts = _concepts(table, rows)
    obsolete_ids = _obsolete_ids(table, rows)
    _add_links(table, rows, concepts, obsolete_ids)
    obsolete = {id: concepts.pop(id) for id in obsolete_ids}
    if not concepts:
        raise LexstoreError(f"Every row of {table.name} is marked obsolete. Check the marks.")
    taxonomy = Taxonomy(
        "table",
        concepts,
        where=lambda each: table.where(each.line),
        obsolete=obsolete,
        has_own_ids=has_own_ids,
        language=tree.language,
    )
    written = [row for row in rows if has_parents or "steps" in row]
    return TreeTable(taxonomy, grid, columns, tree, table, written, has_parents, is_path_list)


def _column_of_ids(grid: Grid, layout: Layout) -> str | None:
    """The name of a column that is not called id, but holds what most parents are written as."""
    places = layout.places
    parent_place = places.get("parent_id", places.get("parent"))
    if "id" in places or parent_place is None:
        return None

    def cells(place: int) -> set[str]:
        column = texts(grid.columns[place][layout.start :]).drop_null().unique()
        return {cell.strip() for cell in column.to_pylist()} - {""}

    spare = [place for place, name in enumerate(layout.names) if name]
    spare = [place for place in spare if place not in places.values()]
    if not spare:
        return None
    parents = {cell for cell in cells(parent_place) if not _means_no_parent(cell)}
    unknown = parents - cells(places["term"]) if "term" in places else parents
    for place in spare:
        ids = cells(place)
        # A column that repeats the parents, as their ids or names, has no more values than they.
        if 2 * len(unknown & ids) > len(parents) and ids - parents:
            return layout.name(place)
    return None


def _rows(table: InputTable) -> list[Row]:
    rows: list[Row] = numbered(table.fields.select(list(table.given)), "number").to_pylist()
    if table.given == {"path"}:
        # The reader of tables cannot tell a comment from a value where there is only one column.
        comments = {row["number"] for row in rows if path_lists.is_comment(row["path"] or "")}
        if comments:
            warn(f"{table.where(min(comments))}: skipped comments ({len(comments):,} in all).")
        rows = [row for row in rows if row["number"] not in comments]
    if not rows:
        raise LexstoreError(f"{table.name} has no rows. Name a file that holds a taxonomy.")
    return rows


def _concepts(table: InputTable, rows: list[Row]) -> dict[str, Concept]:
    """A concept may have several rows, such as one for each parent, if they agree."""
    concepts: dict[str, Concept] = {}
    synonym_fields = [pair for pair in SYNONYM_FIELDS.items() if pair[1] in table.given]
    for row in rows:
        label = row.get("term") or _last_level(row) or row.get("path") or row.get("id")
        if not label:
            raise table.error(row["number"], "the term is missing. Fill it in, or remove the row.")
        row["id"] = id = row.get("id") or label
        if id not in concepts:
            concepts[id] = Concept(id, label, line=row["number"])
        concept = concepts[id]
        concept.definition = concept.definition or row.get("definition") or ""
        for scope, name in synonym_fields:
            for synonym in row.get(name) or ():
                concept.add_synonym(synonym, scope)
        if examples := row.get("examples"):
            concept.examples = [
                *dict.fromkeys(concept.examples + examples.split(EXAMPLE_SEPARATOR))
            ]
        if translations := row.get("translations"):
            concept.add_translations(translations)
        if concept.label != label or row.get("definition") not in (None, concept.definition):
            raise table.error(
                row["number"],
                f"{shorten(id)} has another name or definition in {table.unit} "
                f"{table.lines[concept.line]}. Make the two agree, or give each its own id.",
            )
    return concepts


def _last_level(row: Row) -> str | None:
    return next((row[level] for level in reversed(LEVELS) if row.get(level)), None)


def _obsolete_ids(table: InputTable, rows: list[Row]) -> dict[str, int]:
    """The first row that marks each obsolete concept."""
    marks = table.given & {"obsolete", "status", "active"}
    # The rows that were made for the steps of paths have no cell for a mark.
    written = [row for row in rows if marks & row.keys()] if marks else []
    obsolete: dict[str, int] = {}
    live: dict[str, int] = {}
    for row in written:
        has_obsolete_status = row.get("status") in OBSOLETE_STATUSES
        is_obsolete = row.get("obsolete") or has_obsolete_status or row.get("active") is False
        (obsolete if is_obsolete else live).setdefault(row["id"], row["number"])
    for id, number in obsolete.items():
        if id in live:
            raise table.error(
                number,
                f"{shorten(id)} is obsolete here, but not in {table.unit} {table.lines[live[id]]}. "
                "Make the two agree, or give each its own id.",
            )
    return obsolete


class Names:
    """Finds the concepts that a cell names, by id or by label."""

    def __init__(self, concepts: Mapping[str, Concept], obsolete: Mapping[str, int]) -> None:
        self._concepts = concepts
        self._obsolete = obsolete

    @cached_property
    def _in_any_case(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for id, concept in self._concepts.items():
            for name in {concept.label.casefold(), id.casefold()}:
                ids[name].append(id)
        return ids

    def ids_of(self, name: str) -> list[str]:
        if name in self._concepts:
            return [name]
        ids = self._in_any_case.get(name.casefold(), [])
        # pandas writes 7 as 7.0 in a column that has an empty cell, as a column of parents does.
        if not ids and (number := re.fullmatch(r"(\d+)\.0", name)):
            return self.ids_of(number[1])
        ids = [id for id in ids if self._concepts[id].label == name] or ids
        return [id for id in ids if id not in self._obsolete] or ids

    def split(self, cell: str) -> list[str]:
        """The names in a cell, which is split only as far as makes them known."""
        if self.ids_of(cell):
            return [cell]
        if _means_no_parent(cell):
            return []
        readings = [_names_between(separator, cell) for separator in LIST_SEPARATORS]
        for names in readings[:-1]:
            if all(self.ids_of(name) or name in OWL_THING for name in names):
                return names
        # Only ids may have mere spaces between them: "wet land" is not "wet" and "land".
        if all(self._is_id_alone(name) or name in OWL_THING for name in readings[-1]):
            return readings[-1]
        return readings[0] if re.search(LIST_SEPARATORS[0], cell) else readings[1]

    def _is_id_alone(self, name: str) -> bool:
        return name in self._concepts and self._concepts[name].label != name


def _means_no_parent(cell: str) -> bool:
    return name_key(cell) in NO_PARENT or cell == "-1"


def _names_between(separator: str, cell: str) -> list[str]:
    return [name.strip() for name in re.split(separator, cell) if name.strip()]


def _add_links(
    table: InputTable, rows: list[Row], concepts: dict[str, Concept], obsolete: Mapping[str, int]
) -> None:
    names = Names(concepts, obsolete)
    for row in rows:
        concept = concepts[row["id"]]
        if cell := row.get("parent_id") or row.get("parent"):
            for name in names.split(cell):
                ids = names.ids_of(name)
                if len(ids) == 1:
                    concept.parents.append(Parent(ids[0], row["number"]))
                elif name not in OWL_THING and concept.id not in obsolete:
                    raise table.error(row["number"], _parent_fault(table, name, ids))
        if cell := row.get("replaced_by"):
            for name in names.split(cell):
                ids = names.ids_of(name)
                # The successor may be in another vocabulary.
                concept.replaced_by.append(ids[0] if len(ids) == 1 else name)
    if table.given & {"parent", "parent_id"}:
        for concept in concepts.values():
            # A root may name itself. Beside other parents that is a cycle, and is refused later.
            if all(parent.id == concept.id for parent in concept.parents):
                concept.parents = []


def _parent_fault(table: InputTable, name: str, ids: list[str]) -> str:
    if ids:
        return f"{len(ids)} terms are called {shorten(name)}. Write its id: {', '.join(ids[:5])}."
    fault = (
        f"the parent {shorten(name)} is not a term or an id of this file. Correct it, or give it "
        "a row of its own, with no parent if it is a root."
    )
    if "id" not in table.given and table.extras.num_columns:
        fault += f" If another column holds the ids, choose it with {choice('id', 'NAME')}."
    return fault
