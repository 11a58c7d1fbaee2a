"""Notes and progress bars. Both go to standard error, which leaves standard output to the rows."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BEFORE_A_BAR = 0.5
SECONDS_BETWEEN_LOG_UPDATES = 10


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], object]]:
    """Show a bar for work that takes a while; the function yielded advances it by some steps."""
    from tqdm import tqdm

    with tqdm(
        desc=label,
        total=total,
        bar_format="{l_bar}{bar}| {n:,}/{total:,} [{elapsed}<{remaining}]" if total else None,
        delay=SECONDS_BEFORE_A_BAR,
        mininterval=0.1 if sys.stderr.isatty() else SECONDS_BETWEEN_LOG_UPDATES,
    ) as bar:
        yield bar.update
