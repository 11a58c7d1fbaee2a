"""Reading the Global WordNet Association's WN-LMF format. The conversion is in lmf.sql."""

from pathlib import Path
from typing import Any

from lexstore.db.connect import first_row
from lexstore.errors import LexstoreError
from lexstore.ingest.wordnets.contents import WordnetContents
from lexstore.ingest.wordnets.lmf_elements import Elements, damaged, read_elements
from lexstore.ingest.wordnets.scratch import scratch_database, script, wordnet_tables
from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.progress import note


def read(source: Path) -> WordnetContents:
    elements = read_elements(source)
    lexicon = _only_lexicon(source, elements)
    with scratch_database() as converter:
        converter.execute(
            f"set variable longest_text = {MAX_DEFINITION_CHARACTERS}; "
            f"set variable longest_lemma = {MAX_TERM_CHARACTERS}"
        )
        for name, rows in elements.tables.items():
            converter.register("element_rows", rows)
            converter.execute(f"create table {name} as from element_rows")
        # Later steps join on ids, and would multiply rows without end if those repeated.
        if fault := first_row(converter, script("lmf_faults.sql")):
            raise damaged(source, *fault)
        converter.execute(script("lmf.sql"))
        tables = wordnet_tables(converter)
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
        lexicon_id=lexicon["id"],
    )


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
