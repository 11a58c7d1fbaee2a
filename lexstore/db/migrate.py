"""Bringing a store's tables up to the newest Alembic revision."""

import io
from functools import cache
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection


def _folder() -> Path:
    return Path(import_module("lexstore.migrations").__path__[0])


@cache
def revisions() -> list[str]:
    """Known revisions, oldest first. File names give them, which spares readers Alembic."""
    return sorted(path.name.partition("_")[0] for path in _folder().glob("versions/[0-9]*.py"))


def upgrade(connection: DuckDBPyConnection, current: str | None) -> None:
    """Run the revisions after `current`; None stands for an empty file."""
    if current == revisions()[-1]:
        return
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    script = io.StringIO()
    config = Config(output_buffer=script)
    config.set_main_option("script_location", str(_folder()).replace("%", "%%"))
    command.upgrade(config, f"{current}:head" if current else "head", sql=True)
    connection.execute(script.getvalue())
    if current:
        # Alembic only writes SQL here, so a step that must read the store is a function apart.
        revisions_run = ScriptDirectory.from_config(config).iterate_revisions("head", current)
        for revision in reversed(list(revisions_run)):
            if upgrade_rows := getattr(revision.module, "upgrade_rows", None):
                upgrade_rows(connection)
