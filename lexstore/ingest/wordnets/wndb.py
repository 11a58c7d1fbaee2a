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
from lexstore.ingest.wordnets.scratch import (
    ROWS_PER_BATCH,
    scratch_database,
    script,
    wordnet_tables,
)
from lexstore.ingest.wordnets.wndb_codes import CATEGORIES, POS_FILES, RELATIONS, VERB_FRAMES
from lexstore.ingest.wordnets.wndb_files import read_files


def read(source: Path) -> WordnetContents:
    folder, texts = read_files(source)
    with scratch_database() as parser:
        for name, rows in _inputs(texts).items():
            parser.register(name, rows)
        parser.execute(script("wndb.sql"))
        if fault := first_row(parser, "from faults order by rank, file, line limit 1"):
            _, file, line, problem = fault
            raise damaged(f"{folder}/{file}", line, problem)
        tables = wordnet_tables(parser)
    if not tables["synsets"].num_rows:
        raise LexstoreError(f"{folder} holds no synsets. Name a complete wordnet.")
    tables["synsets"], tables["examples"], credits = split_glosses(tables["synsets"])
    details = [tables["wordnet_details"], credits]
    tables["wordnet_details"] = pa.concat_tables(details, promote_options="default")
    license_text = _header(texts["data.noun"])
    # A wordnet that derives from Princeton's gives its own notice first.
    notice = re.search(r"^(.+?) (\d[\d.]*) Copyright", license_text, flags=re.MULTILINE)
    return WordnetContents(
        name=notice[1] if notice else "WordNet",
        version=notice[2] if notice else "unknown",
        license=license_text,
        checksum=hashlib.sha256("".join(texts.values()).encode()).hexdigest(),
        tables=tables,
    )


def _inputs(texts: dict[str, str]) -> dict[str, pa.Table]:
    def lines(names: dict[str, str]) -> pa.Table:
        return pa.concat_tables(
            _lines(name, pos, texts.get(name, "")) for name, pos in names.items()
        )

    return {
        "data_lines": lines({f"data.{name}": pos for pos, name in POS_FILES.items()}),
        "index_lines": lines({f"index.{name}": pos for pos, name in POS_FILES.items()}),
        "exception_lines": lines({f"{name}.exc": pos for pos, name in POS_FILES.items()}),
        "count_lines": lines({"cntlist.rev": ""}),
        "relation_codes": pa.table({"symbol": [*RELATIONS], "relation": [*RELATIONS.values()]}),
        "category_codes": pa.table({"number": range(len(CATEGORIES)), "category": CATEGORIES}),
        "frame_codes": pa.table({"number": range(1, len(VERB_FRAMES) + 1), "frame": VERB_FRAMES}),
    }


def _lines(file: str, pos: str, text: str) -> pa.Table:
    """The file's lines, without blank ones and the licence, whose lines start with a space."""
    lines = pc.ascii_rtrim_whitespace(pc.split_pattern(pa.array([text]), "\n").flatten())
    numbered = pa.table(
        {
            "file": pa.repeat(file, len(lines)),
            "pos": pa.repeat(pos, len(lines)),
            "line": pc.cumulative_sum(pa.repeat(1, len(lines))),
            "text": lines,
        }
    ).filter(pc.match_substring_regex(lines, r"^\S"))
    return pa.Table.from_batches(numbered.to_batches(ROWS_PER_BATCH), numbered.schema)


def _header(text: str) -> str:
    lines = re.findall(r"^  \d+ (.*)", text[:10_000], flags=re.MULTILINE)
    return "\n".join(line.strip() for line in lines).strip()
