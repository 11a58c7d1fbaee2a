"""Lookup and similarity for whole tables. Every input row comes back, in order."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, numbered
from lexstore.lexicon.results import Measure
from lexstore.progress import note, progress
from lexstore.tabular import kinds
from lexstore.tabular.arguments import parse_pos
from lexstore.tabular.reader import InputTable, Source, read_table

WORDS = kinds.Kind(
    "a list of words",
    (kinds.Field("word", f"term {kinds.TERM.synonyms} token synset", required=True), kinds.POS_TAG),
    (kinds.Form(("word", "pos"), least=1),),
)
# A pair of words may have thousands of pairs of senses, and a gloss overlap is slow.
PAIRS_PER_STEP = 100_000
OVERLAPS_PER_STEP = 200

SENSES = """
    with senses_found as (
        select item, found.* exclude (word), name, definition
        from batch_words as asked
        join lookup_words('batch_words') as found using (word)
        join synsets on id = synset_id
        where (asked.pos <> found.pos) is not true
    )
    select
        item, word, synset_id, name, lemma, coalesce(senses_found.pos, asked.pos) as pos,
        sense_number, tag_count, match, definition
    from batch_words as asked left join senses_found using (item)
    order by item, rank
"""
SIMILARITIES = """
    select item, word1, word2, '{measure}' as measure, found.* exclude (word1, word2)
    from batch_words
    left join word_similarities('batch_words', '{measure}') as found using (word1, word2)
"""


def lookup(
    db: Database, source: Source, pos: str | None, columns: Mapping[str, str] | None
) -> pa.Table:
    is_words = isinstance(source, list | tuple) and all(isinstance(word, str) for word in source)
    if is_words:
        source = pa.table({"word": pa.array(source, pa.string())})
    table = read_table(source, WORDS, columns)
    items = numbered(table.fields)
    if letter := parse_pos(pos):
        items = items.drop_columns("pos").append_column("pos", items["pos"].fill_null(letter))
    answers = Queries(db.read()).table(SENSES, batch_words=items)
    _note_blanks(table, answers, "synset_id", "are not in the wordnet")
    return table.with_extras(answers).drop_columns("item")


def similarity(
    db: Database, source: Source, measures: Sequence[Measure], columns: Mapping[str, str] | None
) -> pa.Table:
    table = read_table(source, kinds.WORD_PAIRS, columns)
    items, parts = numbered(table.fields), []
    with progress("Comparing", len(table) * len(measures)) as advance:
        for measure in measures:
            step = OVERLAPS_PER_STEP if measure == "lesk" else PAIRS_PER_STEP
            for chunk in chunks_of(items, step):
                query = SIMILARITIES.format(measure=measure)
                parts.append(Queries(db.read()).table(query, batch_words=chunk))
                advance(len(chunk))
    answers = pa.concat_tables(parts).sort_by("item")
    _note_blanks(table, answers, "score", "have an unknown word, or no comparable senses")
    return table.with_extras(answers).drop_columns("item")


def _note_blanks(table: InputTable, answers: pa.Table, column: str, reason: str) -> None:
    blank = answers["item"].filter(answers[column].is_null()).unique()
    if len(blank):
        first = table.where(blank[0].as_py())
        note(f"{len(blank):,} of {len(table):,} rows {reason}; the first is at {first}.")
