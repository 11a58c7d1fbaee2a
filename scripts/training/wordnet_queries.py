"""WordNet's own synsets, as queries for the query encoder to learn from."""

import random
from collections import Counter

from training.examples import made_up_word
from training.query_encoder import Query
from training.wordnet_examples import IS_RESERVED

from lexstore.db.database import Database
from lexstore.placement.ranker.senses import query_text

MOST_PER_PARENT = 12
# Adjectives and adverbs have no parent, and teach only their word class.
MOST_WITHOUT_PARENT = {"n": 0, "v": 0, "a": 5000, "r": 1200}
SYNSETS = f"""
    select
        id,
        replace(pos, 's', 'a'),
        definition,
        (select list(lemma order by position) from senses where synset_id = id),
        (select list(parent_id order by position) from hypernyms where synset_id = id),
        id in (select source_id from relations where relation = 'instance_hypernym'),
        (
            select min(lemma) from relations join senses on synset_id = target_id
            where source_id = id and relation = 'domain_topic' and senses.position = 1
        )
    from synsets
    where not {IS_RESERVED}
    order by id
"""


def wordnet_queries(db: Database, seed: int) -> list[Query]:
    """Some lose their term or their definition, and a few get a subject that is not theirs."""
    chance = random.Random(seed)
    synsets = db.read().execute(SYNSETS).fetchall()
    chance.shuffle(synsets)
    subjects = [subject for *_, subject in synsets if subject]
    seen: Counter[str] = Counter()
    queries = []
    for id, pos, definition, lemmas, parents, is_individual, subject in synsets:
        group = parents[0] if parents else pos
        seen[group] += 1
        if seen[group] > MOST_WITHOUT_PARENT.get(group, MOST_PER_PARENT):
            continue
        term, draw = chance.choice(lemmas), chance.random()
        if draw < 0.08:
            term = made_up_word(term)
        elif draw < 0.15:
            definition = None
        if chance.random() < 0.04:
            subject = chance.choice(subjects)
        word_class = "individual" if is_individual else pos
        queries.append(Query(query_text(term, subject, definition), word_class, parents or [], id))
    return queries
