"""Places where the wordnet itself says that a concept has an attribute."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from lexstore.attributes.learned.readings import Pair
from lexstore.db.queries import Queries, numbered, table_of

KINDS = ("own", "example", "ancestor", "part", "hyponym", "reverse")
LIGHTEST_SENSE = 0.02
BY_DERIVATION = 0.7
PER_HYPERNYM_LINK = 0.85

# A question is a sense of one word of a pair, and the other word to look for around it.
CLUES = """
    with forward as materialized (
        select pair, place as sense, weight, synset_id, attribute
        from pairs join weighted_senses on reading = concept_reading
    ),
    backward as (
        select pair, place as sense, weight, synset_id, concept as word
        from pairs join weighted_senses on reading = attribute_reading
    ),
    clues as (
        select
            pair, sense, source_id, link, weight, if(place = 'example', place, link) as kind, place,
            distance, sources_of_link, is_derived, source_name
        from attribute_evidence('forward', 'mentioned')
        join forward using (synset_id, attribute)
        where place <> 'example' or link = 'own'
        union all
        select pair, sense, id, null, weight, 'reverse', 'gloss', 0, 1, is_derived, name
        from backward
        join mentioned using (synset_id, word)
        join synsets on id = synset_id
    )
    select * exclude (sense, source_id, link)
    from clues
    order by pair, kind = 'reverse', sense, distance, source_id, link
"""
PAIRS = pa.schema(
    dict.fromkeys(("concept_reading", "attribute_reading"), pa.int32())
    | dict.fromkeys(("concept", "attribute"), pa.string())
)
WEIGHTED_SENSES = pa.schema(
    {"reading": pa.int32(), "place": pa.int32(), "weight": pa.float64(), "synset_id": pa.string()}
)


class Clue(NamedTuple):
    """A row of attribute_evidence, and the weight of the sense that it is about.

    `kind` is the row's link, or example, or reverse if the attribute's gloss mentions the concept.
    """

    sense_weight: float
    kind: str
    place: str
    distance: int
    sources_of_link: int
    is_derived: bool
    source_name: str

    @property
    def strength(self) -> float:
        inheritance = PER_HYPERNYM_LINK**self.distance if self.kind == "ancestor" else 1.0
        return float(self.sense_weight**0.5 * inheritance * BY_DERIVATION**self.is_derived)


def find_clues(queries: Queries, pairs: Sequence[Pair]) -> list[list[Clue]]:
    """The clues for each pair, from the table `mentioned` that `queries` keeps."""
    readings = {word: n for n, word in enumerate(dict.fromkeys(chain.from_iterable(pairs)))}
    asked = [(readings[c], readings[a], c.wording, a.wording) for c, a in pairs]
    senses = [
        (number, place, weight, sense.synset_id)
        for word, number in readings.items()
        for place, (sense, weight) in enumerate(zip(word.senses, word.weights, strict=True))
        if weight >= LIGHTEST_SENSE
    ]
    clues: list[list[Clue]] = [[] for _ in pairs]
    for pair, *clue in queries.rows(
        CLUES,
        pairs=numbered(table_of(asked, PAIRS), "pair"),
        weighted_senses=table_of(senses, WEIGHTED_SENSES),
    ):
        clues[pair].append(Clue(*clue))
    return clues


def strengths(clues: Iterable[Clue]) -> dict[str, float]:
    """The strongest clue of each kind; for hyponyms, the share of them that have one."""
    found = dict.fromkeys(KINDS, 0.0)
    for clue in clues:
        if clue.kind == "hyponym":
            # Two more are counted than there are, so that one of one is not taken for all.
            found["hyponym"] += clue.strength / (clue.sources_of_link + 2)
        else:
            found[clue.kind] = max(found[clue.kind], clue.strength)
    return found | {"hyponym": min(found["hyponym"], 1.0) ** 0.5}
