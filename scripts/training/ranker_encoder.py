"""The steps that make the query encoder: passes over WordNet, then over real entries."""

import copy
import random
from collections.abc import Sequence

import torch
from training.examples import Example, items_of
from training.query_encoder import Network, Parents, Query, tune
from training.wordnet_queries import wordnet_queries

from lexstore.db.database import Database
from lexstore.placement.entries import parse_entries
from lexstore.placement.ranker.senses import query_texts

WORDNET_RATES = (2e-4, 1.5e-4)
REAL_RATE = 1e-4
REAL_PASSES = 3
# WordNet's own queries are mixed in, so that the encoder does not forget other subjects.
WORDNET_QUERIES_PER_REAL_ONE = 1.5

PARENTS = "select synset_id, list(parent_id order by position) from hypernyms group by all"
INDIVIDUALS = "select synset_id from hypernyms where is_instance"


def tuned_on_wordnet(db: Database) -> Network:
    torch.manual_seed(0)
    network, parents = Network(), Parents(db)
    for seed, rate in enumerate(WORDNET_RATES):
        tune(network, parents, wordnet_queries(db, seed), rate, batch_size=64)
    return network


def tuned_further(db: Database, network: Network, examples: Sequence[Example]) -> Network:
    """A copy of the network, tuned on real entries. For a merge it learns the synset's parents."""
    parents_of = dict(db.read().execute(PARENTS).fetchall())
    individuals = {synset_id for (synset_id,) in db.read().execute(INDIVIDUALS).fetchall()}
    real = []
    texts = query_texts(parse_entries(items_of(examples)))
    for example, text in zip(examples, texts, strict=True):
        own_id = example.synset_ids[0] if example.operation == "merge" else None
        word_class = "individual" if example.is_individual or own_id in individuals else example.pos
        parents = parents_of.get(own_id, []) if own_id else example.synset_ids
        real.append(Query(text, word_class, parents, own_id))
    chance = random.Random(0)
    queries = real * REAL_PASSES
    queries += wordnet_queries(db, len(WORDNET_RATES))[
        : int(WORDNET_QUERIES_PER_REAL_ONE * len(queries))
    ]
    chance.shuffle(queries)
    tuned = copy.deepcopy(network)
    tune(tuned, Parents(db), queries, REAL_RATE, batch_size=32)
    return tuned
