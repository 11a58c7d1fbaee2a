"""Writing to a copy of the store and swapping it in.

DuckDB cannot write to a file while another connection is reading it. So the write goes to a copy
(the draft), and readers keep the old file until they reconnect. Callers must hold the writer lock.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lexstore.db.connect import connect, open_locked
from lexstore.files import keep_access

COPY_BUFFER_BYTES = 16 << 20


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a copy of the store (an unused path if it is new), which replaces it on success."""
    draft = beside(path, "draft")
    with ExitStack() as held:
        held.callback(_discard, draft)
        if path.exists():
            # A read lock stops other tools from making changes that the swap would overwrite.
            held.enter_context(connect(path, read_only=True))
            source = held.enter_context(open_locked(path))
            with draft.open("wb") as target:
                keep_access(path, draft)
                shutil.copyfileobj(source, target, COPY_BUFFER_BYTES)
            beside(draft, "wal").touch()
            keep_access(path, beside(draft, "wal"))
            if has_log(path):
                shutil.copyfile(beside(path, "wal"), beside(draft, "wal"))
        yield draft
        draft.replace(beside(path, "ready"))
        _swap(path)


def is_mid_swap(path: Path) -> bool:
    return beside(path, "ready").exists()


def has_log(path: Path) -> bool:
    """Whether some of the store's rows are only in DuckDB's write-ahead log."""
    try:
        return beside(path, "wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def has_leftovers(path: Path) -> bool:
    return beside(path, "draft").exists() or beside(path, "wal").exists()


def recover(path: Path) -> None:
    """Finish or clear away what a killed writer left."""
    if is_mid_swap(path):
        _swap(path)
    _discard(beside(path, "draft"))


def _swap(path: Path) -> None:
    # The old write-ahead log's rows are already in the new file, and must not be replayed onto it.
    # Deleting the log and renaming the file are not one atomic step, so a finished draft is first
    # renamed to .ready, which tells `recover` to complete the swap after a crash.
    beside(path, "wal").unlink(missing_ok=True)
    beside(path, "ready").replace(path)


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    beside(draft, "wal").unlink(missing_ok=True)
