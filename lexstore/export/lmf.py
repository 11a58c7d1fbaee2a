"""Writing the wordnet, accepted senses included, as WN-LMF."""

import re
from importlib.resources import files
from pathlib import Path

from duckdb import DuckDBPyConnection

from lexstore.db.connect import literal
from lexstore.errors import LexstoreError

# The views of lmf.sql, in the order that the format prescribes.
PARTS = ("lmf_opening", "lmf_entries", "lmf_synsets", "lmf_behaviours")
CLOSING = "  </Lexicon>\n</LexicalResource>\n"
ELEMENTS_PER_WRITE = 10_000


def check_lexicon_id(lexicon_id: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", lexicon_id):
        raise LexstoreError(
            f"{lexicon_id!r} cannot be a lexicon's id. Start with a letter and go on with letters, "
            "digits, - and _."
        )


def write_lmf(connection: DuckDBPyConnection, path: Path, lexicon_id: str) -> None:
    """`connection` is left with temporary objects, so it must be the caller's own."""
    connection.execute(f"create temp macro lexicon_id() as {literal(lexicon_id)}")
    connection.execute((files("lexstore.export") / "lmf.sql").read_text("utf-8"))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for part in PARTS:
            connection.execute(f"from {part}")
            while elements := connection.fetchmany(ELEMENTS_PER_WRITE):
                file.write("".join(element for (element,) in elements))
        file.write(CLOSING)
