"""How Windows and macOS treat open files, simulated on Linux."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

only_on_linux = pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="reads /proc")


def is_open_here(path):
    for handle in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            if handle.readlink() == Path(path):
                return True
    return False


def refuse_to_replace_open_files(monkeypatch):
    """As Windows does."""
    replace = os.replace

    def replace_unless_open(source, target):
        if any(is_open_here(path) for path in (source, target)):
            raise PermissionError(13, "Access is denied", str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)


def have_only_posix_locks(monkeypatch):
    """As macOS does: a process loses its locks on a file when it closes any handle on it."""
    monkeypatch.delattr("fcntl.F_OFD_SETLK", raising=False)
