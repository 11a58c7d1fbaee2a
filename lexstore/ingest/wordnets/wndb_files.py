"""Finding and reading the files of a WNDB wordnet, in a folder or a zip."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.contents import damaged
from lexstore.ingest.wordnets.wndb_codes import POS_FILES
from lexstore.limits import MAX_WNDB_FILE_BYTES

REQUIRED = [f"{kind}.{pos}" for kind in ("data", "index") for pos in POS_FILES.values()]
OPTIONAL = [*(f"{pos}.exc" for pos in POS_FILES.values()), "cntlist.rev"]
# Princeton's archives keep the files in WordNet-3.0/dict, and NLTK in nltk_data/corpora/wordnet.
# A zip of either may add a folder.
SEARCH_DEPTH = 3
Place = Path | zipfile.Path


class WndbFiles(NamedTuple):
    folder: str
    texts: dict[str, str]


def read_files(source: Path) -> WndbFiles:
    try:
        with ExitStack() as stack:
            root: Place = source
            if not source.is_dir():
                root = zipfile.Path(stack.enter_context(zipfile.ZipFile(source)))
            folder = _only(source, list(_folders_with_data(root, SEARCH_DEPTH)))
            names = [name for name in REQUIRED + OPTIONAL if (folder / name).exists()]
            if missing := ", ".join(name for name in REQUIRED if name not in names):
                raise LexstoreError(f"{folder} lacks {missing}. Name a complete wordnet.")
            return WndbFiles(str(folder).rstrip("/"), {n: _text(folder / n) for n in names})
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise LexstoreError(
            f"{source} cannot be read as a WordNet folder or zip ({error}). "
            "Name the folder or zip that holds data.noun, or fetch it again."
        ) from error


def holds_wndb(source: Path) -> bool:
    if source.is_dir():
        return any(_folders_with_data(source, 1))
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(source) as archive:
        return any(_folders_with_data(zipfile.Path(archive), 1))
    return False


def read_at_most(file: Place, limit: int) -> bytes:
    with file.open("rb") as opened:
        content = opened.read(limit + 1)
    if len(content) > limit:
        raise LexstoreError(f"{file} is past the limit of {limit:,} bytes. Check the file.")
    return content


def _folders_with_data(folder: Place, depth: int) -> Iterator[Place]:
    if (folder / "data.noun").exists():
        yield folder
    elif depth:
        for child in folder.iterdir():
            if child.is_dir():
                yield from _folders_with_data(child, depth - 1)


def _only(source: Path, folders: list[Place]) -> Place:
    if not folders:
        raise LexstoreError(f"{source} has no data.noun. Name the folder or zip that holds it.")
    if len(folders) > 1:
        choices = ", ".join(sorted(map(str, folders)))
        raise LexstoreError(f"{source} holds several wordnets. Name one of them: {choices}")
    return folders[0]


def _text(file: Place) -> str:
    content = read_at_most(file, MAX_WNDB_FILE_BYTES)
    try:
        return content.decode("utf-8-sig").replace("\r", "")
    except UnicodeDecodeError as error:
        raise damaged(file, content.count(b"\n", 0, error.start) + 1, "not UTF-8") from error
