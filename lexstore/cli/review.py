"""`accept`, `undo` and `acceptances`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import app, store_of
from lexstore.cli.options import (
    ColumnOption,
    FormatOption,
    OutputOption,
    emit,
    named_columns,
)
from lexstore.progress import note

BRIEF = ["term", "change", "operation", "target", "synset"]


@app.command()
def accept(
    ctx: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(help="The output of place, marked or corrected; or terms with parents."),
    ] = None,
    run: Annotated[int | None, typer.Option(metavar="N", help="Accept from a saved run.")] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(metavar="X", help="Take unmarked rows of this confidence or more."),
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Take every unmarked row.")] = False,
    column: ColumnOption = None,
    format: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Add reviewed placements to the wordnet. `lexstore undo` takes them out again.

    In the file, write yes in the column accept, or a better place in parent or same_as.

    Example: lexstore accept review.xlsx
    """
    rows = store_of(ctx).accept(
        file, run=run, min_confidence=min_confidence, all=all, columns=named_columns(column)
    )
    emit(ctx, rows, format, output, brief=BRIEF)


@app.command()
def undo(
    ctx: typer.Context,
    acceptance: Annotated[
        int | None, typer.Argument(help="The acceptance's number. By default, the latest.")
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Go back to the original wordnet.")] = False,
) -> None:
    """Take back an acceptance.

    Example: lexstore undo 2
    """
    undone = store_of(ctx).undo(acceptance, all=all)
    note(f"Undid acceptance{'s' if undone[1:] else ''} {', '.join(map(str, undone))}.")


@app.command()
def acceptances(
    ctx: typer.Context, format: FormatOption = None, output: OutputOption = None
) -> None:
    """List the acceptances that have not been undone.

    Example: lexstore acceptances
    """
    emit(ctx, store_of(ctx).acceptances(), format, output)
