"""Bringing a store's tables up to the newest Alembic revision."""

import io
import re
from functools import cache
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lexstore.db import catalog
from lexstore.db.connect import not_a_store
from lexstore.errors import LexstoreError
from lexstore.package_files import source_folder
from lexstore.version import VERSION

INDEXES = """
    select table_name, replace(index_name, '"', '""'), sql from duckdb_indexes()
    where schema_name = 'main'
"""
FOLDER = source_folder("migrations")


@cache
def revisions() -> list[str]:
    """Known revisions, oldest first. They are read from file names, to avoid importing Alembic."""
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def revision_of(connection: DuckDBPyConnection, path: Path) -> str:
    """The store's Alembic revision. Raises if the file is no store, or is from a newer lexstore."""
    try:
        ((revision, version),) = connection.execute(
            "select version_num, (select version from sql_objects limit 1) from alembic_version"
        ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise not_a_store(path) from error
    if revision not in revisions() or _numbers(version) > _numbers(VERSION):
        raise LexstoreError(
            f"{path} comes from a newer lexstore than this one ({VERSION}), and was left "
            "untouched. Upgrade lexstore to open it."
        )
    return str(revision)


def upgrade(connection: DuckDBPyConnection, current: str | None) -> bool:
    """Run the revisions after `current` (None for a new file). Return whether there were any."""
    if current == revisions()[-1]:
        return False
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    script = io.StringIO()
    config = Config(output_buffer=script)
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, f"{current}:head" if current else "head", sql=True)
    _change_tables(connection, script.getvalue())
    if current:
        # Alembic runs offline and only generates SQL. A migration that must read the store's rows
        # does so in its own `upgrade_rows` function.
        revisions_run = ScriptDirectory.from_config(config).iterate_revisions("head", current)
        for revision in reversed(list(revisions_run)):
            if upgrade_rows := getattr(revision.module, "upgrade_rows", None):
                upgrade_rows(connection)
    return True


def _change_tables(connection: DuckDBPyConnection, script: str) -> None:
    """Run a migration's SQL, with care for the user's own tables and indexes."""
    new_tables = set(re.findall(r"CREATE TABLE (\w+)", script))
    catalog.refuse_to_replace_users_objects(connection, new_tables)
    # DuckDB cannot alter a column of an indexed table, so indexes are dropped and recreated.
    altered = re.findall(r"ALTER TABLE (\w+) ALTER", script)
    indexes = [
        (name, definition)
        for table, name, definition in connection.execute(INDEXES).fetchall()
        if table in altered
    ]
    for name, _ in indexes:
        connection.execute(f'drop index "{name}"')
    connection.execute(script)
    for _, definition in indexes:
        connection.execute(definition)


def _numbers(version: str | None) -> list[int]:
    return [int(part) for part in (version or "").split(".") if part.isdigit()]
