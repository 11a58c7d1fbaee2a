"""Precedents: the placements that a user trained on. Similar senses are drawn to their synsets."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, encode
from lexstore.embeddings.spaces import DEFAULT_SPACE
from lexstore.embeddings.synset_vectors import SynsetVectors, quantize
from lexstore.placement.ranker.options import Numbers, Options
from lexstore.runs.models import load_model, save_model

MODEL_KEY = "ranker", DEFAULT_SPACE
NEAREST = 8
SAME_TEXT = 0.9999
MOST_FITTED = 2500
UNRELATED_COSINE = 0.3

VOTES = """
    select item, sense_key, max(cosine) as cosine,
        sum(exp(20 * cosine)) / sum(sum(exp(20 * cosine))) over (partition by item) as vote
    from near_precedents
    group by item, sense_key
    order by item, sense_key
"""
# Precedents get at most 0.98 of the probability, so that the network still orders the alternatives.
CANDIDATES = f"""
    with keys (sense_key, synset_id) as (
        select sense_key, synset_id from senses
        union all select id, id from synsets
        union all select former_id, synset_id from former_ids
    ),
    chances as (
        select distinct item, synset_id, 1 / (1 + exp(-$1 * cosine - $2 * vote - $3)) as chance
        from ({VOTES}) join keys using (sense_key)
    )
    select item, synset_id,
        round(0.98 * chance / greatest(sum(chance) over (partition by item), 1), 6) as precedent
    from chances
    qualify precedent > 0.01
"""


@dataclass(frozen=True)
class Precedents:
    """Each placed sense's vector, in base 64, and the key of its synset.

    The key is what lasts from one release to the next: a sense key in a wordnet, and the id in a
    taxonomy.

    `weights` are a logistic regression's two coefficients and intercept. From the cosine and the
    vote of a synset's nearest precedents, it predicts whether a sense belongs there too. `trust`
    weighs that prediction against the network's, and `merge_shift` is added to the network's score
    of every merge.
    """

    sense_keys: list[str]
    vectors: str
    weights: list[float] | None = None
    trust: float = 1
    merge_shift: float = 0

    @classmethod
    def of(cls, sense_keys: list[str], vectors: Vectors) -> Self:
        return cls(sense_keys, b64encode(quantize(vectors).tobytes()).decode())

    @classmethod
    def load(cls, db: Database) -> Self | None:
        model = load_model(db.read(), *MODEL_KEY)
        return cls(**model.settings) if model else None

    def save(self, db: Database, trained_on: Iterable[str]) -> None:
        with db.write() as connection:
            save_model(connection, *MODEL_KEY, asdict(self), trained_on=trained_on)

    def fitted(self, queries: Queries) -> Self:
        """A copy with `weights`, fitted by predicting each precedent's synset from the others."""
        from sklearn.linear_model import LogisticRegression

        rows = np.random.default_rng(0).permutation(len(self.sense_keys))[:MOST_FITTED]
        votes = queries.table(VOTES, near_precedents=self._near(self._placed().unit(rows), True))
        own_keys = np.array(self.sense_keys)[rows[votes["item"].to_numpy()]]
        # A user's senses may all be alike, so synthetic examples anchor the fit at both ends: an
        # unrelated sense is wrong, and an identical one is right.
        extremes = len(rows) // 10 + 3
        measures = [*np.column_stack([votes["cosine"], votes["vote"]])]
        measures += [(UNRELATED_COSINE, 1), (1, 1)] * extremes
        is_right = [*(own_keys == votes["sense_key"].to_numpy()), *[False, True] * extremes]
        model = LogisticRegression(C=100).fit(measures, is_right)
        return replace(self, weights=[*model.coef_[0].tolist(), float(model.intercept_[0])])

    def candidates(self, queries: Queries, vectors: Vectors, but_itself: bool = False) -> pa.Table:
        """For each sense, the synsets of its nearest precedents, with a probability for each."""
        near = self._near(vectors, but_itself)
        return queries.table(CANDIDATES, *self.weights or (), near_precedents=near)

    def probabilities(self, options: Options, scores: Numbers) -> Numbers:
        """The network's probabilities, mixed with those that the precedents give."""
        own = options.probabilities(scores + self.merge_shift * options.is_merge)
        of_synset: Numbers = options.column("precedent").fill_null(0).to_numpy()
        given = self.trust * of_synset * (own / options.synset_total(own))
        return given + (1 - options.total(given)) * own

    def _placed(self) -> SynsetVectors:
        codes = np.frombuffer(b64decode(self.vectors), np.int8)
        return SynsetVectors(self.sense_keys, codes.reshape(-1, DIMENSIONS))

    def _near(self, vectors: Vectors, but_itself: bool) -> pa.Table:
        rows, cosines = self._placed().nearest(vectors, NEAREST + but_itself)
        kept = cosines < (SAME_TEXT if but_itself else np.inf)
        sense_keys = pa.array(self.sense_keys, pa.string()).take(rows[kept])
        columns = [np.nonzero(kept)[0], sense_keys, cosines[kept].astype(float)]
        return pa.table(columns, ["item", "sense_key", "cosine"])


def sense_vectors(items: pa.Table) -> Vectors:
    return encode([f"{item['term']}: {item['definition'] or ''}" for item in items.to_pylist()])
