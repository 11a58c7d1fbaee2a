"""`sql`, `info` and `runs`."""

import re
import sys
from glob import glob
from os.path import expanduser
from typing import Annotated

import typer

from lexstore.cli.groups import app, store
from lexstore.cli.rows_command import RowsCommand, emit, output


@app.command(cls=RowsCommand)
def sql(
    query: Annotated[str, typer.Argument(help="DuckDB SQL, or - to read it from standard input.")],
    write: Annotated[bool, typer.Option("--write", help="Let it change the store.")] = False,
) -> None:
    """Run SQL on the store.

    Example: lexstore sql "select pos, count(*) from synsets group by pos"
    """
    text = sys.stdin.read() if query == "-" else query
    output().protect([*_files_named(text), "-" if query == "-" else None])
    emit(store().sql(text, write=write))


def _files_named(query: str) -> list[str]:
    """The files that a query may read: those that a quoted text or a bare name in it matches."""
    names = re.findall(r"""'([^'\n]+)'|"([^"\n]+)"|(\w+\.\w+)""", query)
    return [path for name in names for path in glob(expanduser("".join(name)))]  # noqa: PTH111, PTH207


@app.command(cls=RowsCommand)
def info() -> None:
    """Show what the store holds, and how to connect to it from other tools.

    Example: lexstore info
    """
    facts = store().info()
    emit({"property": list(facts), "value": list(facts.values())})


@app.command(cls=RowsCommand)
def runs() -> None:
    """List the saved batches.

    Example: lexstore runs --format json
    """
    brief = ["run_id", "task", "system", "source", "items", "created_at"]
    emit(store().runs(), brief=brief)
