"""Places where the wordnet itself says that a concept has an attribute."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lexstore.attributes.learned.mentions import Mentions
from lexstore.attributes.learned.queries import Queries
from lexstore.attributes.learned.readings import Reading

KINDS = ("own", "example", "ancestor", "part", "hyponym", "reverse")
LIGHTEST_SENSE = 0.02
BY_DERIVATION = 0.7
PER_HYPERNYM_LINK = 0.85

IN_THE_CONCEPTS_SOURCES = """
    select
        synset_id, attribute, if(place = 'example', place, link), place, distance, sources_of_link,
        is_derived, source_name
    from attribute_evidence('inquiry', 'mentioned')
    where place <> 'example' or link = 'own'
    order by distance, source_id, link
"""
IN_THE_ATTRIBUTES_GLOSS = """
    select synset_id, word, 'reverse', 'gloss', 0, 1, is_derived, name
    from (select distinct synset_id, attribute as word from inquiry)
    join mentioned using (synset_id, word)
    join synsets on id = synset_id
"""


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


def find_clues(
    queries: Queries, mentions: Mentions, pairs: Sequence[tuple[Reading, Reading]]
) -> list[list[Clue]]:
    """The clues for each pair of a concept and an attribute."""
    forward = _ask(queries, IN_THE_CONCEPTS_SOURCES, mentions, pairs)
    reverse = _ask(queries, IN_THE_ATTRIBUTES_GLOSS, mentions, [(b, a) for a, b in pairs])
    return [one + other for one, other in zip(forward, reverse, strict=True)]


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


def _ask(
    queries: Queries, query: str, mentions: Mentions, pairs: Sequence[tuple[Reading, Reading]]
) -> list[list[Clue]]:
    """Look for each pair's second word around the senses of its first."""
    questions = [
        (number, weight, sense.synset_id, sought.wording)
        for number, (word, sought) in enumerate(pairs)
        for sense, weight in zip(word.senses, word.weights, strict=True)
        if weight >= LIGHTEST_SENSE
    ]
    inquiry = {"synset_id": [q[2] for q in questions], "attribute": [q[3] for q in questions]}
    rows: defaultdict[tuple[str, str], list[tuple[Any, ...]]] = defaultdict(list)
    for row in queries.rows(query, inquiry=inquiry, mentioned=mentions.table):
        rows[row[:2]].append(row[2:])
    clues: list[list[Clue]] = [[] for _ in pairs]
    for number, weight, synset_id, wording in questions:
        clues[number] += [Clue(weight, *row) for row in rows.get((synset_id, wording), ())]
    return clues
