"""`review`."""

import signal
import threading
from contextlib import suppress
from typing import Annotated

import typer

from lexstore.cli.groups import app, store_of
from lexstore.progress import note


@app.command()
def review(
    ctx: typer.Context,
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

    with store_of(ctx).review(run, port=port) as server, suppress(KeyboardInterrupt):
        # Being told to end, or losing the terminal, then leaves the store as tidy as Ctrl-C does.
        for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
            if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                signal.signal(getattr(signal, name), signal.default_int_handler)
        print(server.url, flush=True)
        note("Each decision is saved as you make it. Ctrl-C stops the app.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.wait()
