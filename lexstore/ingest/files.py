"""Finding and reading what a user names: a file, a folder, an archive or a corpus of NLTK."""

import glob
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lexstore.errors import LexstoreError
from lexstore.limits import MAX_EXPANDED_BYTES, check_expanded_size


def find_corpus(name: str) -> Path | None:
    """The folder or zip of the corpus, in the first of NLTK's data folders that has it."""
    # NLTK's own `find` refuses hard-linked files, which is how conda installs them.
    from nltk.data import path as data_folders

    places = (
        Path(folder, "corpora", name + suffix) for folder in data_folders for suffix in ("", ".zip")
    )
    return next((place for place in places if place.exists()), None)


def locate(source: Path, remedy: str, corpus: str | None = None) -> Path:
    """The path if it exists. A bare name may instead be a corpus of NLTK, or a file in `corpus`."""
    if source.exists():
        return source
    if len(source.parts) == 1 and (found := find_corpus(corpus or source.name)):
        return found
    raise LexstoreError(f"{source} does not exist. {remedy}")


def read_files(
    source: Path, is_wanted: Callable[[str], bool], limit: int = MAX_EXPANDED_BYTES
) -> dict[Path, bytes]:
    """The bytes of a single file, or of those in a folder, zip or tar whose names are wanted."""
    return dict(_read_each(source, is_wanted, limit, is_collection=False))


def read_collection(source: Path, is_wanted: Callable[[str], bool]) -> Iterator[tuple[Path, bytes]]:
    """As `read_files`, but one file at a time, so that an archive may be larger than memory."""
    return _read_each(source, is_wanted, MAX_EXPANDED_BYTES, is_collection=True)


def _read_each(
    source: Path, is_wanted: Callable[[str], bool], limit: int, is_collection: bool
) -> Iterator[tuple[Path, bytes]]:
    with explaining_read_errors(source):
        for path, opened in _open_files(source, is_wanted, is_collection):
            with opened:
                content = opened.read(limit + 1)
            if len(content) > limit:
                raise LexstoreError(f"{path} is past the limit of {limit:,} bytes. Check the file.")
            yield path, content


@contextmanager
def explaining_read_errors(source: Path) -> Iterator[None]:
    try:
        yield
    except (LexstoreError, MemoryError):
        raise
    except FileNotFoundError as error:
        raise LexstoreError(f"There is no file {source}. Check the path.") from error
    except Exception as error:  # Each kind of compression has error classes of its own.
        raise LexstoreError(
            f"{source} cannot be read ({error}). Check the file, or fetch it again."
        ) from error


def _open_files(
    source: Path, is_wanted: Callable[[str], bool], is_collection: bool
) -> Iterator[tuple[Path, IO[bytes]]]:
    if source.is_dir():
        # Path.rglob would not enter linked folders.
        names = glob.glob("**", root_dir=source, recursive=True)  # noqa: PTH207
        for path in sorted(source / name for name in names):
            if is_wanted(path.name) and path.is_file():
                yield path, path.open("rb")
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as zipped:
            size = sum(item.file_size for item in zipped.infolist())
            check_expanded_size(str(source), size, is_collection)
            for member in sorted(zipped.namelist()):
                if is_wanted(Path(member).name):
                    yield source / member, zipped.open(member)
    elif source.is_file() and tarfile.is_tarfile(source):
        with tarfile.open(source) as packed:
            for item in packed:
                check_expanded_size(str(source), item.offset_data + item.size, is_collection)
                if is_wanted(Path(item.name).name) and (opened := packed.extractfile(item)):
                    yield source / item.name, opened
    else:
        yield source, source.open("rb")
