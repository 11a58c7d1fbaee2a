"""Reading each lexicon of a WN-LMF file as translations."""

from collections.abc import Iterator
from pathlib import Path

from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.ingest.translations.contents import Lexicon
from lexstore.ingest.wordnets.lmf_elements import Elements
from lexstore.ingest.wordnets.scratch import scratch_database

ITEMS = """
    with concepts as materialized (
        select number, line, id as synset, nullif(nullif(ili, 'in'), '') as ili
        from Synset where parent = $1
        qualify row_number() over (partition by id order by number) = 1
    ),
    words as materialized (
        select Sense.*, writtenForm as lemma
        from Sense join Lemma using (parent)
        where parent in (select number from LexicalEntry where parent = $1)
    ),
    texts as (
        select 'definition' as kind, * from Definition
        union all select 'example', * from Example
    ),
    parents as (select number, synset from concepts union all select number, synset from words),
    items (line, position, synset, kind, text, written) as (
        select line, number, synset, 'lemma', lemma, lemma from words
        union all
        select Form.line, words.number, synset, 'inflection', lemma, writtenForm
        from words join Form using (parent)
        union all
        select line, number, synset, 'id', synset, null from concepts
        union all
        select
            line, texts.number, synset,
            case when split_part(language, '-', 1) <> split_part($2, '-', 1)
                then 'texts in another language' else kind
            end,
            text, null
        from texts join parents on parents.number = texts.parent
    )
    select items.*, ili from items left join concepts using (synset)
"""


def read(path: Path, content: bytes) -> Iterator[Lexicon]:
    elements = Elements(path, content).read()
    if elements["LexiconExtension"].num_rows or not elements["Lexicon"].num_rows:
        raise LexstoreError(f"{path} is an extension, or has no <Lexicon>. Name a whole lexicon.")
    with scratch_database() as scratch, Queries(scratch).keep(**elements) as queries:
        details = queries.rows("select number, value from other_attributes where attribute = 'url'")
        for row in elements["Lexicon"].to_pylist():
            name, language = row["label"] or row["id"] or path.name, row["language"] or ""
            items = queries.table(ITEMS, row["number"], language)
            url = dict(details).get(row["number"])
            yield Lexicon(name, language, items, row["version"], url, row["license"])
