"""The options that commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from lexstore.errors import LexstoreError

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="FIELD=NAME",
        help="Read a field from the column with this name or number, as in --column term=Stichwort "
        "or --column definition=3. May be repeated.",
    ),
]
FileOption = Annotated[
    Path | None,
    typer.Option(
        "--file", "-f", metavar="FILE", help="Answer every row of a table; - for standard input."
    ),
]
GlossaryLanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="CODE",
        help="The language to read from a file that has several. By default, the store's.",
    ),
]
PosOption = Annotated[
    str | None, typer.Option("--pos", "-p", metavar="POS", help="noun, verb, adjective or adverb.")
]
TopOption = Annotated[int, typer.Option(metavar="K", help="How many of the best to give.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Answer the batch on this Dask cluster.")
]
EmbeddingsOption = Annotated[str, typer.Option(metavar="NAME", help="The embedding space to use.")]
WordsArgument = Annotated[
    list[str], typer.Argument(metavar="WORD_OR_ID", help="A word or phrase in any form, or an id.")
]


def named_columns(options: Sequence[str] | None) -> dict[str, str]:
    """Turn the values of --column into the `columns` argument of the Python API."""
    columns = {}
    for option in options or ():
        field, equals, name = option.partition("=")
        if not equals:
            raise LexstoreError(f"--column {option} lacks a field. Write --column FIELD={option}.")
        columns[field.strip()] = name.strip()
    return columns
