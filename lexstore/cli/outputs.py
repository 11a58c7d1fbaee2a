"""`export`, `publish` and `report`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexstore.api.outputs import DEFAULT_LEXICON_ID, DEFAULT_SCHEMA
from lexstore.cli.groups import Command, app, store
from lexstore.cli.rows_command import RowsCommand, emit
from lexstore.errors import LexstoreError
from lexstore.progress import note
from lexstore.tabular.rows import columns_of


@app.command(cls=Command)
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is missing.")],
    format: Annotated[
        Literal["parquet", "csv", "xlsx"] | None,
        typer.Option(
            metavar="FORMAT",
            help="parquet, csv or xlsx. By default tables are Parquet, and a tree is as it came.",
        ),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A table or view; lmf, skos, owl, obo or table for the hierarchy; kgcl for its "
            "changes; or lmf-extension for the accepted senses, and lmf-base for the rest. May be "
            "repeated.",
        ),
    ] = None,
    lexicon_id: Annotated[
        str,
        typer.Option(
            metavar="ID", help="The WN-LMF lexicon's id, and the prefix of ids that need one."
        ),
    ] = DEFAULT_LEXICON_ID,
) -> None:
    """Write the hierarchy in its own format and as WN-LMF, and the tables and results.

    Example: lexstore export enriched --format csv
    """
    paths = store().export(folder, format=format, only=only or (), lexicon_id=lexicon_id)
    note(f"Wrote {paths[0]}." if len(paths) == 1 else f"Wrote {len(paths)} files to {folder}.")


# Extra arguments are checked here because Typer's own error would print them, and one may be half
# of a password.
@app.command(context_settings={"allow_extra_args": True}, cls=RowsCommand)
def publish(
    ctx: typer.Context,
    url: Annotated[
        str,
        typer.Argument(
            metavar="POSTGRES_URL",
            help="postgresql://USER@HOST:PORT/DATABASE. PGPASSWORD or ~/.pgpass gives a password.",
        ),
    ],
    schema: Annotated[
        str, typer.Option(metavar="NAME", help="Made if it is missing.")
    ] = DEFAULT_SCHEMA,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite what another store published there.")
    ] = False,
) -> None:
    """Copy the lexicon, the closure and the results to PostgreSQL, or bring them up to date.

    Example: lexstore publish postgresql://analyst@localhost/warehouse
    """
    if ctx.args:
        raise LexstoreError("publish takes one URL. Put it in quotes, and write a space as %20.")
    published = store().publish(url, schema=schema, replace=replace)
    emit(columns_of(type(published[0]), published))


@app.command(cls=Command)
def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ],
    run: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N",
            help="A run to show. May be repeated. By default the latest and, if that is an "
            "evaluation, the others of the same file.",
        ),
    ] = None,
) -> None:
    """Write a self-contained HTML page about a run, or a comparison of runs.

    Example: lexstore report -o report.html --run 1 --run 2
    """
    runs = store().report(output, runs=run or ())
    note(f"Wrote {output}: run{'s' * (len(runs) > 1)} {', '.join(map(str, runs))}.")
