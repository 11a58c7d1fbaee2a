"""`ingest dictionary` and `remove dictionary`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import ingest, remove, store_of
from lexstore.cli.options import ColumnOption, NameOption, ReplaceOption, named_columns
from lexstore.progress import note


@ingest.command("dictionary")
def ingest_dictionary(
    ctx: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            help="A table, or TBX, dictd, Wiktionary, SKOS or OBO; - for standard input."
        ),
    ],
    name: NameOption,
    column: ColumnOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Load a glossary, to query in SQL or to place by name.

    Example: lexstore ingest dictionary glossary.xlsx --name drinks
    """
    store = store_of(ctx)
    count = store.ingest_dictionary(file, name, columns=named_columns(column), replace=replace)
    note(f"The dictionary {name} has {count:,} sense{'' if count == 1 else 's'}.")


@remove.command("dictionary")
def remove_dictionary(
    ctx: typer.Context, name: Annotated[str, typer.Argument(help="The dictionary.")]
) -> None:
    """Remove a dictionary. Runs made from it and senses accepted from it stay.

    Example: lexstore remove dictionary drinks
    """
    store_of(ctx).remove_dictionary(name)
    note(f"Removed the dictionary {name}.")
