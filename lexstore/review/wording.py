"""The words of a batch's senses, in the forms in which rows are compared with one another."""

import re
import sys
from dataclasses import dataclass
from functools import cache

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries, chunks_of

Words = tuple[str, ...]

ROWS_PER_QUERY = 20_000
# Punctuation becomes a function word, so that it ends a phrase as one does. Brackets hold asides.
SENSES = r"""
    select
        item, sense_id, term, batch.pos, synset_id,
        exists (from senses where senses.synset_id = batch.synset_id and form = lower(term)),
        tokenize(term),
        tokenize(
            coalesce(definition, '').regexp_replace('\([^)]*\)', ' ', 'g')
            .regexp_replace('[;:]|\.(\s|$)|\s\p{Pd}\s|—', ' which ', 'g').replace(',', ' or ')
        )
    from batch
    where rank = 1
    order by item
"""
COLUMNS_READ = ["item", "rank", "sense_id", "term", "pos", "definition", "synset_id"]


@dataclass(eq=False, slots=True)
class Sense:
    """`name` and `stems` are the words of the term and the definition, less plural endings."""

    item: int
    sense_id: str
    term: str
    pos: str | None
    synset_id: str | None
    is_known: bool
    """The wordnet has the term already, in the synset that the row was given."""
    spelling: str
    """The same for 'e-mail' and 'Emails', but not for 'C' and 'C++'."""
    name: Words
    words: Words
    stems: Words
    content: Words
    """The distinct stems that are no function words. Sets would double a large batch's memory."""

    def agrees_in_pos(self, other: "Sense") -> bool:
        return None in (self.pos, other.pos) or self.pos == other.pos


def read_senses(connection: DuckDBPyConnection, answers: pa.Table) -> list[Sense]:
    stop_words = function_words(connection)
    stem = cache(_stem)
    senses = []
    for chunk in chunks_of(answers.select(COLUMNS_READ), ROWS_PER_QUERY):
        for row in Queries(connection).rows(SENSES, batch=chunk):
            item, sense_id, term, pos, synset_id, is_known, name, words = row
            name, words = tuple(map(stem, name)), tuple(map(sys.intern, words))
            spelling = "".join([*name, *re.findall(r"[+#]", term)]) or term
            content = tuple({stem(word) for word in words if word not in stop_words})
            forms = name, words, tuple(map(stem, words)), content
            senses.append(Sense(item, sense_id, term, pos, synset_id, is_known, spelling, *forms))
    return senses


def function_words(connection: DuckDBPyConnection) -> set[str]:
    return set(Queries(connection).column("select word from stopwords"))


def _stem(word: str) -> str:
    """What a singular and its plural share. New terms are in no dictionary to look up."""
    if len(word) < 4:
        return word
    return re.sub(r"(?<=[^aeiou])ie$", "y", re.sub(r"(?<=ss|ch|sh|.x)es$|(?<![sui])s$", "", word))
