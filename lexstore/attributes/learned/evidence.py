"""Gathering everything that speaks for a concept having an attribute."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

import pyarrow as pa
from threadpoolctl import threadpool_limits

from lexstore.attributes.learned.cooccurrence import Cooccurrence
from lexstore.attributes.learned.predictions import ListedNoun, listed_nouns, prediction_features
from lexstore.attributes.learned.word_forms import WordForms
from lexstore.db.database import Database
from lexstore.db.queries import Queries, numbered, table_of
from lexstore.lexicon.sense_choice import WordSenses

Pair = tuple[WordSenses, WordSenses]
"""A concept and an attribute."""
Evidence = dict[str, Any]
"""What is known of a pair, by name: its features, and what the reasons cite."""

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
        -- Adding 2 smooths the share, so that one hyponym out of one does not count as 100%.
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


def gather(db: Database, pairs: Sequence[Pair], forms: WordForms | None = None) -> list[Evidence]:
    """The evidence on each pair, which does not depend on the other pairs."""
    evidence = [{"concept": concept, "attribute": attribute} for concept, attribute in pairs]
    with Queries(db.read()) as queries, ThreadPoolExecutor(1) as pool:
        forms = forms or WordForms(queries, {word.text for word in chain(*pairs)})
        queries.keep(word_forms=forms.table, mentioned="from word_mentions('word_forms')")
        queries.keep(**_tables_of(pairs))
        nouns = listed_nouns(queries, {concept for concept, _ in pairs})
        # Python works on the other features while DuckDB finds the mentions.
        computing = pool.submit(_add_features, evidence, Cooccurrence(queries), nouns, forms)
        mentions = queries.table(MENTIONS).to_pylist()
        computing.result()
    for row, found in zip(evidence, mentions, strict=True):
        row |= found
    return evidence


def _tables_of(pairs: Sequence[Pair]) -> dict[str, pa.Table]:
    """The input tables of MENTIONS. Words are numbered, as one spelling may mean several senses."""
    numbers = {word: n for n, word in enumerate(dict.fromkeys(chain(*pairs)))}
    asked = [(numbers[c], numbers[a], c.text, a.text) for c, a in pairs]
    senses = [
        (number, rank, weight, word.senses[rank].synset_id)
        for word, number in numbers.items()
        for rank, weight in enumerate(word.weights.tolist())
        if weight >= LOWEST_SENSE_WEIGHT
    ]
    return {
        "pairs": numbered(table_of(asked, PAIRS), "pair"),
        "weighted_senses": table_of(senses, WEIGHTED_SENSES),
    }


# The matrices are small, so BLAS is several times faster on one thread than on many.
@threadpool_limits.wrap(1, "blas")  # type: ignore[untyped-decorator]
def _add_features(
    evidence: Sequence[Evidence],
    glosses: Cooccurrence,
    nouns: Mapping[WordSenses, ListedNoun],
    forms: WordForms,
) -> None:
    """Add the features that Python computes, in one batch for each attribute."""
    rows_by_attribute = defaultdict(list)
    for row in evidence:
        rows_by_attribute[row["attribute"]].append(row)
    for attribute, rows in rows_by_attribute.items():
        concepts = [row["concept"] for row in rows]
        in_glosses = glosses.features(attribute.text, concepts)
        terms = forms.terms[attribute.text].values()
        predicted = prediction_features(attribute.text, terms, [nouns[each] for each in concepts])
        for row, concept in zip(rows, concepts, strict=True):
            row |= next(in_glosses) | next(predicted)
            row["word_word"] = concept.word_vector @ attribute.word_vector
            row["word_gloss"] = concept.word_vector @ attribute.gloss_vector
            row["gloss_word"] = concept.gloss_vector @ attribute.word_vector
            row["gloss_gloss"] = concept.gloss_vector @ attribute.gloss_vector
