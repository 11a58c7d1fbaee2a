"""Write docs/schema.md from the comments in a newly made store: python scripts/schema_page.py"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db import catalog
from lexstore.db.database import Database

PAGE = Path(__file__).parents[1] / "docs" / "schema.md"

INTRODUCTION = """\
# Schema

Every table, view and macro that is meant for use, as any DuckDB client sees it. The page is written
from the comments in the store by `python scripts/schema_page.py`. Whatever the store holds beyond
this serves these objects, and may change. [SQL recipes](recipes.md) shows them at work.
"""
MACRO_NOTE = """\
A table macro goes after `from`. A parameter whose name ends in `table` takes the name of a table,
view or CTE, as text.
"""

# No table declares a foreign key, so the diagram goes by what columns are called.
REFERENCES = {
    "synset_id": "synsets",
    "source_id": "synsets",
    "target_id": "synsets",
    "ancestor_id": "synsets",
    "parent_id": "synsets",
    "sense_key": "senses",
    "source_key": "senses",
    "target_key": "senses",
    "run_id": "runs",
    "space": "spaces",
}
FIRST = ("synsets", "senses", "relations", "hypernym_closure")

RELATIONS = """
    select table_name, 'table', comment from duckdb_tables() where database_name = 'store'
    union all
    select view_name, 'view', comment from duckdb_views() where database_name = 'store'
"""
COLUMNS = """
    select column_name, lower(data_type), comment from duckdb_columns()
    where database_name = 'store' and table_name = ? order by column_index
"""
MACROS = """
    select function_name, parameters, function_type, comment from duckdb_functions()
    where database_name = 'store' order by function_name
"""


def page() -> str:
    with (
        tempfile.TemporaryDirectory() as folder,
        Database(Path(folder, "empty.duckdb")).write(create=True) as store,
    ):
        catalog.install(store)
        parts = [INTRODUCTION, *_diagram(store), *_relations(store), *_macros(store)]
    return "\n".join(parts) + "\n"


def public_relations(store: DuckDBPyConnection) -> list[tuple[str, str, str]]:
    """Name, kind and comment of each table and view with a comment that is not 'Internal: …'."""
    found = [row for row in store.execute(RELATIONS).fetchall() if _is_public(row[2])]
    return sorted(found, key=lambda row: ((*FIRST, row[0]).index(row[0]), row[0]))


def _is_public(comment: str | None) -> bool:
    return comment is not None and not comment.startswith("Internal")


def _diagram(store: DuckDBPyConnection) -> Iterator[str]:
    yield "```mermaid\nerDiagram"
    for name, kind, _ in public_relations(store):
        keys: dict[str, list[str]] = {}
        for column, *_ in store.execute(COLUMNS, [name]).fetchall():
            if kind == "table" and REFERENCES.get(column, name) != name:
                keys.setdefault(REFERENCES[column], []).append(column)
        for target, columns in keys.items():
            yield f'    {target} ||--o{{ {name} : "{", ".join(columns)}"'
    yield "```\n"


def _relations(store: DuckDBPyConnection) -> Iterator[str]:
    yield "## Tables and views\n\n| Name | Kind | One row is |\n|---|---|---|"
    for name, kind, comment in public_relations(store):
        yield _row(f"[`{name}`](#{name})", kind, comment)
    for name, _, _ in public_relations(store):
        yield f"\n### {name}\n\n| Column | Type | Meaning |\n|---|---|---|"
        for column, kind, comment in store.execute(COLUMNS, [name]).fetchall():
            yield _row(f"`{column}`", f"`{kind}`", comment or "")


def _macros(store: DuckDBPyConnection) -> Iterator[str]:
    yield f"\n## Macros\n\n{MACRO_NOTE}\n| Call | Kind | Gives |\n|---|---|---|"
    for name, parameters, kind, comment in store.execute(MACROS).fetchall():
        if _is_public(comment):
            shape = "table" if kind == "table_macro" else "scalar"
            yield _row(f"`{name}({', '.join(parameters)})`", shape, comment)


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
