"""`ingest taxonomy`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import ingest, store_of
from lexstore.cli.options import ColumnOption, named_columns
from lexstore.progress import note


@ingest.command("taxonomy")
def ingest_taxonomy(
    ctx: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            help="SKOS (Turtle, RDF/XML or JSON-LD), OBO, or a table of terms and parents, of "
            "paths, or with a column for each level."
        ),
    ],
    column: ColumnOption = None,
) -> None:
    """Make your own thesaurus, ontology or category tree the store's hierarchy.

    Example: lexstore --db habitats.duckdb ingest taxonomy habitats.ttl
    """
    store = store_of(ctx)
    count = store.ingest_taxonomy(file, columns=named_columns(column))
    note(f"{store.path} is ready, with {count:,} concept{'' if count == 1 else 's'}.")
