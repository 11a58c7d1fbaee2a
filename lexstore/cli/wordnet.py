"""`ingest wordnet`, and ingesting and removing information content."""

from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import ingest, remove, store_of
from lexstore.progress import note


@ingest.command("wordnet")
def ingest_wordnet(
    ctx: typer.Context,
    path: Annotated[
        Path | None,
        typer.Argument(
            help="A WNDB folder or zip, a WN-LMF file (plain, gzip or xz), or an NLTK corpus such "
            "as wordnet31. By default, WordNet 3.0."
        ),
    ] = None,
) -> None:
    """Load a wordnet, and make the store if there is none.

    Example: lexstore --db oewn.duckdb ingest wordnet english-wordnet.xml.gz
    """
    store = store_of(ctx)
    store.ingest_wordnet(path)
    note(f"{store.path} is ready.")


@ingest.command("information-content")
def ingest_information_content(
    ctx: typer.Context,
    file: Annotated[
        Path, typer.Argument(help="An ic-*.dat file, or the name of one in NLTK's wordnet_ic.")
    ],
) -> None:
    """Base the resnik, jcn and lin similarities on a corpus, not on the wordnet's tag counts.

    Example: lexstore ingest information-content ic-brown.dat
    """
    store_of(ctx).ingest_information_content(file)
    note(f"Information content now comes from {file.name}.")


@remove.command("information-content")
def remove_information_content(ctx: typer.Context) -> None:
    """Go back to information content from the wordnet's own tag counts.

    Example: lexstore remove information-content
    """
    store_of(ctx).remove_information_content()
    note("Information content now comes from the wordnet's tag counts.")
