"""The placements that a user has trained on, which draw similar senses to their synsets."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa

from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.synset_vectors import SynsetVectors, quantize
from lexstore.placement.ranker.options import Numbers, Options

NEAREST = 8
SAME_TEXT = 0.9999
MOST_PRECEDENTS_FITTED = 2500
# Precedents never settle an answer wholly, so that the network's alternatives keep their order.
HIGHEST_PROBABILITY = 0.98
UNRELATED_COSINE = 0.3

VOTES = """
    select item, sense_key, max(cosine) as cosine,
        sum(exp(20 * cosine)) / sum(sum(exp(20 * cosine))) over (partition by item) as vote
    from near_precedents
    group by item, sense_key
    order by item, sense_key
"""
NOMINEES = f"""
    select
        item,
        synset_id,
        round({HIGHEST_PROBABILITY} * chance / greatest(sum(chance) over (partition by item), 1), 6)
            as precedent
    from (
        select distinct item, synset_id, 1 / (1 + exp(-$1 * cosine - $2 * vote - $3)) as chance
        from ({VOTES}) join senses using (sense_key)
    )
    qualify precedent > 0.01
"""


@dataclass(frozen=True)
class Precedents:
    """Each placed sense's vector, under a sense key of its synset: keys outlast a wordnet's ids.

    `weights` turn the cosine and the vote of a synset's nearest precedents, and 1, into the
    log-odds that a sense belongs there too. `trust` is how far those count against the network,
    and `merge_shift` is added to the network's score of every merge.
    """

    placed: SynsetVectors
    weights: list[float] | None = None
    trust: float = 1
    merge_shift: float = 0

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        fitted = dict(settings)
        codes = np.frombuffer(base64.b64decode(fitted.pop("vectors")), np.int8)
        return cls(SynsetVectors(fitted.pop("sense_keys"), codes.reshape(-1, DIMENSIONS)), **fitted)

    def as_settings(self) -> dict[str, Any]:
        vectors = base64.b64encode(self.placed.codes.tobytes()).decode()
        fitted = {name: value for name, value in vars(self).items() if name != "placed"}
        return {"sense_keys": self.placed.ids, "vectors": vectors, **fitted}

    def fitted(self, queries: Queries) -> Self:
        """With `weights` that say how often a precedent went where those near it went."""
        from sklearn.linear_model import LogisticRegression

        rows = np.random.default_rng(0).permutation(len(self.placed.ids))[:MOST_PRECEDENTS_FITTED]
        votes = queries.table(VOTES, near_precedents=self._near(self.placed.unit(rows), True))
        own_keys = np.array(self.placed.ids)[rows[votes["item"].to_numpy()]]
        # A user's senses may all be alike, so the fit is also shown what the extremes mean.
        extremes = len(rows) // 10 + 3
        measures = [*np.column_stack([votes["cosine"], votes["vote"]])]
        measures += [(UNRELATED_COSINE, 1), (1, 1)] * extremes
        is_right = [*(own_keys == votes["sense_key"].to_numpy()), *[False, True] * extremes]
        model = LogisticRegression(C=100).fit(measures, is_right)
        return replace(self, weights=[*model.coef_[0].tolist(), float(model.intercept_[0])])

    def nominees(self, queries: Queries, vectors: Vectors, but_itself: bool = False) -> pa.Table:
        """For each sense, the synsets of its nearest precedents, with a probability for each."""
        near = self._near(vectors, but_itself)
        return queries.table(NOMINEES, *self.weights or (), near_precedents=near)

    def probabilities(self, evidence: pa.Table, options: Options, scores: Numbers) -> Numbers:
        """The network's probabilities, after the precedents have taken their part."""
        own = options.probabilities(scores + self.merge_shift * options.is_merge)
        of_synset = evidence["precedent"].fill_null(0).to_numpy()[options.candidates]
        operation_share = own / np.bincount(options.candidates, own)[options.candidates]
        given = self.trust * of_synset * operation_share
        mixed: Numbers = given + (1 - options.total(given)) * own
        return mixed

    def _near(self, vectors: Vectors, but_itself: bool) -> pa.Table:
        rows, cosines = self.placed.nearest(vectors, NEAREST + but_itself)
        kept = cosines < (SAME_TEXT if but_itself else np.inf)
        sense_keys = pa.array(self.placed.ids, pa.string()).take(rows[kept])
        columns = np.nonzero(kept)[0], sense_keys, cosines[kept].astype(float)
        return pa.table(list(columns), ["item", "sense_key", "cosine"])


def sense_vectors(items: pa.Table) -> Vectors:
    return encode([f"{item['term']}: {item['definition'] or ''}" for item in items.to_pylist()])


def precedents_from(vectors: Vectors, sense_keys: list[str]) -> Precedents:
    return Precedents(SynsetVectors(sense_keys, quantize(vectors)))
