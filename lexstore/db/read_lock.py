"""Keeping other tools from writing to a file that this process reads.

DuckDB's own lock belongs to the process, which loses it as soon as it closes any handle on the
file. Linux has locks that belong to one handle: open file description (OFD) locks. On other POSIX
systems, the lock is taken again each time that lexstore has closed a handle. Windows needs neither,
as an open file cannot be opened for writing there.
"""

import os
import struct
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

# The handles whose lock belongs to the process.
_process_locked: list[BinaryIO] = []


def open_locked(path: Path) -> BinaryIO:
    """Open a file that this process has connected to, and keep writers out until `close_locked`."""
    file = path.open("rb")
    if sys.platform != "win32" and not _lock_handle(file):
        _process_locked.append(file)
        renew_locks()
    return file


def close_locked(file: BinaryIO) -> None:
    with suppress(ValueError):
        _process_locked.remove(file)
    file.close()
    renew_locks()


def renew_locks_after(connection: object) -> None:
    """Renew the locks once this connection is gone, as its handle may be closed with it."""
    weakref.finalize(connection, renew_locks)


def renew_locks() -> None:
    for file in list(_process_locked):
        import fcntl

        # Another thread may have closed the file. If the file system has no locks, read without
        # one, as DuckDB does.
        with suppress(ValueError, OSError):
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)


def _lock_handle(file: BinaryIO) -> bool:
    """Take a lock that belongs to this handle, and say whether the system has such locks."""
    import fcntl

    if sys.platform != "linux":
        return False
    whole_file = struct.pack("hhqqi4x", fcntl.F_RDLCK, os.SEEK_SET, 0, 0, 0)
    try:
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, whole_file)
    except (AttributeError, OSError):
        return False
    return True
