"""Reading the Global WordNet Association's WN-LMF format. The conversion is in lmf.sql."""

from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.contents import WordnetContents, damaged
from lexstore.ingest.wordnets.lmf_elements import ATTRIBUTES, Elements
from lexstore.ingest.wordnets.scratch import scratch_database, script, wordnet_tables
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import warn


def read(source: Path) -> WordnetContents:
    elements = Elements(source)
    parsed = elements.read()
    lexicon = _only_lexicon(source, parsed)
    with scratch_database() as converter:
        converter.execute(
            f"set variable longest_text = {MAX_DEFINITION_CHARACTERS}; "
            f"set variable longest_lemma = {MAX_TERM_CHARACTERS}"
        )
        for name, rows in parsed.items():
            converter.register("element_rows", rows.__arrow_c_stream__())
            converter.execute(f"create table {name} as from element_rows")
        kinds = (f"select '{name}' as element, * from {name}" for name in ATTRIBUTES)
        converter.execute(f"create view elements as {' union all by name '.join(kinds)}")
        # Later steps join on ids, and would multiply rows without end if those repeated.
        if fault := first_row(converter, script("lmf_faults.sql")):
            raise damaged(source, *fault)
        converter.execute(script("lmf.sql") + script("lmf_details.sql"))
        tables = wordnet_tables(converter)
        left_out = elements.left_out | Counter(dict(converter.table("left_out").fetchall()))
    if not tables["synsets"].num_rows:
        raise LexstoreError(f"{source} holds no synsets. Name a complete wordnet.")
    if left_out:
        counts = ", ".join(f"{count:,} {what}" for what, count in sorted(left_out.items()))
        warn(f"{source}: left out what a store cannot hold: {counts}.")
    _warn_of_missing_links(source, tables["relations"], parsed["Requires"])
    return WordnetContents(
        name=lexicon["label"] or lexicon["id"] or source.name,
        version=lexicon["version"] or "unknown",
        license=lexicon["license"] or "",
        checksum=elements.checksum,
        tables=tables,
        lexicon_id=lexicon["id"],
    )


def _only_lexicon(source: Path, parsed: dict[str, pa.Table]) -> dict[str, Any]:
    if parsed["LexiconExtension"].num_rows:
        raise LexstoreError(
            f"{source} extends another wordnet. A store holds one whole wordnet: name that one."
        )
    lexicons: list[dict[str, Any]] = parsed["Lexicon"].slice(0, 10).to_pylist()
    if not lexicons:
        raise LexstoreError(f"{source} has no <Lexicon>. Name a complete wordnet.")
    if len(lexicons) > 1:
        names = ", ".join(str(lexicon["id"]) for lexicon in lexicons)
        raise LexstoreError(
            f"{source} holds several wordnets ({names}), and a store holds one. "
            "Name a file with a single <Lexicon>."
        )
    return lexicons[0]


def _warn_of_missing_links(source: Path, relations: pa.Table, requires: pa.Table) -> None:
    if "hypernym" not in relations["relation"].unique().to_pylist():
        warn(f"{source} has no hypernym links, so similarity and placement have no hierarchy.")
    for lexicon in requires.to_pylist():
        warn(
            f"{source} requires {lexicon['ref'] or lexicon['id']} {lexicon['version']}. A store "
            "holds one wordnet, so the links and definitions of that one are not used."
        )
