"""Reading the Global WordNet Association's WN-LMF format. The conversion is in lmf.sql."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb

from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.contents import TABLES, WordnetContents
from lexstore.ingest.wordnets.lmf_elements import ROWS_PER_BATCH, Elements, damaged, read_elements
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import note


def read(source: Path) -> WordnetContents:
    elements = read_elements(source)
    lexicon = _only_lexicon(source, elements)
    with duckdb.connect() as converter:
        converter.execute(
            f"attach ':memory:' as scratch (row_group_size {ROWS_PER_BATCH}); use scratch; "
            f"set variable longest_text = {MAX_DEFINITION_CHARACTERS}; "
            f"set variable longest_lemma = {MAX_TERM_CHARACTERS}; set enable_progress_bar = false"
        )
        for name, rows in elements.tables.items():
            converter.register("element_rows", rows)
            converter.execute(f"create table {name} as from element_rows")
        # Later steps join on ids, and would multiply rows without end if those repeated.
        if fault := converter.execute(_script("lmf_faults.sql")).fetchone():
            raise damaged(source, *fault)
        converter.execute(_script("lmf.sql"))
        tables = {name: converter.table(name).to_arrow_table() for name in TABLES}
    if not tables["synsets"].num_rows:
        raise LexstoreError(f"{source} holds no synsets. Name a complete wordnet.")
    if left_out := elements.tables["Synset"].num_rows - tables["synsets"].num_rows:
        note(
            f"{source}: left out {left_out:,} synsets of other parts of speech than n, v, a, s, r."
        )
    return WordnetContents(
        name=lexicon["label"] or lexicon["id"] or source.name,
        version=lexicon["version"] or "unknown",
        license=lexicon["license"] or "",
        checksum=elements.checksum,
        tables=tables,
    )


def _script(name: str) -> str:
    return files("lexstore.ingest.wordnets").joinpath(name).read_text("utf-8")


def _only_lexicon(source: Path, elements: Elements) -> dict[str, Any]:
    if elements.tables["LexiconExtension"].num_rows:
        raise LexstoreError(
            f"{source} extends another wordnet. A store holds one whole wordnet: name that one."
        )
    lexicons: list[dict[str, Any]] = elements.tables["Lexicon"].slice(0, 10).to_pylist()
    if not lexicons:
        raise LexstoreError(f"{source} has no <Lexicon>. Name a complete wordnet.")
    if len(lexicons) > 1:
        names = ", ".join(str(lexicon["id"]) for lexicon in lexicons)
        raise LexstoreError(
            f"{source} holds several wordnets ({names}), and a store holds one. "
            "Name a file with a single <Lexicon>."
        )
    return lexicons[0]
