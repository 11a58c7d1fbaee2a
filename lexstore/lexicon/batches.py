"""Lookup and similarity for whole tables. Every input row comes back, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, numbered, table_of, with_columns
from lexstore.errors import LexstoreError
from lexstore.lexicon.languages import language_named, language_pair, own_language
from lexstore.lexicon.results import Measure
from lexstore.progress import note, progress
from lexstore.tabular import kinds
from lexstore.tabular.arguments import parse_pos
from lexstore.tabular.reader import InputTable, Source, read_table

LANG = kinds.Field("lang", "language lang_code language_code")
WORDS = kinds.Kind(
    "a list of words",
    (
        kinds.Field("word", f"term {kinds.TERM.synonyms} token synset", required=True),
        kinds.POS_TAG,
        LANG,
        kinds.Field("context", parse=str, echoed=True),
    ),
    (kinds.Form(("word", "pos"), least=1),),
)
PAIR_LANGS = (kinds.Field("lang1", "language1 lang_a"), kinds.Field("lang2", "language2 lang_b"))
PAIRS = replace(kinds.WORD_PAIRS, fields=(*kinds.WORD_PAIRS.fields, LANG, *PAIR_LANGS))
# A pair of words may have thousands of pairs of senses, and a gloss overlap is slow.
PAIRS_PER_STEP = 100_000
OVERLAPS_PER_STEP = 200
CONTEXTS_PER_STEP = 20_000

SENSES = """
    with senses_found as (
        select item, found.* exclude ({keys}), name, definition
        from batch_words as asked
        join {macro}('batch_words') as found using ({keys})
        join synsets on id = synset_id
        where (asked.pos <> found.pos) is not true
    )
    select
        item, {keys}, synset_id, name, lemma, coalesce(senses_found.pos, asked.pos) as pos,
        sense_number, tag_count, match, definition
    from batch_words as asked left join senses_found using (item)
    order by item, rank
"""
BY_CONTEXT = """
    select found.*, probability, evidence
    from found left join choices using (item, synset_id) order by item, place
"""
CHOICES = pa.schema(
    {"item": "int64", "place": "int64", "synset_id": "string"}
    | {"probability": "double", "evidence": "string"}
)
SIMILARITIES = """
    select item, {keys}, '{measure}' as measure, found.* exclude ({keys})
    from batch_words
    left join {macro}('batch_words', '{measure}') as found using ({keys})
"""


def lookup(
    db: Database,
    source: Source,
    pos: str | None,
    lang: str | None,
    columns: Mapping[str, str] | None,
) -> pa.Table:
    is_words = isinstance(source, list | tuple) and all(isinstance(word, str) for word in source)
    if is_words:
        source = pa.table({"word": pa.array(source, pa.string())})
    table = read_table(source, WORDS, columns)
    items = numbered(table.fields)
    if letter := parse_pos(pos):
        items = with_columns(items, pos=items["pos"].fill_null(letter))
    query = SENSES.format(macro="lookup_words", keys="word")
    if lang or "lang" in table.given:
        items = with_columns(items, lang=_tags(db, table, "lang", language_named(db, lang)))
        query = SENSES.format(macro="lookup_words_in", keys="word, lang")
    answers = Queries(db.read()).table(query, batch_words=items)
    if "context" in table.given:
        choices = _choices(db, items)
        answers = Queries(db.read()).table(BY_CONTEXT, found=answers, choices=choices)
    _note_blanks(table, answers, "synset_id", "are not in the wordnet")
    return table.with_extras(answers).drop_columns("item")


def _choices(db: Database, items: pa.Table) -> pa.Table:
    from lexstore.lexicon.context import Question, check_language, choose_senses

    for lang in items["lang"].unique().to_pylist():
        check_language(language_named(db, lang))
    parts = []
    with progress("Reading the contexts", len(items)) as advance:
        for chunk in chunks_of(items, CONTEXTS_PER_STEP):
            rows = chunk.to_pylist()
            questions = [Question(row["word"], row["pos"], row["context"] or "") for row in rows]
            choices = (
                (row["item"], place, sense.synset_id, sense.probability, sense.evidence)
                for row, chosen in zip(rows, choose_senses(db, questions), strict=True)
                for place, sense in enumerate(chosen)
            )
            parts.append(table_of(choices, CHOICES))
            advance(len(chunk))
    return pa.concat_tables(parts)


def similarity(
    db: Database,
    source: Source,
    measures: Sequence[Measure],
    lang: str | Sequence[str] | None,
    columns: Mapping[str, str] | None,
) -> pa.Table:
    table = read_table(source, PAIRS, columns)
    items, parts = numbered(table.fields), []
    macro, keys = "word_similarities", "word1, word2"
    if lang or table.given & {"lang", "lang1", "lang2"}:
        default1, default2 = language_pair(db, lang)
        items = with_columns(items, lang1=_tags(db, table, "lang1", default1))
        items = with_columns(items, lang2=_tags(db, table, "lang2", default2))
        macro, keys = "word_similarities_in", "word1, lang1, word2, lang2"
    with progress("Comparing", len(table) * len(measures)) as advance:
        for measure in measures:
            step = OVERLAPS_PER_STEP if measure == "lesk" else PAIRS_PER_STEP
            for chunk in chunks_of(items, step):
                query = SIMILARITIES.format(macro=macro, keys=keys, measure=measure)
                parts.append(Queries(db.read()).table(query, batch_words=chunk))
                advance(len(chunk))
    answers = pa.concat_tables(parts).sort_by("item")
    _note_blanks(table, answers, "score", "have an unknown word, or no comparable senses")
    return table.with_extras(answers).drop_columns("item")


def _tags(db: Database, table: InputTable, column: str, default: str | None) -> pa.Array:
    """The store's tag for each row's language, which is in this column or else in `lang`."""
    codes = pc.coalesce(table.fields[column], table.fields["lang"])
    distinct, own, tags = codes.unique(), own_language(db), []
    for code in distinct.to_pylist():
        try:
            tags.append((language_named(db, code) if code else default) or own)
        except LexstoreError as error:
            raise table.error(pc.index(codes, code).as_py(), str(error)) from error
    return pa.array(tags, pa.string()).take(pc.index_in(codes, distinct))


def _note_blanks(table: InputTable, answers: pa.Table, column: str, reason: str) -> None:
    blank = answers["item"].filter(answers[column].is_null()).unique()
    if len(blank):
        first = table.where(blank[0].as_py())
        note(f"{len(blank):,} of {len(table):,} rows {reason}; the first is at {first}.")
