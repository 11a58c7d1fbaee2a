"""The command and its groups, which the topic modules add their commands to."""

from contextvars import ContextVar
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from lexstore import Store

current_store: ContextVar[Store] = ContextVar("store")


class _BareFlags:
    """Hides the <bool> that Typer's help would show beside a flag, which takes no value."""

    def get_params(self, ctx: Any) -> Any:
        params = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""
        return params


class Command(_BareFlags, TyperCommand):
    """The class of every command. One that writes rows uses its subclass `RowsCommand`."""


class _Group(_BareFlags, TyperGroup):
    pass


app = typer.Typer(
    cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


def _group(name: str, purpose: str) -> typer.Typer:
    group = typer.Typer(cls=_Group, no_args_is_help=True)
    app.add_typer(group, name=name, help=purpose, rich_help_panel="Commands with subcommands")
    return group


ingest = _group("ingest", "Load a wordnet, a taxonomy, a dictionary or embeddings into the store.")
evaluate = _group("evaluate", "Score systems or an answer file by a task's official metric.")
train = _group("train", "Fit a learned system to labelled items of your own.")
remove = _group("remove", "Take something out of the store.")


def store() -> Store:
    """The store that the running command works on."""
    return current_store.get()
