"""Ingesting a dictionary and accepting its senses, beside `wn.add` of the same senses.

`wn` only stores them, in a database of their own. Accepting also checks each against WordNet, and
brings the closure and the indexes up to date.
"""

from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import made_up_senses
from benchmarks.table import counted, row

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="new" label="New" language="en" email="" license="" version="1">{}</Lexicon>
</LexicalResource>
"""


def run(bench: Bench) -> None:
    for count in (1, 5_000, 50_000):
        senses, size = made_up_senses(bench, count), counted(count, "sense")
        peer, file = bench.wn_add(_as_lmf(bench, senses)), bench.file(senses)
        with bench.copy_of_store() as store, bench.copy_of_store("twin") as twin:
            row(
                f"Ingest a dictionary of {size}",
                peer,
                command=bench.command("ingest", "dictionary", file, "--name", "d", store=store),
                python=partial(twin.ingest_dictionary, file, "d"),
                repeat=1,
            )
            for each in (store, twin):
                run_id = each.place_batch(senses, system="random")["run_id"][0].as_py()
            row(
                f"Accept {size}",
                peer,
                command=bench.command("accept", "--run", run_id, "--all", store=store),
                python=partial(twin.accept, run=run_id, all=True),
                repeat=1,
            )


def _as_lmf(bench: Bench, senses: pa.Table) -> Path:
    rows = list(enumerate(senses.to_pylist()))
    entries = (
        f'<LexicalEntry id="e{n}"><Lemma writtenForm={quoteattr(sense["term"])} '
        f'partOfSpeech="{sense["pos"]}"/><Sense id="w{n}" synset="s{n}"/></LexicalEntry>'
        for n, sense in rows
    )
    synsets = (
        f'<Synset id="s{n}" ili="" partOfSpeech="{sense["pos"]}">'
        f"<Definition>{escape(sense['definition'])}</Definition>"
        '<SynsetRelation relType="hypernym" target="s0"/></Synset>'
        for n, sense in rows
    )
    (path := bench.work / "senses.xml").write_text(
        LMF.format("".join([*entries, *synsets])), "utf-8"
    )
    return path
