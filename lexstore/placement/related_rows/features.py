"""Pairs of rows that may be related, and the evidence that the model weighs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lexstore.db.queries import Queries, chunks_of, table_of
from lexstore.inference import FeatureList
from lexstore.placement.entries import parse_entry

FEATURES = FeatureList(
    "related-rows",
    {
        "mention_start": "Which word of the definition begins its first mention of the other row",
        "words_to_genus": "How many words after that mention the genus comes",
        "mention_role": "Whether it ends in a head (1), a coordinated genus (2) or the genus (3)",
        "links_before": "Prepositions and relative words before it, but for those of 'a kind of'",
        "kind_words_before": "Words such as 'kind' and 'dialect' before it",
        "next_kind": "A noun (1), adjective (2), participle (3), or 'and' or 'or' (4) follows it",
        "ends_clause": "Punctuation follows it",
        "longer_mention": "By how many words a mention of a third row, ending there, is longer",
        "earlier_mention": "By how many words a mention of a third row comes first",
        "best_role": "The highest mention_role of any row in this definition",
        "names_term": "The other row is named by its term, and not by an alias",
        "case_agrees": "The other term's capitals are kept, or every term has capitals",
        "term_ending": "How many words at the end of the term name the other row",
        "longer_ending": "By how many words an ending that names a third row is longer",
        "term_opening": "How many words at the start of the term name the other row",
        "term_less_a_word": "The term names the other row if one word is left out",
        "is_recombined": "A word of the entry and its genus or last word name the other row",
        "modifier_distance": "Steps up the wordnet from the term's modifier to the other term's",
        "is_reference": "The first clause of the definition is just the other row's name",
        "same_name": "The terms differ at most in case, gaps and number",
        "has_its_term_as_alias": "The entry gives the other term as another name",
        "is_its_alias": "The other entry gives this term as another name",
        "same_initials": "One term is the initials of the other",
        "same_numbers": "The terms hold the same numbers",
        "term_similarity": "The Jaro similarity of the terms",
        "shared_words": "Content words in both definitions",
        "own_words": "Content words in this definition only",
        "other_words": "Content words in the other definition only",
        "word_cosine": "The cosine of the two sets of content words",
        "is_mentioned_back": "The other definition has a word of this term",
        "is_contrasted": "The term and its definition have a word that the other row lacks",
        "shares_label": "The entries share a subject label, if both have any",
        "homographs": "How many candidates have the other row's term",
        "closer_homograph": "By how much the best of those has a higher word_cosine",
        "wordnet_senses": "How many senses the wordnet has for the other term, if the terms differ",
        "is_verb": "The row is a verb",
        "under_its_synset": "The row's own answer is under the synset that the other merges into",
        "same_answer": "The rows' own answers name one synset",
        "own_confidence": "The confidence of the row's own answer",
        "other_confidence": "The confidence of the other row's own answer",
    },
)
ROWS_PER_QUERY = 5000
# Tokens keep no symbols, and C++ is not C.
SYMBOLS = str.maketrans({"+": "plus", "#": "sharp"})
ENTRIES = pa.schema(
    dict.fromkeys(["term", "definition", "first_clause"], pa.string())
    | dict.fromkeys(["aliases", "labels"], pa.list_(pa.string()))
)
# `content` has the definition's words in their base forms, without the function words.
GLOSSARY = """
    with bases as (
        select word, arg_min(base, (length(base), base)) as base
        from word_senses('vocabulary') group by word
    ),
    contents as (
        select item, list(distinct coalesce(base, word)) as content
        from (select item, unnest(tokenize(definition)) as word from entries)
        anti join stopwords using (word)
        left join bases using (word)
        group by item
    )
    select
        entries.*, tokenize(term) as term_words, coalesce(content, []) as content,
        greatest(1, (select count(*) from senses where form = lower(term))) as wordnet_senses
    from entries left join contents using (item)
"""
VOCABULARY = "select distinct unnest(tokenize(definition)) as word from entries"


def candidate_pairs(connection: DuckDBPyConnection, answers: pa.Table) -> Iterator[pa.Table]:
    """`item`, `other` and the features, a chunk at a time. `answers` has one row for each item."""
    names, pairs = (Path(__file__).with_name(f"{n}.sql").read_text() for n in ("names", "pairs"))
    entries = pa.concat_tables(map(_parsed, chunks_of(answers, ROWS_PER_QUERY)))
    with Queries(connection) as queries:
        queries.keep(entries=entries, vocabulary=VOCABULARY, glossary=GLOSSARY, names=names)
        for start in range(0, len(answers), ROWS_PER_QUERY):
            chunk = f"from glossary where item >= {start} and item < {start + ROWS_PER_QUERY}"
            yield queries.table(pairs, chunk=chunk)


def feature_matrix(pairs: pa.Table) -> NDArray[np.float32]:
    """Evidence that is absent counts as -1."""
    columns = {name: pairs[name].cast(pa.float32()).fill_null(-1) for name in FEATURES.names}
    return FEATURES.matrix(columns)


def _parsed(answers: pa.Table) -> pa.Table:
    rows = []
    for row in answers.select(["term", "definition"]).to_pylist():
        term, text = (row[name] and row[name].translate(SYMBOLS) for name in ("term", "definition"))
        entry = parse_entry(term, text)
        clause = next(iter(entry.short_clauses), None)
        rows.append((term, entry.definition or "", clause, entry.aliases, entry.labels))
    entries = table_of(rows, ENTRIES)
    for name in ("item", "pos", "operation", "synset_id", "confidence"):
        entries = entries.append_column(name, answers[name])
    return entries
