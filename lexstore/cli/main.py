"""The `lexstore` command: its global options, and how it ends."""

import atexit
import gc
import sys
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from lexstore import LexstoreError, Store
from lexstore.cli.groups import app, current_store
from lexstore.cli.messages import named_store, showing_messages
from lexstore.db.connect import IF_DAMAGED
from lexstore.garbage_collection import OBJECTS_BETWEEN_COLLECTIONS
from lexstore.progress import logger
from lexstore.version import VERSION

INTERRUPTED = 130

# The help page's sections, and the modules whose commands each lists.
SECTIONS = {
    "Words and meanings": ("lexicon", "words", "overlap", "vectors"),
    "New senses": ("placement", "review"),
    "Attributes": ("attributes",),
    "The store": ("contents", "outputs", "ingest", "remove"),
}

for _section, _topics in SECTIONS.items():
    _first = len(app.registered_commands)
    for _topic in _topics:
        import_module(f"lexstore.cli.{_topic}")
    for _command in app.registered_commands[_first:]:
        _command.rich_help_panel = _section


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
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """WordNet, outside dictionaries and embeddings in one DuckDB file."""
    named_store.set(db)
    current_store.set(context.with_resource(Store(db)))


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # The final collection at exit would take a tenth of a lookup's time.
    atexit.register(gc.freeze)
    run(sys.argv[1:])


@showing_messages()
def run(arguments: list[str]) -> None:
    """Run one command. It ends with SystemExit, which carries its status."""
    try:
        app(_with_db_first(arguments), prog_name="lexstore")
    except LexstoreError as error:
        _fail(str(error))
    except (MemoryError, duckdb.OutOfMemoryException):
        _fail("Out of memory. Close other programs, or give the input in smaller parts.")
    except duckdb.IOException as error:
        _fail(f"The store cannot be read ({error}). {IF_DAMAGED}")
    except (RuntimeError, duckdb.Error) as error:
        # DuckDB turns Ctrl-C during a query into an error of its own.
        if "interrupted" not in str(error).lower():
            raise
        sys.exit(INTERRUPTED)


def _with_db_first(arguments: list[str]) -> list[str]:
    """Typer takes --db only before the command, and people write it after as well."""
    for start, argument in enumerate(takewhile(lambda each: each != "--", arguments)):
        end = start + (1 if "=" in argument else 2)
        if argument.partition("=")[0] == "--db" and end <= len(arguments):
            return arguments[start:end] + arguments[:start] + arguments[end:]
    return arguments


def _fail(message: str) -> None:
    logger.error(f"Error: {message}")
    sys.exit(1)
