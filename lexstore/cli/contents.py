"""`sql`, `info`, `runs`, `remove run` and `remove model`."""

import re
import sys
from glob import glob
from os.path import expanduser
from typing import Annotated

import typer

from lexstore.cli.groups import app, remove, store_of
from lexstore.cli.options import EmbeddingsOption, FormatOption, OutputOption, check_output, emit
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.progress import note
from lexstore.tabular.rows import Rows


@app.command()
def sql(
    ctx: typer.Context,
    query: Annotated[str, typer.Argument(help="DuckDB SQL, or - to read it from standard input.")],
    write: Annotated[bool, typer.Option("--write", help="Let it change the store.")] = False,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Run SQL on the store.

    Example: lexstore sql "select pos, count(*) from synsets group by pos"
    """
    text = sys.stdin.read() if query == "-" else query
    inputs = [*_files_named(text), "-" if query == "-" else None]
    check_output(ctx, format, output, inputs=inputs)
    emit(ctx, store_of(ctx).sql(text, write=write), format, output, inputs=inputs)


def _files_named(query: str) -> list[str]:
    """The files that a query may read: those that a quoted text or a bare name in it matches."""
    names = re.findall(r"""'([^'\n]+)'|"([^"\n]+)"|(\w+\.\w+)""", query)
    return [path for name in names for path in glob(expanduser("".join(name)))]  # noqa: PTH111, PTH207


@app.command()
def info(ctx: typer.Context, format: FormatOption = None, output: OutputOption = None) -> None:
    """Show what the store holds, and how to connect to it from other tools.

    Example: lexstore info
    """
    emit(ctx, Rows(["property", "value"], list(store_of(ctx).info().items())), format, output)


@app.command()
def runs(ctx: typer.Context, format: FormatOption = None, output: OutputOption = None) -> None:
    """List the saved batches.

    Example: lexstore runs --format json
    """
    brief = ["run_id", "task", "system", "source", "items", "created_at"]
    emit(ctx, store_of(ctx).runs(), format, output, brief=brief)


@remove.command("run")
def remove_run(
    ctx: typer.Context, run_id: Annotated[int, typer.Argument(help="The run's number.")]
) -> None:
    """Delete a saved run and its answers.

    Example: lexstore remove run 3
    """
    store_of(ctx).remove_run(run_id)
    note(f"Removed run {run_id}.")


@remove.command("model")
def remove_model(
    ctx: typer.Context,
    name: Annotated[str, typer.Argument(help="The system that was trained.")],
    embeddings: EmbeddingsOption = DEFAULT_SPACE,
) -> None:
    """Undo train for one system, which goes back to what lexstore ships.

    Example: lexstore remove model def-emb-sim --embeddings news
    """
    store_of(ctx).remove_model(name, embeddings=embeddings)
    note(f"Removed the trained model of {name} for the space {embeddings}.")
