"""How the library reports on its work: through the `lexstore` logger, and never by printing."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

SECONDS_BETWEEN_LOG_UPDATES = 10

Advance = Callable[[int], object]
ProgressDisplay = Callable[[str, int | None], AbstractContextManager[Advance]]

logger = logging.getLogger("lexstore")


def note(text: str) -> None:
    """Say what is being done, or has been. Python programs see this only if they ask for INFO."""
    logger.info(text)


def warn(text: str) -> None:
    """Log a warning that affects how a result should be read. Python shows warnings by default."""
    logger.warning(text)


@contextmanager
def _logged_progress(label: str, total: int | None) -> Iterator[Advance]:
    done, last_update = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, last_update
        done += steps
        if time.monotonic() - last_update > SECONDS_BETWEEN_LOG_UPDATES:
            last_update = time.monotonic()
            note(f"{label}: {done:,} of {total:,}" if total else f"{label}: {done:,}")

    yield advance


progress_display: ContextVar[ProgressDisplay] = ContextVar("display", default=_logged_progress)
"""The command line sets this to draw bars in a terminal."""


def progress(label: str, total: int | None) -> AbstractContextManager[Advance]:
    """Report on work that takes a while. The function yielded advances it by some steps."""
    return progress_display.get()(label, total)
