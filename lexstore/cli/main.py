"""The `lexstore` command: its global options, and how it ends."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from lexstore import LexstoreError, Store
from lexstore.cli.groups import app
from lexstore.progress import note
from lexstore.version import VERSION

# In the order of the help page.
TOPICS = (
    "wordnet",
    "lexicon",
    "overlap",
    "vectors",
    "dictionaries",
    "placement",
    "review",
    "attributes",
    "contrast",
    "outputs",
    "query",
)

for _topic in TOPICS:
    import_module(f"lexstore.cli.{_topic}")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"lexstore {VERSION}")
        raise typer.Exit


@app.callback()
def open_store(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The store. By default LEXSTORE_DB, or else a file in your data folder.",
        ),
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """WordNet, outside dictionaries and embeddings in one DuckDB file."""
    context.obj = context.with_resource(Store(db))


def main() -> None:
    try:
        app(prog_name="lexstore")
    except LexstoreError as error:
        note(f"Error: {error}")
        sys.exit(1)
