"""Adapting the ranker to a user's own labelled placements."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.errors import LexstoreError
from lexstore.placement.evaluation import GoldSet
from lexstore.placement.items import item_keys
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.options import Flags, Numbers, Options, network_scores, options_from
from lexstore.placement.ranker.precedents import (
    MOST_PRECEDENTS_FITTED,
    Precedents,
    precedents_from,
    sense_vectors,
)
from lexstore.placement.ranker.system import Ranker
from lexstore.review.original import original_wordnet
from lexstore.runs.models import save_model

FEWEST_EXAMPLES = 10
FOLDS = 5
TRUSTS = (0.1, 0.25, 0.5, 0.75, 1)
MERGE_SHIFTS = (0, -0.5, 0.5, -1, 1, -2, 2)
# One sense whose place was no candidate must not outweigh all the others.
LEAST_LIKELIHOOD = 0.001

# They are shuffled, as only the first are fitted on. All serve as precedents.
DISTINCT_SENSES = """
    select distinct on (term, definition, synset_id)
        item, term, pos, definition, domain, sense_key, synset_id, synset_ids, operation
    from labelled
    join gold using (item)
    join senses using (synset_id)
    order by md5(concat(term, definition, synset_id)), operation, position
"""


@dataclass(frozen=True)
class Training:
    """The share of the senses whose synset and operation come first, by cross-validation."""

    system: str
    items: int
    right_before: float
    right_after: float


def train(db: Database, labelled: GoldSet) -> Training:
    """Keep the senses as precedents, in place of earlier ones, and fit how far to follow them."""
    senses = labelled.items.drop_columns("pos")
    examples = Queries(db.read()).table(DISTINCT_SENSES, labelled=senses, gold=labelled.gold)
    if len(examples) < FEWEST_EXAMPLES:
        raise LexstoreError(
            f"Training needs at least {FEWEST_EXAMPLES} different labelled senses, and "
            f"{labelled.name} has {len(examples)}. Add some more."
        )
    Ranker().prepare(db)
    vectors, fitted = sense_vectors(examples), examples[:MOST_PRECEDENTS_FITTED]
    with _wordnet_for(db, labelled) as wordnet, Queries(wordnet.read()) as queries:
        precedents = precedents_from(vectors, examples["sense_key"].to_pylist()).fitted(queries)
        nominees = precedents.nominees(queries, vectors[: len(fitted)], but_itself=True)
        evidence = gather_evidence(wordnet, queries, fitted, nominees)
    options = options_from(evidence)
    scores, is_right = network_scores(options), _right_options(fitted, evidence, options)

    # A file of nothing but attachments does not show when to merge, nor the other way round.
    merges = fitted["operation"].to_pylist().count("merge")
    shifts = MERGE_SHIFTS if 0 < merges < len(fitted) else (0,)
    settings = [replace(precedents, trust=t, merge_shift=s) for t in TRUSTS for s in shifts]
    trials = [each.probabilities(evidence, options, scores) for each in settings]
    likelihoods = np.array([np.bincount(options.items, p * is_right) for p in trials])
    fits = np.log(likelihoods + LEAST_LIKELIHOOD)
    held_out = np.empty(len(scores))
    for fold in range(FOLDS):
        others_best = fits[:, np.arange(fits.shape[1]) % FOLDS != fold].sum(axis=1).argmax()
        np.copyto(held_out, trials[others_best], where=options.items % FOLDS == fold)

    best: Precedents = settings[fits.sum(axis=1).argmax()]
    with db.write() as connection:
        seen = item_keys(labelled.items)
        save_model(connection, Ranker.name, DEFAULT_SPACE, best.as_settings(), trained_on=seen)
    before, after = (
        _count_right(options, probabilities, is_right) / len(fitted)
        for probabilities in (options.probabilities(scores), held_out)
    )
    return Training(Ranker.name, len(examples), before, after)


def _wordnet_for(db: Database, labelled: GoldSet) -> AbstractContextManager[Database]:
    """An accepted sense would find itself, so those are left out unless the labels name some."""
    query = "from gold join synsets on id = synset_id where origin = 'accepted' limit 1"
    names_accepted = Queries(db.read()).rows(query, gold=labelled.gold)
    return nullcontext(db) if names_accepted else original_wordnet(db)


def _right_options(examples: pa.Table, evidence: pa.Table, options: Options) -> Flags:
    golds = examples.select(["synset_ids", "operation"]).to_pylist()
    named = evidence["synset_id"].take(options.candidates).to_pylist()
    is_named = [
        id in golds[item]["synset_ids"] for id, item in zip(named, options.items, strict=True)
    ]
    merges = np.array([gold["operation"] == "merge" for gold in golds])
    is_right: Flags = (merges[options.items] == options.is_merge) & is_named
    return is_right


def _count_right(options: Options, probabilities: Numbers, is_right: Flags) -> int:
    order = np.lexsort((-probabilities, options.items))
    _, firsts = np.unique(options.items[order], return_index=True)
    return int(is_right[order[firsts]].sum())
