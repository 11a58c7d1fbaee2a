"""Gathering each item's candidate synsets, and the evidence for them from SQL and from vectors."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.placement.ranker.search import load_search
from lexstore.placement.ranker.senses import SenseVectors, prepared_senses

NO_NOMINEES = pa.schema(
    {"item": pa.int64(), "synset_id": pa.string(), "precedent": pa.float64()}
).empty_table()

POSSIBLE_POS = """
    select coalesce(string_agg(distinct replace(pos, 's', 'a'), ''), 'n')
    from synsets
    where id = coalesce(?, id)
"""
# Each step becomes a temporary table, which later steps and the reasons read.
STEPS_FROM_WORDS = {
    "ranker_words": "from definition_words('ranker_senses')",
    "ranker_word_matches": "from placement_word_matches('ranker_senses', 'ranker_words')",
}
STEPS_FROM_NEIGHBOURS = {
    "ranker_matches": "from placement_matches('ranker_word_matches', 'ranker_neighbours')",
    "ranker_candidates": (
        "from placement_candidates('ranker_senses', 'ranker_matches', 'ranker_nominees')"
    ),
}
EVIDENCE = """
    from placement_evidence('ranker_senses', 'ranker_words', 'ranker_matches', 'ranker_candidates')
    left join ranker_nominees using (item, synset_id)
    order by item, synset_id
"""
CLOSEST_NAMESAKES = """
    select row, item, definition
    from ranker_namesakes
    join synsets on id = synset_id
    qualify row_number() over (partition by item order by cosine desc, synset_id) <= 2
"""


def gather_evidence(
    db: Database,
    queries: Queries,
    items: pa.Table,
    nominees: pa.Table = NO_NOMINEES,
    under: str | None = None,
) -> pa.Table:
    """One row for each item and candidate, in order. `item` is the row number in `items`.

    `nominees` are further candidates. With `under`, all lie at or below the synset of that id.
    """
    (possible_pos,) = db.cached_for_wordnet(
        (POSSIBLE_POS, under), lambda: queries.column(POSSIBLE_POS, under)
    )
    senses, query_vectors = prepared_senses(queries, items, possible_pos)
    parts = np.array(senses["pos"].to_pylist(), str)
    with ThreadPoolExecutor(1) as pool:
        encoding = pool.submit(SenseVectors.of, senses, query_vectors)
        queries.keep(ranker_senses=senses, ranker_nominees=nominees, **STEPS_FROM_WORDS)
        searches = {pos: load_search(db, pos, under) for pos in set(parts.tolist()) or "n"}
    vectors = encoding.result()
    neighbours = [
        search.nearest(vectors, np.flatnonzero(parts == pos)) for pos, search in searches.items()
    ]
    queries.keep(ranker_neighbours=pa.concat_tables(neighbours), **STEPS_FROM_NEIGHBOURS)

    evidence = queries.table(EVIDENCE)
    if under is not None:
        allowed = pa.concat_arrays([search.ids for search in searches.values()])
        evidence = evidence.filter(pc.is_in(evidence["synset_id"], allowed))
    owners = evidence["item"].to_numpy()
    cosines = {"term_agreement": vectors.agreement[owners]}
    for pos, search in searches.items():
        rows = np.flatnonzero((parts == pos)[owners])
        found = search.cosines(vectors, owners[rows], evidence["synset_id"].take(rows))
        for name, values in found.items():
            cosines.setdefault(name, np.zeros(len(evidence), np.float32))[rows] = values
    cosines["subject_cosine"] *= evidence["has_subject"].to_numpy()
    cosines["wordless_cosine"] = _wordless_cosines(
        queries, evidence, vectors, cosines["definition_cosine"]
    )
    for name, values in cosines.items():
        evidence = evidence.append_column(name, pa.array(values))
    return evidence


def _wordless_cosines(
    queries: Queries, evidence: pa.Table, vectors: SenseVectors, cosines: Vectors
) -> Vectors:
    """The definition's cosine with the bare definitions of the term's closest senses, else 0.

    A synset's vector includes its words, which makes all the senses of one word look alike.
    """
    candidates = numbered(evidence.select(["item", "synset_id"]), "row")
    candidates = candidates.append_column("cosine", pa.array(cosines))
    namesakes = candidates.filter(pc.coalesce(evidence["known"], evidence["alias"]).is_valid())
    closest = queries.table(CLOSEST_NAMESAKES, ranker_namesakes=namesakes)
    rows = closest["row"].to_numpy()
    asked = vectors.definition[closest["item"].to_numpy()]
    wordless = np.zeros_like(cosines)
    wordless[rows] = (encode(closest["definition"].to_pylist()) * asked).sum(axis=1)
    return wordless
