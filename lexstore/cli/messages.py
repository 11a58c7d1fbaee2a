"""Showing the library's messages and progress on standard error, in the command line's terms.

The library names Python arguments and methods, in backticks. They are reworded here:

>>> in_command_terms("Pass `write=True`, or give `min_confidence=0.8` or `key=FILE`.")
'Pass --write, or give --min-confidence 0.8 or --key FILE.'
>>> in_command_terms("`Store.ingest_embeddings()` adds one, and `Store.undo(3)` takes it back.")
'`lexstore ingest embeddings` adds one, and `lexstore undo 3` takes it back.'
"""

import logging
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from lexstore.progress import Advance, logger, progress_display

SECONDS_BEFORE_A_BAR = 0.5
OPTION_NAMES = {
    "columns": "column",
    "systems": "system",
    "measures": "measure",
    "parents": "parent",
}

named_store: ContextVar[Path | None] = ContextVar("named_store", default=None)
"""The store that --db named. A command in a message names it too, so that it can be pasted."""


def in_command_terms(message: str) -> str:
    message = re.sub(r"`([a-z_]+)=([^`]*)`", lambda found: _option(*found.groups()), message)
    return re.sub(r"`Store\.(\w+)\(([^`]*)\)`", lambda found: _command(*found.groups()), message)


def _option(name: str, value: str) -> str:
    flag = "--" + OPTION_NAMES.get(name, name).replace("_", "-")
    if value in ("True", ""):
        return flag
    # The dictionary {'term': 'Word'} is written term=Word on the command line.
    value = re.sub(r"^\{'(.*)': (.*)\}$", r"\1=\2", value)
    return f"{flag} " + re.sub(r"'([^\s']+)'$", r"\1", value)


def _command(method: str, arguments: str) -> str:
    words = [method.removesuffix("_batch").replace("_", " ", 1).replace("_", "-")]
    for argument in filter(None, arguments.split(", ")):
        keyword = re.fullmatch(r"([a-z_]+)=(.*)", argument)
        words.append(_option(*keyword.groups()) if keyword else argument.strip("'"))
    if path := named_store.get():
        words += ["--db", shlex.quote(str(path))]
    return f"`lexstore {' '.join(words)}`"


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(in_command_terms(record.getMessage()), file=sys.stderr, flush=True)


@contextmanager
def _bar(label: str, total: int | None) -> Iterator[Advance]:
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {n:,}/{total:,} [{elapsed}<{remaining}]" if total else None
    with tqdm(desc=label, total=total, bar_format=layout, delay=SECONDS_BEFORE_A_BAR) as bar:
        yield bar.update


@contextmanager
def showing_messages() -> Iterator[None]:
    handler, level = _StandardError(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    display = progress_display.set(_bar if sys.stderr.isatty() else progress_display.get())
    store = named_store.set(None)
    try:
        yield
    finally:
        named_store.reset(store)
        progress_display.reset(display)
        logger.setLevel(level)
        logger.removeHandler(handler)
