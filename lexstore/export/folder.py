"""Exporting a store to a folder of files."""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.export import skos
from lexstore.export.concepts import HierarchySource, source_of
from lexstore.export.contents import RELATIONS
from lexstore.export.lmf import check_lexicon_id, write_lmf
from lexstore.export.obo import write_obo
from lexstore.progress import progress
from lexstore.tabular.files import replacing
from lexstore.tabular.formats import write_rows

FORMATS = ("parquet", "csv")
# The formats that hold a hierarchy in one file.
WRITERS: dict[str, Callable[[DuckDBPyConnection, Path, str], None]] = {
    "lmf": write_lmf,
    "lmf-base": partial(write_lmf, part="base"),
    "lmf-extension": partial(write_lmf, part="extension"),
    "skos": skos.write_skos,
    "obo": write_obo,
}
# Each exported file's checksums. A user's own senses.csv, or an edited one, is not ours to replace.
MANIFEST = ".lexstore-export.json"


def export(
    db: Database, folder: Path, format: str, only: Sequence[str], lexicon_id: str
) -> list[Path]:
    """Write every file as a draft, and put the drafts in place once all are whole."""
    if format not in FORMATS:
        raise LexstoreError(f"Tables are exported as {' or '.join(FORMATS)}, not as {format}.")
    check_lexicon_id(lexicon_id)
    with db.connect() as connection, ExitStack() as drafts:
        source = source_of(connection)
        chosen = _chosen(connection, only, source)
        paths = {name: folder / _file_name(name, format, source) for name in chosen}
        checksums = _claim(folder, list(paths.values()))
        with progress("Exporting", len(paths)) as advance:
            for name, path in paths.items():
                draft = drafts.enter_context(replacing(path))
                if name in WRITERS:
                    WRITERS[name](connection, draft, lexicon_id)
                else:
                    write_rows(_rows(connection, name), format, draft)
                checksums[path.name] = f"{_checksum(draft)} {checksums.get(path.name, '')}".strip()
                advance(1)
        # It lands first and knows the old files and the new, as a kill may leave some of each.
        with replacing(folder / MANIFEST) as manifest:
            manifest.write_text(json.dumps(checksums, indent=2), "utf-8")
    return list(paths.values())


def _chosen(
    connection: DuckDBPyConnection, only: Sequence[str], source: HierarchySource
) -> list[str]:
    tables = [relation.name for relation in RELATIONS]
    present = {name.lower() for (name,) in connection.execute("show tables").fetchall()}
    for name in only:
        if name not in WRITERS and not (name in present and name.isidentifier()):
            raise LexstoreError(
                f"There is no {name!r} to export. Name a table or view of the store, or one of: "
                f"{', '.join([*WRITERS, *tables])}."
            )
    own_format = [] if source.format is None else ["obo" if source.format == "obo" else "skos"]
    return list(only) or [*own_format, "lmf", *tables]


def _file_name(name: str, format: str, source: HierarchySource) -> str:
    stem = "taxonomy" if source.format else "wordnet"
    whole = {"lmf": "wordnet.xml", "skos": stem + skos.suffix(source), "obo": f"{stem}.obo"}
    whole |= {"lmf-base": "base.xml", "lmf-extension": "extension.xml"}
    return whole.get(name, f"{name}.{format}")


def _rows(connection: DuckDBPyConnection, name: str) -> pa.Table:
    try:
        return connection.sql(f'from "{name}"').to_arrow_table()
    except duckdb.Error as error:
        raise LexstoreError(f"{name} cannot be read, so nothing was written: {error}") from error


def _claim(folder: Path, paths: Sequence[Path]) -> dict[str, str]:
    """Make the folder if need be, and return what earlier exports left in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        checksums = _read_manifest(folder / MANIFEST)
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


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
