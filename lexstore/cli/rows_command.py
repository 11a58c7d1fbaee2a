"""Commands that write rows. Their class gives them --format and -o, which `emit` obeys."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from lexstore.cli.groups import Command, store
from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.tabular.files import Protected, check_target
from lexstore.tabular.formats import (
    AnswerFormat,
    Format,
    Writable,
    choose_format,
    is_standard_output,
    write_rows,
)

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


@dataclass(frozen=True)
class Output:
    """The values of --format and -o, and the files that -o must not replace."""

    format: str | None
    path: Path | None
    inputs: list[PathLike | None] = field(default_factory=list)

    def protect(self, inputs: Protected) -> None:
        """Protect more input files, and check the format and the path before any work is done."""
        self.inputs.extend(inputs)
        choose_format(self.format, self.path)
        if self.path is not None and not is_standard_output(self.path):
            check_target(self.path, self.inputs)


_current_output: ContextVar[Output] = ContextVar("output")


def output() -> Output:
    """Where and how the running command is to write."""
    return _current_output.get()


def emit(rows: Writable, **layout: Any) -> None:
    """Write the running command's rows. `layout` is as for `write_rows`."""
    write_rows(rows, output().format, output().path, protect=output().inputs, **layout)


def _row_options(format: FormatOption = None, output: OutputOption = None) -> None: ...


def _answer_options(format: AnswerFormatOption = None, output: OutputOption = None) -> None: ...


def _options_of(function: Callable[..., None]) -> list[Any]:
    """Typer makes options only from the signature of a command."""
    carrier = typer.Typer(add_completion=False)
    carrier.command()(function)
    return typer.main.get_command(carrier).params


class RowsCommand(Command):
    """A command that writes rows. It adds --format and -o, and checks options before it runs."""

    output_options = _options_of(_row_options)

    def __init__(self, name: str, *, params: list[Any], **settings: Any) -> None:
        super().__init__(name, params=[*params, *self.output_options], **settings)

    def invoke(self, ctx: Any) -> Any:
        _check_batch_options(ctx.command.name, ctx.params)
        format, path = ctx.params.pop("format"), ctx.params.pop("output")
        _current_output.set(Output(format, path))
        output().protect([store().path, *(v for v in ctx.params.values() if isinstance(v, Path))])
        return super().invoke(ctx)


class AnswersCommand(RowsCommand):
    """A `RowsCommand` that also accepts --format semeval."""

    output_options = _options_of(_answer_options)


def _check_batch_options(command: str, arguments: Mapping[str, object]) -> None:
    given = {name for name, value in arguments.items() if value not in (None, (), [])}
    for option, tables in BATCH_OPTIONS.items():
        if option in given and given.isdisjoint(tables):
            raise LexstoreError(
                f"--{option} applies only to a file of items, and none is given. Leave it out."
            )
    for option in SINGLE_ITEM_OPTIONS.get(command, ()):
        if option in given and given & {"file", "dictionary"}:
            raise LexstoreError(
                f"--{option} is for a single term. In a file, add a column called {option}."
            )
