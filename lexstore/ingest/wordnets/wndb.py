"""Reading Princeton's WNDB format. The parsing is in wndb.sql."""

import hashlib
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.contents import WordnetContents, damaged
from lexstore.ingest.wordnets.glosses import split_glosses
from lexstore.ingest.wordnets.scratch import scratch_database, script, wordnet_tables
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES, POS_FILES, RELATIONS, VERB_FRAMES
from lexstore.ingest.wordnets.wordnet30 import ADD_ILIS
from lexstore.limits import MAX_WNDB_FILE_BYTES
from lexstore.tabular.decoding import decode

# Each file's part of speech.
REQUIRED = {f"{kind}.{name}": pos for kind in ("data", "index") for pos, name in POS_FILES.items()}
FILES = REQUIRED | {f"{name}.exc": pos for pos, name in POS_FILES.items()} | {"cntlist.rev": ""}
CODES = {
    "relation_codes": pa.table({"symbol": [*RELATIONS], "relation": [*RELATIONS.values()]}),
    "category_codes": pa.table({"number": range(len(CATEGORIES)), "category": CATEGORIES}),
    "frame_codes": pa.table({"number": range(1, len(VERB_FRAMES) + 1), "frame": VERB_FRAMES}),
}


def read(source: Path, files: dict[Path, bytes]) -> WordnetContents:
    folder = _only_folder(source, files)
    paths = [folder / name for name in FILES if folder / name in files]
    texts = {path.name: _text(path, files[path]) for path in paths}
    lines = pa.concat_tables(_numbered_lines(name, text) for name, text in texts.items())
    with scratch_database(numbered_lines=lines, **CODES) as parser:
        parser.execute(script("wndb.sql"))
        if fault := first_row(parser, "from faults order by rank, file, line limit 1"):
            _, file, line, problem = fault
            raise damaged(folder / file, line, problem)
        parser.execute(script("synsets.sql") + ADD_ILIS)
        tables = wordnet_tables(parser)
    tables["synsets"], tables["examples"], credits = split_glosses(tables["synsets"])
    details = [tables["wordnet_details"], credits]
    tables["wordnet_details"] = pa.concat_tables(details, promote_options="default")
    header = re.findall(r"^  \d+ (.*)", texts["data.noun"][:10_000], flags=re.MULTILINE)
    license_text = "\n".join(line.strip() for line in header).strip()
    # A wordnet that derives from Princeton's gives its own notice first.
    notice = re.search(r"^(.+?) (\d[\d.]*) Copyright", license_text, flags=re.MULTILINE)
    name, version = notice.groups() if notice else ("WordNet", "unknown")
    checksum = hashlib.sha256("".join(texts.values()).encode()).hexdigest()
    return WordnetContents(name, version, license_text, checksum, tables)


def _numbered_lines(file: str, text: str) -> pa.Table:
    lines = pc.ascii_rtrim_whitespace(pc.split_pattern([text], "\n").flatten())
    place = {"file": pa.repeat(file, len(lines)), "pos": pa.repeat(FILES[file], len(lines))}
    return pa.table(place | {"line": pa.arange(1, len(lines) + 1), "text": lines})


def _only_folder(source: Path, files: dict[Path, bytes]) -> Path:
    with_data = {path.parent for path in files if path.name == "data.noun"}
    folders = sorted(folder for folder in with_data if with_data.isdisjoint(folder.parents))
    if not folders:
        raise LexstoreError(
            f"{source} has no data.noun. Name the folder or archive with it, or a WN-LMF file."
        )
    if len(folders) > 1:
        choices = ", ".join(map(str, folders))
        raise LexstoreError(f"{source} holds several wordnets. Name one of them: {choices}")
    (folder,) = folders
    if missing := [name for name in REQUIRED if folder / name not in files]:
        raise LexstoreError(f"{folder} lacks {', '.join(missing)}. Name a complete wordnet.")
    return folder


def _text(path: Path, content: bytes) -> str:
    if len(content) > MAX_WNDB_FILE_BYTES:
        raise LexstoreError(f"{path} is past the limit of {MAX_WNDB_FILE_BYTES:,} bytes. Check it.")
    try:
        # A stray byte is damage here, and not a sign of another encoding.
        content.decode("utf-8")
    except UnicodeDecodeError as error:
        raise damaged(path, content.count(b"\n", 0, error.start) + 1, "not UTF-8") from error
    return decode(str(path), content)
