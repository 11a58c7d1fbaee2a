"""The options that commands share, and the one way in which they print rows."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from typer.core import TyperCommand

from lexstore.errors import LexstoreError
from lexstore.tabular.files import Protected, check_target
from lexstore.tabular.formats import (
    AnswerFormat,
    Format,
    choose_format,
    is_standard_output,
    write_rows,
)
from lexstore.tabular.rows import Writable

# Options that have no effect unless one of these parameters gives the command a table of items.
BATCH_OPTIONS = {"column": ["file"], "scheduler": ["file", "dictionary"]}
# For each command, the options that a table must give in a column instead.
SINGLE_ITEM_OPTIONS = {"lookup": ["context"], "place": ["pos"]}

FORMAT_HELP = f"{', '.join(get_args(Format))}. By default the suffix of -o FILE decides."

FormatOption = Annotated[
    Format | None, typer.Option("--format", metavar="FORMAT", help=FORMAT_HELP)
]
AnswerFormatOption = Annotated[
    AnswerFormat | None,
    typer.Option("--format", metavar="FORMAT", help=f"{FORMAT_HELP} Or semeval, the task's own."),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", readable=False, help="Write the rows to FILE."),
]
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
PosOption = Annotated[
    str | None,
    typer.Option("--pos", "-p", metavar="POS", help="noun, verb, adjective or adverb."),
]
TopOption = Annotated[int, typer.Option(metavar="K", help="How many of the best to give.")]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Answer the batch on this Dask cluster.")
]
EmbeddingsOption = Annotated[str, typer.Option(metavar="NAME", help="The embedding space to use.")]
NameOption = Annotated[
    str, typer.Option("--name", metavar="NAME", help="What to call it in the store.")
]
ReplaceOption = Annotated[
    bool, typer.Option("--replace", help="Replace something different of that name.")
]


class CheckedCommand(TyperCommand):
    """A command that refuses, before it does any work, options that it could not honour."""

    def invoke(self, ctx: Any) -> Any:
        _check_batch_options(ctx)
        if {"format", "output"} <= ctx.params.keys():
            check_output(ctx, ctx.params["format"], ctx.params["output"])
        return super().invoke(ctx)


def _check_batch_options(ctx: typer.Context) -> None:
    given = {name for name, value in ctx.params.items() if value not in (None, (), [])}
    for option, tables in BATCH_OPTIONS.items():
        if option in given and given.isdisjoint(tables):
            raise LexstoreError(
                f"--{option} applies only to a file of items, and none is given. Leave it out."
            )
    for option in SINGLE_ITEM_OPTIONS.get(ctx.command.name or "", ()):
        if option in given and given & {"file", "dictionary"}:
            raise LexstoreError(
                f"--{option} is for a single term. In a file, add a column called {option}."
            )


def _files_read(ctx: typer.Context) -> Protected:
    """The store and every path that the command was given to read."""
    arguments = [value for name, value in ctx.params.items() if name != "output"]
    return [ctx.obj.path, *(value for value in arguments if isinstance(value, Path))]


def named_columns(options: Sequence[str] | None) -> dict[str, str]:
    """Turn the values of --column into the `columns` argument of the Python API."""
    columns = {}
    for option in options or ():
        field, equals, name = option.partition("=")
        if not equals:
            raise LexstoreError(f"--column {option} lacks a field. Write --column FIELD={option}.")
        columns[field.strip()] = name.strip()
    return columns


def check_output(
    ctx: typer.Context, format: str | None, output: Path | None, *, inputs: Protected = ()
) -> None:
    """Fail now on a --format or -o that `emit` would refuse after the work is done."""
    choose_format(format, output)
    if output is not None and not is_standard_output(output):
        check_target(output, [*_files_read(ctx), *inputs])


def emit(
    ctx: typer.Context,
    rows: Writable,
    format: str | None,
    output: Path | None,
    *,
    inputs: Protected = (),
    brief: Sequence[str] | None = None,
    semeval: Callable[[], Writable] | None = None,
    semeval_delimiter: str = "\t",
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Write a command's rows where and how the user asked.

    `inputs` are files that -o must not replace, besides those given as arguments. `brief` names
    the columns that the table format shows unless they are all NULL; other formats get every
    column. `semeval` makes the rows of the task's answer format.
    """
    format = choose_format(format, output)
    if format == "semeval" and semeval is not None:
        rows = semeval()
    write_rows(
        rows,
        format,
        output,
        protect=[*_files_read(ctx), *inputs],
        brief=brief,
        semeval_delimiter=semeval_delimiter,
        choices=choices,
    )
