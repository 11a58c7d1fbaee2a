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
from lexstore.ingest.wordnets.wordnet30 import ADD_ILIS
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import warn

ELEMENTS = " union all by name ".join(f"select '{n}' as element, * from {n}" for n in ATTRIBUTES)


def read(source: Path, content: bytes) -> WordnetContents:
    elements = Elements(source, content)
    lexicon = _only_lexicon(source, elements.tables)
    with scratch_database(**elements.tables) as converter:
        converter.execute(f"create view elements as {ELEMENTS}")
        # Check for faults first: later steps join on ids, and duplicate ids would multiply the
        # rows.
        limits = MAX_TERM_CHARACTERS, MAX_DEFINITION_CHARACTERS
        if fault := first_row(converter, script("lmf_faults.sql"), *limits):
            raise damaged(source, *fault)
        for step in (script("lmf.sql"), script("lmf_details.sql"), script("synsets.sql"), ADD_ILIS):
            converter.execute(step)
        tables = wordnet_tables(converter)
        left_out = elements.left_out + Counter(dict(converter.table("left_out").fetchall()))
    if left_out:
        counts = ", ".join(f"{count:,} {what}" for what, count in sorted(left_out.items()))
        warn(f"{source}: left out what a store cannot hold: {counts}.")
    if "hypernym" not in tables["relations"]["relation"].unique().to_pylist():
        warn(f"{source} has no hypernym links, so similarity and placement have no hierarchy.")
    for other in elements.tables["Requires"].to_pylist():
        warn(
            f"{source} requires {other['ref'] or other['id']} {other['version']}. A store holds "
            "one wordnet, so the links and definitions of that one are not used."
        )
    return WordnetContents(
        name=lexicon["label"] or lexicon["id"] or source.name,
        version=lexicon["version"] or "unknown",
        license=lexicon["license"] or "",
        checksum=elements.digest.hexdigest(),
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
