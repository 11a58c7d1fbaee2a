"""Exporting a store to a folder of files."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.export.concepts import source_of
from lexstore.export.contents import TABLES
from lexstore.export.kgcl import write_kgcl
from lexstore.export.lmf import check_lexicon_id, write_lmf
from lexstore.export.obo.write import write_obo
from lexstore.export.rdf.write import rdf_suffixes, write_owl, write_skos
from lexstore.export.table.write import table_suffix, write_table
from lexstore.ingest.taxonomies.rdf import OWL_FORMAT
from lexstore.progress import progress
from lexstore.tabular.files import replacing
from lexstore.tabular.formats import write_rows

FORMATS = ("parquet", "csv", "xlsx")
DEFAULT_FORMAT = "parquet"
TREE_AS_TABLE = "table"
# The other formats that hold a hierarchy in one file.
WRITERS: dict[str, Callable[[DuckDBPyConnection, Path, str], None]] = {
    "lmf": write_lmf,
    "lmf-base": partial(write_lmf, part="base"),
    "lmf-extension": partial(write_lmf, part="extension"),
    "skos": write_skos,
    "owl": write_owl,
    "obo": write_obo,
    "kgcl": write_kgcl,
}
# The manifest records the checksums of exported files. Export replaces only a file that matches
# one, so it never overwrites a user's own senses.csv, or an exported file that they have edited.
MANIFEST = ".lexstore-export.json"


def export(
    db: Database, folder: Path, format: str | None, only: Sequence[str], lexicon_id: str
) -> list[Path]:
    """Write every file as a draft, and rename the drafts into place once all are complete."""
    if format not in (None, *FORMATS):
        raise LexstoreError(f"Tables are exported as parquet, csv or xlsx, not as {format}.")
    check_lexicon_id(lexicon_id)
    with db.connect() as connection, ExitStack() as drafts:
        paths = {name: folder / file for name, file in _files(connection, only, format).items()}
        checksums = _prepare_folder(folder, paths.values())
        with progress("Exporting", len(paths)) as advance:
            for name, path in paths.items():
                draft = drafts.enter_context(replacing(path))
                if name in WRITERS:
                    WRITERS[name](connection, draft, lexicon_id)
                elif name == TREE_AS_TABLE:
                    write_table(connection, draft, path.suffix)
                else:
                    _write_rows(connection, draft, name, format or DEFAULT_FORMAT)
                checksums[path.name] = f"{_checksum(draft)} {checksums.get(path.name, '')}".strip()
                advance(1)
        # The manifest is written first and lists both the old and the new files, because an
        # interrupted export may leave some of each.
        with replacing(folder / MANIFEST) as manifest:
            manifest.write_text(json.dumps(checksums, indent=2), "utf-8")
    return list(paths.values())


def _files(
    connection: DuckDBPyConnection, only: Sequence[str], format: str | None
) -> dict[str, str]:
    """What is to be exported, and the name of its file."""
    present = [name.lower() for name in Queries(connection).column("show tables")]
    hierarchies = [*WRITERS, TREE_AS_TABLE]
    for name in only:
        if name not in hierarchies and not (name in present and name.isidentifier()):
            raise LexstoreError(
                f"There is no {name!r} to export. Name a table or view of the store, or one of: "
                f"{', '.join([*hierarchies, *TABLES])}."
            )
    came_as = source_of(connection).format
    own_format = {"wordnet": "lmf", "obo": "obo", "table": TREE_AS_TABLE}.get(came_as, "skos")
    if came_as.startswith(OWL_FORMAT):
        own_format = "owl"
    stem = "wordnet" if came_as == "wordnet" else "taxonomy"
    files = {"lmf": "wordnet.xml", "lmf-base": "base.xml", "lmf-extension": "extension.xml"}
    files |= {name: f"{stem}.{suffix}" for name, suffix in rdf_suffixes(came_as).items()}
    files |= {"obo": f"{stem}.obo", "kgcl": "changes.kgcl"}
    files[TREE_AS_TABLE] = f"taxonomy{table_suffix(connection, format)}"
    chosen = only or [own_format, "lmf", *TABLES]
    return {name: files.get(name, f"{name}.{format or DEFAULT_FORMAT}") for name in chosen}


def _write_rows(connection: DuckDBPyConnection, path: Path, name: str, format: str) -> None:
    try:
        write_rows(Queries(connection).table(f'from "{name}"'), format, path)
    except duckdb.Error as error:
        raise LexstoreError(f"{name} cannot be read, so nothing was written: {error}") from error


def _prepare_folder(folder: Path, paths: Iterable[Path]) -> dict[str, str]:
    """Create the folder and return its manifest. Raise if a user's file would be overwritten."""
    checksums: dict[str, str] = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError, ValueError, TypeError):
            checksums.update(json.loads((folder / MANIFEST).read_bytes()))
        for path in paths:
            known = checksums.pop(path.name, "").split()
            if path.is_file() and (checksum := _checksum(path)) in known:
                checksums[path.name] = checksum
            elif path.exists():
                raise LexstoreError(
                    f"{path} was not written by export, or was changed since, so nothing was "
                    "written. Move it away, or name another folder."
                )
    except OSError as error:
        raise LexstoreError(
            f"Cannot export to {folder}: {error.strerror}. Name another folder."
        ) from error
    return checksums


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
