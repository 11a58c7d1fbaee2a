"""Ingesting a dictionary, beside `wn.add` of the same senses, and accepting them.

`wn` only stores them, in a database of their own, so it is a peer of the ingest alone. The floor
for accepting is a write that changes nothing: opening the file, committing and saving it.
"""

from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa

from benchmarks.harness import Bench
from benchmarks.inputs import made_up_senses
from benchmarks.table import Peer, counted, row, shown
from benchmarks.timing import seconds
from lexstore import Store

ONE_SENSE = {"term": "doggo", "definition": "a much loved dog", "parent": "dog.n.01"}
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
                Peer(""),
                command=bench.command("accept", "--run", run_id, "--all", store=store),
                python=partial(twin.accept, run=run_id, all=True),
                repeat=1,
            )
            _one_sense(twin, accepted_before=count)


def _one_sense(store: Store, accepted_before: int) -> None:
    accepts, undos = [], []
    for _ in range(5):
        store.lookup("dog")
        accepts.append(seconds(partial(store.accept, [ONE_SENSE]), 1))
        undos.append(seconds(store.undo, 1))
    floor = shown(seconds(partial(store.sql, "select 1", write=True)))
    setting = f"1 sense in an open store, after {accepted_before:,} (an empty write: {floor})"
    row(f"Accept {setting}", Peer(""), python=min(accepts))
    row(f"Undo {setting}", Peer(""), python=min(undos))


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
