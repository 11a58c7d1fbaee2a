"""The command and its groups, which the topic modules add their commands to."""

from typing import cast

import typer

from lexstore import Store

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _group(name: str, purpose: str) -> typer.Typer:
    group = typer.Typer(no_args_is_help=True)
    app.add_typer(group, name=name, help=purpose, rich_help_panel="Commands with subcommands")
    return group


ingest = _group("ingest", "Load a wordnet, a dictionary or embeddings into the store.")
evaluate = _group("evaluate", "Score systems or an answer file by a task's official metric.")
train = _group("train", "Fit a learned system to labelled items of your own.")
remove = _group("remove", "Take something out of the store.")


def store_of(context: typer.Context) -> Store:
    return cast(Store, context.obj)
