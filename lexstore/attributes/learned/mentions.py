"""Where the wordnet mentions an attribute around a concept, and how strongly."""

from collections.abc import Sequence
from itertools import chain

import pyarrow as pa

from lexstore.db.queries import Queries, numbered, table_of
from lexstore.lexicon.sense_choice import WordSenses

Pair = tuple[WordSenses, WordSenses]
"""A concept and an attribute."""

LOWEST_SENSE_WEIGHT = 0.02

MENTIONS = """
    with forward as materialized (
        select pair, sense, weight, synset_id, attribute
        from pairs join weighted_senses on word_number = concept_number
    ),
    mentions as (
        select
            pair, sense, weight, if(place = 'example', place, link) as kind, place, distance,
            sources_of_link, is_derived, source_id, source_name
        from attribute_evidence('forward', 'mentioned')
        join forward using (synset_id, attribute)
        where place <> 'example' or link = 'own'
        union all
        select pair, sense, weight, 'reverse', 'gloss', 0, 1, is_derived, id, name
        from pairs
        join weighted_senses on word_number = attribute_number
        join mentioned on mentioned.synset_id = weighted_senses.synset_id and word = concept
        join synsets on id = mentioned.synset_id
    ),
    -- A mention counts for less in an unlikely sense, far up the hierarchy, or as a derived word.
    scored as (
        select
            *,
            sqrt(weight) * if(kind = 'ancestor', 0.85 ** distance, 1) * if(is_derived, 0.7, 1)
                as strength,
            kind in ('hyponym', 'reverse') or kind = 'part' and place = 'definition' as is_indirect
        from mentions
    )
    select
        coalesce(max(strength) filter (kind = 'own'), 0) as own,
        coalesce(max(strength) filter (kind = 'example'), 0) as example,
        coalesce(max(strength) filter (kind = 'ancestor'), 0) as ancestor,
        coalesce(max(strength) filter (kind = 'part'), 0) as part,
        coalesce(max(strength) filter (kind = 'reverse'), 0) as reverse,
        -- Two more hyponyms are counted than there are, so that one of one is not taken for all.
        sqrt(least(sum(if(kind = 'hyponym', strength / (sources_of_link + 2), 0)), 1)) as hyponym,
        min(distance) filter (kind in ('own', 'ancestor') and place = 'definition') as distance,
        count(*) filter (kind = 'own' or place = 'lemma' and not (is_indirect or is_derived)) > 0
            as is_stated,
        min_by(
            [kind, place, source_name],
            (is_indirect, kind = 'example', -strength, kind, sense, distance, source_id)
        ) filter (strength >= 0.3) as plainest_mention
    from pairs
    left join scored using (pair)
    group by pair
    order by pair
"""
PAIRS = pa.schema(
    dict.fromkeys(("concept_number", "attribute_number"), pa.int32())
    | dict.fromkeys(("concept", "attribute"), pa.string())
)
WEIGHTED_SENSES = pa.schema(
    {"word_number": "int32", "sense": "int32", "weight": "float64", "synset_id": "string"}
)


def find_mentions(queries: Queries, pairs: Sequence[Pair]) -> pa.Table:
    """A row of `MENTIONS` for each pair, from the table `mentioned` that `queries` keeps."""
    numbers = {word: n for n, word in enumerate(dict.fromkeys(chain.from_iterable(pairs)))}
    asked = [(numbers[c], numbers[a], c.text, a.text) for c, a in pairs]
    senses = [
        (number, rank, weight, word.senses[rank].synset_id)
        for word, number in numbers.items()
        for rank, weight in enumerate(word.weights.tolist())
        if weight >= LOWEST_SENSE_WEIGHT
    ]
    return queries.table(
        MENTIONS,
        pairs=numbered(table_of(asked, PAIRS), "pair"),
        weighted_senses=table_of(senses, WEIGHTED_SENSES),
    )
