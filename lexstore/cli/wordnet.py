"""`ingest wordnet`."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import ingest, store_of
from lexstore.progress import note


@ingest.command("wordnet")
def ingest_wordnet(
    context: typer.Context,
    path: Annotated[
        Path | None, typer.Argument(help="A WNDB folder or zip. By default, WordNet 3.0.")
    ] = None,
) -> None:
    """Load a wordnet, and make the store if there is none.

    Example: lexstore --db wn31.duckdb ingest wordnet wordnet31.zip
    """
    store = store_of(context)
    store.ingest_wordnet(path)
    note(f"{store.path} is ready.")
