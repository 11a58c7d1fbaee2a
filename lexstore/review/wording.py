"""The words of a batch's senses, in the forms in which rows are compared with one another."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import pyarrow as pa
from duckdb import DuckDBPyConnection

Words = tuple[str, ...]

# Punctuation becomes a function word, so that it ends a phrase as one does. Brackets hold asides.
SENSES = r"""
    select
        item, sense_id, term, batch.pos, synset_id, tokenize(term),
        tokenize(
            coalesce(definition, '').regexp_replace('\([^)]*\)', ' ', 'g')
            .regexp_replace('[;:]|\.(\s|$)|\s\p{Pd}\s|—', ' which ', 'g').replace(',', ' or ')
        ),
        exists (from senses where senses.synset_id = batch.synset_id and form = lower(term))
    from batch
    where rank = 1
    order by item
"""


@dataclass(frozen=True, eq=False)
class Sense:
    """`name` and `stems` are the words of the term and the definition, less plural endings."""

    item: int
    sense_id: str
    term: str
    pos: str | None
    synset_id: str | None
    name: Words
    words: Words
    stems: Words
    content: frozenset[str]
    is_known: bool
    """The wordnet has the term already, in the synset that the row was given."""

    @cached_property
    def spelling(self) -> str:
        """The same for 'e-mail' and 'Emails', but not for 'C' and 'C++'."""
        return "".join([*self.name, *re.findall(r"[+#]", self.term)]) or self.term

    def agrees_in_pos(self, other: "Sense") -> bool:
        return None in (self.pos, other.pos) or self.pos == other.pos


def read_senses(connection: DuckDBPyConnection, answers: pa.Table) -> list[Sense]:
    stop_words = function_words(connection)
    stem = cache(_stem)
    connection.register("batch", answers)
    senses = []
    for *given, name, words, is_known in connection.execute(SENSES).fetchall():
        content = frozenset(stem(word) for word in words if word not in stop_words)
        forms = tuple(map(stem, name)), tuple(words), tuple(map(stem, words))
        item, sense_id, term, pos, synset_id = given
        senses.append(Sense(item, sense_id, term, pos, synset_id, *forms, content, is_known))
    return senses


def function_words(connection: DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select word, word_class from stopwords").fetchall())


def _stem(word: str) -> str:
    """What a singular and its plural share. New terms are in no dictionary to look up."""
    if len(word) < 4:
        return word
    return re.sub(r"(?<=[^aeiou])ie$", "y", re.sub(r"(?<=ss|ch|sh|.x)es$|(?<![sui])s$", "", word))
