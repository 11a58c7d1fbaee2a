"""Gathering each item's candidate synsets, and the evidence for them from SQL and from vectors."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered, with_columns
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.placement.ranker.search import load_search
from lexstore.placement.ranker.senses import prepare_senses, text_vectors

NO_PRECEDENTS = "select 0 as item, '' as synset_id, 0::double as precedent where false"
POSSIBLE_POS = """
    select coalesce(string_agg(distinct replace(pos, 's', 'a'), ''), 'n')
    from synsets
    where id = coalesce(?, id)
"""
MATCHES = "from placement_matches('ranker_senses', 'ranker_word_matches', 'ranker_neighbours')"
EVIDENCE = """
    from placement_evidence('ranker_senses', 'ranker_words', 'ranker_matches', 'ranker_candidates')
    order by item, synset_id
"""
CLOSEST_SENSES_OF_THE_TERM = """
    select row, item, definition
    from ranker_cosines
    join synsets on id = synset_id
    where coalesce(known, alias) is not null
    qualify row_number() over (partition by item order by definition_cosine desc, synset_id) <= 2
"""


def gather_evidence(
    db: Database,
    queries: Queries,
    items: pa.Table,
    precedents: pa.Table | str = NO_PRECEDENTS,
    under: str | None = None,
) -> pa.Table:
    """One row for each item and candidate, in order. `item` is the row number in `items`.

    `precedents` name further candidates. With `under`, every candidate is at or below that synset.
    Each step is kept in `queries` as a table, for later steps and the reasons to read.
    """
    (possible_pos,) = queries.column(POSSIBLE_POS, under)
    senses, query_vectors = prepare_senses(queries, items, possible_pos)
    parts = np.array(senses["pos"].to_pylist(), str)
    with ThreadPoolExecutor(1) as pool:
        encoding = pool.submit(text_vectors, senses)
        queries.keep(
            ranker_senses=senses,
            ranker_words="from definition_words('ranker_senses')",
            ranker_word_matches="from placement_word_matches('ranker_senses', 'ranker_words')",
        )
        searches = {pos: load_search(db, pos, under) for pos in set(parts.tolist()) or "n"}
    vectors = encoding.result() | {"query": query_vectors}
    neighbours: list[pa.Table] = []
    for pos, search in searches.items():
        neighbours += search.nearest(vectors, np.flatnonzero(parts == pos))
    queries.keep(
        ranker_neighbours=pa.concat_tables(neighbours),
        ranker_precedents=precedents,
        ranker_matches=MATCHES,
        ranker_candidates="from placement_candidates('ranker_matches', 'ranker_precedents')",
    )
    evidence = queries.table(EVIDENCE)
    by_pos = [search.with_cosines(vectors, evidence) for search in searches.values()]
    evidence = pa.concat_tables(by_pos).sort_by("item")
    wordless = _wordless_cosines(queries, evidence, vectors["definition"])
    return with_columns(evidence, wordless_cosine=wordless)


def _wordless_cosines(queries: Queries, evidence: pa.Table, definitions: Vectors) -> Vectors:
    """The definition's cosine with the bare definitions of the term's closest senses, else 0.

    A synset's vector includes its words, which makes all the senses of one word look alike.
    """
    candidates = evidence.select(["item", "synset_id", "known", "alias", "definition_cosine"])
    closest = queries.table(CLOSEST_SENSES_OF_THE_TERM, ranker_cosines=numbered(candidates, "row"))
    products = encode(closest["definition"].to_pylist()) * definitions[closest["item"].to_numpy()]
    cosines = np.zeros(len(evidence), np.float32)
    cosines[closest["row"].to_numpy()] = products.sum(axis=1)
    return cosines
