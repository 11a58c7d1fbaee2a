"""`review`, `accept`, `edit`, `undo` and `acceptances`."""

import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from lexstore.cli.groups import Command, app, store
from lexstore.cli.options import ColumnOption, named_columns
from lexstore.cli.rows_command import RowsCommand, emit
from lexstore.progress import note

BRIEF = ["term", "change", "operation", "target", "synset"]
BRIEF_CHANGES = ["kind", "synset", "old_value", "new_value", "old_parents", "new_parents"]
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


@app.command(cls=Command)
def review(
    run: Annotated[
        int | None, typer.Option(metavar="N", help="By default, the latest run of place.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="P", help="0 takes any free port.")] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Review placements in your browser. With no run in the store, browse its hierarchy.

    Example: lexstore review --run 3
    """
    import webbrowser

    with store().review(run, port=port) as server, suppress(KeyboardInterrupt):
        _stop_at_the_first_signal()
        print(server.url, flush=True)
        note("Each decision is saved as you make it. Ctrl-C stops the app.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.wait()


def _stop_at_the_first_signal() -> None:
    """Treat SIGTERM and SIGHUP like Ctrl-C, so that the server closes and saves its decisions.

    Further signals are ignored, as they would cut the closing short.
    """
    signals = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]

    def stop(*_: object) -> None:
        for number in signals:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in signals:
        # A signal that is already ignored, as SIGHUP is under nohup, stays so.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


@app.command(cls=RowsCommand)
def accept(
    file: Annotated[
        Path | None,
        typer.Argument(help="The output of place, marked or corrected; or terms with parents."),
    ] = None,
    run: Annotated[int | None, typer.Option(metavar="N", help="Accept from a saved run.")] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(metavar="X", help="Take unmarked rows of this confidence or more."),
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Take every unmarked row.")] = False,
    column: ColumnOption = None,
) -> None:
    """Add reviewed placements to the wordnet. `lexstore undo` takes them out again.

    In the file, write yes in the column accept, or a better place in parent or same_as.

    Example: lexstore accept review.xlsx
    """
    rows = store().accept(
        file, run=run, min_confidence=min_confidence, all=all, columns=named_columns(column)
    )
    emit(rows, brief=BRIEF)


@app.command(cls=RowsCommand)
def edit(
    concept: Annotated[str, typer.Argument(help="Its id, its name or its label.")],
    parent: Annotated[
        list[str] | None,
        typer.Option(metavar="P", help="Move it here. Repeat this for several parents."),
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new label.")] = None,
    definition: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Its new definition.")
    ] = None,
    same_as: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Merge it into this concept, in a taxonomy."),
    ] = None,
    obsolete: Annotated[
        bool,
        typer.Option(
            "--obsolete", help="Make it obsolete, in a taxonomy. --same-as names its replacement."
        ),
    ] = False,
) -> None:
    """Move, relabel, redefine or merge a concept, or make it obsolete. `undo` takes it back.

    Example: lexstore edit espresso.n.01 --parent beverage.n.01
    """
    changes = store().edit(
        concept,
        parents=parent or (),
        label=label,
        definition=definition,
        same_as=same_as,
        obsolete=obsolete,
    )
    emit(changes, brief=BRIEF_CHANGES)


@app.command(cls=Command)
def undo(
    acceptance: Annotated[
        int | None, typer.Argument(help="The acceptance's number. By default, the latest.")
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Take back every acceptance.")] = False,
) -> None:
    """Take back an acceptance or an edit.

    Example: lexstore undo 2
    """
    undone = store().undo(acceptance, all=all)
    note(f"Undid acceptance{'s' if undone[1:] else ''} {', '.join(map(str, undone))}.")


@app.command(cls=RowsCommand)
def acceptances() -> None:
    """List the acceptances that have not been undone.

    Example: lexstore acceptances
    """
    emit(store().acceptances())
