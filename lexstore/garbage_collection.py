"""Collecting garbage less often, for work that makes many objects but few reference cycles.

With Python's default threshold, the collector takes up to half of such work's time.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 200_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """The program's own threshold comes back afterwards."""
    threshold = gc.get_threshold()
    # The threshold is the whole process's, so only the thread that raised it may put it back.
    is_raised_here = 0 < threshold[0] < OBJECTS_BETWEEN_COLLECTIONS
    if is_raised_here:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if is_raised_here:
            gc.set_threshold(*threshold)
