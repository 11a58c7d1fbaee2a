"""Adapting the ranker to a user's own labelled placements."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.placement.gold import GoldSet
from lexstore.placement.items import item_keys
from lexstore.placement.ranker.evidence import gather_evidence
from lexstore.placement.ranker.options import network_scores, options_from
from lexstore.placement.ranker.precedents import MOST_FITTED, Precedents, sense_vectors
from lexstore.placement.ranker.system import Ranker
from lexstore.review.original import original_wordnet

FEWEST_EXAMPLES = 10
FOLDS = 5
TRUSTS = (0.1, 0.25, 0.5, 0.75, 1)
MERGE_SHIFTS = (0, -0.5, 0.5, -1, 1, -2, 2)
# Added before the logarithm, so that one sense whose right synset was not a candidate cannot
# dominate the fit.
LEAST_LIKELIHOOD = 0.001

# The senses are shuffled because only the first MOST_FITTED are fitted on. All become precedents.
DISTINCT_SENSES = """
    select distinct on (term, labelled.definition, synset_id)
        term, senses.pos, labelled.definition, domain, synset_ids,
        if(exists (from wordnet where taxonomy_format is null), sense_key, id) as sense_key,
        operation = 'merge' as is_merge, synsets.origin = 'accepted' as is_at_accepted
    from labelled
    join senses on synset_id = synset_ids[1]
    join synsets on id = synset_id
    order by md5(concat(term, labelled.definition, synset_id)), operation, position
"""


@dataclass(frozen=True)
class Training:
    """The shares of senses with the right synset and operation first, by cross-validation."""

    system: str
    items: int
    right_before: float
    right_after: float


def train(db: Database, labelled: GoldSet) -> Training:
    """Keep the senses as precedents, in place of earlier ones, and fit how far to follow them."""
    examples = Queries(db.read()).table(DISTINCT_SENSES, labelled=labelled.senses)
    if len(examples) < FEWEST_EXAMPLES:
        raise LexstoreError(
            f"Training needs at least {FEWEST_EXAMPLES} different labelled senses, and "
            f"{labelled.name} has {len(examples)}. Add some more."
        )
    vectors, fitted = sense_vectors(examples), examples[:MOST_FITTED]
    # An accepted sense would match itself, so train on the wordnet as it was ingested, unless a
    # label points at an accepted synset.
    needs_accepted = any(examples["is_at_accepted"].to_pylist())
    with nullcontext(db) if needs_accepted else original_wordnet(db, [Ranker()]) as wordnet:
        Ranker().prepare(wordnet)
        with Queries(wordnet.read()) as queries:
            precedents = Precedents.of(examples["sense_key"].to_pylist(), vectors).fitted(queries)
            candidates = precedents.candidates(queries, vectors[:MOST_FITTED], but_itself=True)
            options = options_from(gather_evidence(wordnet, queries, fitted, candidates))
    scores = network_scores(options)
    golds = enumerate(fitted.to_pylist())
    is_right = options.are_among(
        {(item, id, gold["is_merge"]) for item, gold in golds for id in gold["synset_ids"]}
    )

    # The merge shift can be fitted only if the examples include both merges and attachments.
    shifts = MERGE_SHIFTS if len(fitted["is_merge"].unique()) > 1 else (0,)
    settings = [replace(precedents, trust=t, merge_shift=s) for t in TRUSTS for s in shifts]
    trials = [each.probabilities(options, scores) for each in settings]
    likelihoods = np.array([np.bincount(options.items, p * is_right) for p in trials])
    fits = np.log(likelihoods + LEAST_LIKELIHOOD)
    settings[fits.sum(axis=1).argmax()].save(db, item_keys(labelled.senses))

    held_out = np.empty(len(scores))
    for fold in range(FOLDS):
        others_best = fits[:, np.arange(fits.shape[1]) % FOLDS != fold].sum(axis=1).argmax()
        np.copyto(held_out, trials[others_best], where=options.items % FOLDS == fold)
    before, _ = options.best(options.probabilities(scores), top=1)
    after, _ = options.best(held_out, top=1)
    shares = (int(is_right[firsts].sum()) / len(fitted) for firsts in (before, after))
    return Training(Ranker.name, len(examples), *shares)
