"""Pairs of rows that may be related, and the evidence that the model weighs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexstore.db.database import Database
from lexstore.db.queries import Queries, chunks_of, with_columns
from lexstore.inference import FeatureList
from lexstore.placement.entries import parse_entries

FEATURES = FeatureList(
    "related-rows",
    {
        "mention_start": "Which word of the definition first begins a phrase that names the other",
        "mention_role": "Whether it ends in a head (1), a coordinated genus (2) or the genus (3)",
        "links_before": "Prepositions and relative words before it, but for those of 'a kind of'",
        "ends_phrase": "No noun or adjective follows it directly",
        "longer_mention": "By how many words a mention of a third row, ending there, is longer",
        "best_role": "The highest mention_role of any row in this definition",
        "names_term": "The other row is named by its term, and not by an alias",
        "case_agrees": "The other term's capitals are kept, or every term has capitals",
        "term_ending": "How many words at the end of the term name the other row",
        "longer_ending": "By how many words an ending that names a third row is longer",
        "has_broader_modifier": "The other term has a broader word before the same last one",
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
        "is_contrasted": "The term and its definition have a word that the other row lacks",
        "homographs": "How many candidates have the other row's term",
        "closer_homograph": "By how much the best of those has a higher word_cosine",
        "wordnet_senses": "How many senses the wordnet has for the other term, if the terms differ",
        "is_verb": "The row is a verb",
        "under_its_synset": "The row's own answer is under the synset that the other merges into",
        "same_answer": "The rows' own answers name one synset",
    },
)
ROWS_PER_QUERY = 5000
# `content` has the stems of the definition's words, without the function words.
GLOSSARY = """
    with contents as (
        select item, list(distinct overlap_stem(word)) as content
        from (select item, unnest(tokenize(definition)) as word from entries)
        anti join stopwords using (word)
        group by item
    )
    select
        entries.* replace (coalesce(definition, '') as definition),
        tokenize(term) as term_words,
        [overlap_stem(word) for word in term_words] as term_stems,
        array_to_string(term_words, '') as name,
        coalesce(content, []) as content,
        greatest(1, (select count(*) from senses where form = lower(term))) as wordnet_senses
    from entries left join contents using (item)
"""


def candidate_pairs(db: Database, answers: pa.Table) -> Iterator[pa.Table]:
    """`item`, `other` and the features, a chunk at a time. `answers` has one row for each item."""
    names, pairs = (Path(__file__).with_name(f"{n}.sql").read_text() for n in ("names", "pairs"))
    texts = pa.table({name: _spelled_out(answers[name]) for name in ("term", "definition")})
    entries = pa.concat_tables(map(parse_entries, chunks_of(texts, ROWS_PER_QUERY)))
    own = {name: answers[name] for name in ("item", "pos", "operation", "synset_id")}
    with Queries(db.read()) as queries:
        queries.keep(entries=with_columns(entries, **own), glossary=GLOSSARY, names=names)
        for start in range(0, len(answers), ROWS_PER_QUERY):
            chunk = f"from glossary where item >= {start} and item < {start + ROWS_PER_QUERY}"
            yield queries.table(pairs, chunk=chunk)


def feature_matrix(pairs: pa.Table) -> NDArray[np.float32]:
    """Evidence that is absent counts as -1."""
    columns = {name: pairs[name].cast(pa.float32()).fill_null(-1) for name in FEATURES.names}
    return FEATURES.matrix(columns)


def _spelled_out(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Spell out + and #, which the tokenizer drops, so that C++ and C# stay distinct from C."""
    return pc.replace_substring(pc.replace_substring(texts, "+", "plus"), "#", "sharp")
