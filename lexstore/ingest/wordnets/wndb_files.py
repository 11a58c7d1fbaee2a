"""Finding and reading the files of a WNDB wordnet, in a folder or a zip."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.wndb_codes import POS_FILES
from lexstore.limits import MAX_WNDB_FILE_BYTES

REQUIRED = [f"{kind}.{pos}" for kind in ("data", "index") for pos in POS_FILES.values()]
OPTIONAL = [*(f"{pos}.exc" for pos in POS_FILES.values()), "cntlist.rev"]
# Princeton's archives keep the files in WordNet-3.0/dict, and NLTK in nltk_data/corpora/wordnet.
SEARCH_DEPTH = 2


@dataclass(frozen=True)
class WndbFiles:
    folder: str
    texts: dict[str, str]


def read_files(source: Path) -> WndbFiles:
    try:
        if source.is_dir():
            folder = _only(source, list(_folders_with_data(source, SEARCH_DEPTH)))
            paths = [folder / name for name in REQUIRED + OPTIONAL if (folder / name).is_file()]
            _check_sizes(folder, {path.name: path.stat().st_size for path in paths})
            return _decode(str(folder), {path.name: path.read_bytes() for path in paths})
        with zipfile.ZipFile(source) as archive:
            return _read_archive(source, archive)
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise LexstoreError(
            f"{source} cannot be read as a WordNet folder or zip ({error}). "
            "Name the folder or zip that holds data.noun, or fetch it again."
        ) from error


def _read_archive(source: Path, archive: zipfile.ZipFile) -> WndbFiles:
    members = {Path(member.filename): member for member in archive.infolist()}
    folder = _only(source, [path.parent for path in members if path.name == "data.noun"])
    wanted = {
        name: members[folder / name] for name in REQUIRED + OPTIONAL if folder / name in members
    }
    _check_sizes(source / folder, {name: member.file_size for name, member in wanted.items()})
    return _decode(str(source / folder), {name: archive.read(m) for name, m in wanted.items()})


def _folders_with_data(folder: Path, depth: int) -> Iterator[Path]:
    if (folder / "data.noun").is_file():
        yield folder
    elif depth:
        for child in sorted(folder.iterdir()):
            if child.is_dir():
                yield from _folders_with_data(child, depth - 1)


def _only(source: Path, folders: list[Path]) -> Path:
    if not folders:
        raise LexstoreError(f"{source} has no data.noun. Name the folder or zip that holds it.")
    if len(folders) > 1:
        choices = ", ".join(map(str, folders))
        raise LexstoreError(f"{source} holds several wordnets. Name one of them: {choices}")
    return folders[0]


def _check_sizes(folder: Path, sizes: dict[str, int]) -> None:
    if missing := [name for name in REQUIRED if name not in sizes]:
        raise LexstoreError(f"{folder} lacks {', '.join(missing)}. Name a complete wordnet.")
    for name, size in sizes.items():
        if size > MAX_WNDB_FILE_BYTES:
            raise LexstoreError(
                f"{folder / name} has {size:,} bytes, past the limit of {MAX_WNDB_FILE_BYTES:,}. "
                "Check that it is a WordNet file."
            )


def _decode(folder: str, contents: dict[str, bytes]) -> WndbFiles:
    texts = {}
    for name, content in contents.items():
        try:
            texts[name] = content.decode("utf-8-sig").replace("\r", "")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise LexstoreError(
                f"{folder}/{name}, line {line}: not UTF-8. Save it as UTF-8, or fetch it again."
            ) from error
    return WndbFiles(folder, texts)
