"""Gathering each item's candidate synsets, and the evidence for them from SQL and from vectors."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered
from lexstore.embeddings.encoder import Vectors, encode
from lexstore.placement.ranker.meaning import Meanings, load_space
from lexstore.placement.ranker.precedents import NO_PRECEDENTS

ITEMS = """
    with plain as materialized (
        select item, term, pos, plain_definition(term, definition) as definition
        from ranker_input
    )
    select item, term, coalesce(pos, likeliest_pos) as pos, definition
    from plain
    left join likeliest_parts_of_speech('plain') using (item)
"""
# Each step becomes a temporary table, which later steps and the reasons read.
STEPS_FROM_WORDS = {
    "ranker_words": "from definition_words('ranker_items')",
    "ranker_clues": "from placement_clues('ranker_items', 'ranker_words')",
    "ranker_habits": "from placement_habits('ranker_items', 'ranker_words')",
    "ranker_precedents": """
        select item, synset_id, max(cosine) as precedent, sum(cosine ^ 2) as precedent_votes
        from ranker_near_precedents
        join senses using (sense_key)
        semi join ranker_items using (item, pos)
        group by all
    """,
}
STEPS_FROM_NEIGHBOURS = {
    "ranker_pointers": "from placement_pointers('ranker_clues', 'ranker_neighbours')",
    "ranker_candidates": (
        "from placement_candidates('ranker_pointers', 'ranker_habits', 'ranker_precedents')"
    ),
}
TEXTS = "select pos, term, coalesce(definition, term) as definition from ranker_items order by item"
EVIDENCE = """
    select
        evidence.*,
        instr('nvar', pos) as part_of_speech,
        (definition is not null)::integer as has_definition,
        len(tokenize(term)) as term_words,
        precedent,
        precedent_votes
    from placement_evidence('ranker_words', 'ranker_pointers', 'ranker_candidates') as evidence
    join ranker_items using (item)
    semi join synsets on id = synset_id and replace(synsets.pos, 's', 'a') = ranker_items.pos
    left join ranker_precedents using (item, synset_id)
    order by item, synset_id
"""
CLOSEST_KNOWN_SENSES = """
    select row, item, definition
    from ranker_known_senses
    join synsets on id = synset_id
    qualify row_number() over (partition by item order by cosine desc, synset_id) <= 2
"""


def gather_evidence(
    db: Database, queries: Queries, items: pa.Table, precedents: pa.Table = NO_PRECEDENTS
) -> pa.Table:
    """One row per item and candidate, in order. `item` is the row number in `items`."""
    senses = numbered(items.drop_columns("item"))
    queries.keep(ranker_input=senses, ranker_near_precedents=precedents, ranker_items=ITEMS)
    texts = queries.table(TEXTS).to_pydict()
    with ThreadPoolExecutor(1) as pool:
        encoding = pool.submit(Meanings.of, texts["term"], texts["definition"])
        queries.keep(**STEPS_FROM_WORDS)
        spaces = {pos: load_space(db, pos) for pos in set(texts["pos"]) or "n"}
    meanings, parts = encoding.result(), np.array(texts["pos"], str)
    neighbours = [
        space.neighbours(meanings, np.flatnonzero(parts == pos)) for pos, space in spaces.items()
    ]
    queries.keep(ranker_neighbours=pa.concat_tables(neighbours), **STEPS_FROM_NEIGHBOURS)

    evidence = queries.table(EVIDENCE)
    owners = evidence["item"].to_numpy()
    cosines = {"term_agreement": meanings.agreement[owners]}
    for pos, space in spaces.items():
        rows = np.flatnonzero((parts == pos)[owners])
        found = space.cosines(meanings, owners[rows], evidence["synset_id"].take(rows))
        for name, values in found.items():
            cosines.setdefault(name, np.zeros(len(evidence), np.float32))[rows] = values
    cosines["bare_gain"] = _bare_gains(queries, evidence, meanings, cosines["definition_cosine"])
    for name, values in cosines.items():
        evidence = evidence.append_column(name, pa.array(values))
    return evidence


def _bare_gains(
    queries: Queries, evidence: pa.Table, meanings: Meanings, cosines: Vectors
) -> Vectors:
    """How the cosine with the term's closest senses changes when their words are left out.

    A synset's vector includes its words, which makes all the senses of one word look alike.
    """
    candidates = numbered(evidence.select(["item", "synset_id", "known"]), "row")
    candidates = candidates.append_column("cosine", pa.array(cosines))
    known = candidates.filter(candidates["known"].is_valid())
    closest = queries.table(CLOSEST_KNOWN_SENSES, ranker_known_senses=known)
    rows = closest["row"].to_numpy()
    asked = meanings.definition[closest["item"].to_numpy()]
    gains = np.zeros_like(cosines)
    gains[rows] = (encode(closest["definition"].to_pylist()) * asked).sum(axis=1) - cosines[rows]
    return gains
