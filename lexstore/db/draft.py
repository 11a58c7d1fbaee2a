"""Writing to a copy of the store and swapping it in.

DuckDB cannot write to a file while another connection is reading it. So the write goes to a copy
(the draft), and readers keep the old file until they reconnect. Callers must hold the writer lock.

Windows cannot replace a file that is open. There the swap waits for this process to let go of the
store, and fails if another program has it open.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lexstore.db import empty_store
from lexstore.db.connect import connect
from lexstore.db.read_lock import close_locked, open_locked
from lexstore.files import keep_access

COPY_BUFFER_BYTES = 16 << 20
SECONDS_FOR_READERS_TO_FINISH = 5
SECONDS_BETWEEN_TRIES = 0.05


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}.{suffix}")


@contextmanager
def draft_of(path: Path, release_readers: Callable[[], None] | None = None) -> Iterator[Path]:
    """Yield a copy of the store, or an empty one if it is new, which replaces it on success.

    `release_readers` makes this process's readers close the store as their queries end.
    """
    draft, ready = beside(path, "draft"), beside(path, "ready")
    with ExitStack() as cleanup, ExitStack() as held:
        cleanup.callback(_discard, draft)
        # If the swap fails, the next use of the store must not complete it.
        cleanup.callback(ready.unlink, missing_ok=True)
        if path.exists():
            # A read lock stops other tools from making changes that the swap would overwrite.
            held.enter_context(connect(path, read_only=True))
            source = open_locked(path)
            held.callback(close_locked, source)
            with draft.open("wb") as target:
                keep_access(path, draft)
                shutil.copyfileobj(source, target, COPY_BUFFER_BYTES)
            beside(draft, "wal").touch()
            keep_access(path, beside(draft, "wal"))
            if has_log(path):
                shutil.copyfile(beside(path, "wal"), beside(draft, "wal"))
        else:
            empty_store.unpack(draft)
        yield draft
        draft.replace(ready)
        try:
            _swap(path)
        except PermissionError:
            held.close()
            _swap_once_released(path, release_readers)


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
    beside(path, "old-wal").unlink(missing_ok=True)
    _discard(beside(path, "draft"))


def _swap(path: Path) -> None:
    # The old write-ahead log's rows are already in the new file, and must not be replayed onto it.
    # Removing the log and renaming the file are not one atomic step, so a finished draft is first
    # renamed to .ready, which tells `recover` to complete the swap after a crash.
    log, old_log = beside(path, "wal"), beside(path, "old-wal")
    try:
        with suppress(FileNotFoundError):
            log.replace(old_log)
        beside(path, "ready").replace(path)
    finally:
        if is_mid_swap(path) and old_log.exists():
            # The old file stays, and needs its log.
            old_log.replace(log)
    with suppress(OSError):
        old_log.unlink()


def _swap_once_released(path: Path, release_readers: Callable[[], None] | None) -> None:
    """Try the swap until this process's queries have ended. New ones wait for the swap."""
    deadline = time.monotonic() + SECONDS_FOR_READERS_TO_FINISH
    while release_readers and time.monotonic() < deadline:
        release_readers()
        with suppress(PermissionError):
            _swap(path)
            return
        time.sleep(SECONDS_BETWEEN_TRIES)
    _swap(path)


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    beside(draft, "wal").unlink(missing_ok=True)
