"""Writing a file whole or not at all, and never over a store or an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from lexstore.db.location import PathLike
from lexstore.errors import LexstoreError
from lexstore.files import replacing_file
from lexstore.tabular.names import split_sheet

Protected: TypeAlias = Iterable[PathLike | None]


def check_target(path: PathLike, protect: Protected = ()) -> None:
    """Refuse a place that cannot or must not be written. In `protect`, '-' is standard input."""
    target = Path(path).expanduser()
    with explaining_failure(path):
        if target.is_dir():
            raise LexstoreError(f"{path} is a folder. Name a file to write.")
        if not target.resolve().parent.is_dir():
            raise LexstoreError(f"Cannot write {path}: there is no folder {target.parent}.")
        # A write-ahead log holds a part of its database.
        if _is_database(target) or _is_database(Path(str(target).removesuffix(".wal"))):
            raise LexstoreError(
                f"{path} holds a database and is never overwritten. Name another file."
            )
        if any(_is_same(target, other) for other in protect if other is not None):
            raise LexstoreError(
                f"{path} is read by this command and is never overwritten. Name another file."
            )
        if not os.access(target if target.exists() else target.resolve().parent, os.W_OK):
            raise LexstoreError(f"Cannot write {path}: permission denied. Name another file.")


@contextmanager
def replacing(path: PathLike, protect: Protected = ()) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces `path` unless the block raises."""
    check_target(path, protect)
    target = Path(path).expanduser()
    with explaining_failure(path):
        if target.exists() and not target.is_file():
            yield target  # A device or a named pipe cannot be replaced.
        else:
            with replacing_file(target.resolve()) as draft:
                yield draft


@contextmanager
def explaining_failure(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LexstoreError(f"Cannot write {path}: {error.strerror or error}.") from error


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def _is_same(target: Path, other: PathLike) -> bool:
    other = split_sheet(other)[0]
    with suppress(OSError):
        if other == "-":
            return target.is_file() and os.path.samestat(target.stat(), os.fstat(0))
        return target.samefile(Path(other).expanduser())
    return target.resolve() == Path(other).expanduser().resolve()
