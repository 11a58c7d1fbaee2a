"""Finding the files of translations in a folder or an archive."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from lexstore.errors import LexstoreError
from lexstore.limits import check_expanded_size

LICENSE = "LICENSE"
ENDINGS = (".tab", ".xml", ".xml.gz", ".xml.xz")
UNREADABLE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


def read_files(source: Path) -> Iterator[tuple[Path, bytes]]:
    """The path and bytes of the file, or of each lexicon and licence that it holds."""
    try:
        if source.is_dir():
            for path in sorted(source.rglob("*")):
                if path.is_file() and _is_wanted(path.name):
                    yield path, path.read_bytes()
        elif zipfile.is_zipfile(source):
            with zipfile.ZipFile(source) as zipped:
                check_expanded_size(str(source), sum(item.file_size for item in zipped.infolist()))
                for name in filter(_is_wanted, sorted(zipped.namelist())):
                    yield source / name, zipped.read(name)
        elif source.is_file() and tarfile.is_tarfile(source):
            with tarfile.open(source) as packed:
                for member in packed:
                    check_expanded_size(str(source), member.offset_data + member.size)
                    if _is_wanted(member.name) and (file := packed.extractfile(member)):
                        yield source / member.name, file.read()
        else:
            yield source, source.read_bytes()
    except UNREADABLE as error:
        raise LexstoreError(
            f"{source} cannot be read ({error}). Check the file, or fetch it again."
        ) from error


def _is_wanted(path: str) -> bool:
    # macOS puts a hidden file, with the same ending, beside each one that it packs.
    name = Path(path).name
    return name == LICENSE or (name.lower().endswith(ENDINGS) and not name.startswith("."))
