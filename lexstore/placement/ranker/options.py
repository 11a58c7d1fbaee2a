"""The options open to each item, attaching to or merging with a candidate, as named features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexstore.embeddings.synset_vectors import RowNumbers

Numbers = NDArray[np.float64]
Column = NDArray[np.float32]
Flags = NDArray[np.bool_]

# Where evidence so named is missing, the candidate comes last. Any other is then nil.
PLACES = ("_rank", "mention_position", "mention_heads", "sense_number")
LAST_PLACE = 99
NO_COSINE = -1
# A new word can merge only with a synset that is this near, or near at all and named as its genus.
MERGEABLE_RANK = 12
NOUN, VERB = 1, 2


@dataclass(frozen=True)
class Options:
    """Row `i` is one operation on the candidate in row `candidates[i]` of the evidence."""

    items: RowNumbers
    candidates: RowNumbers
    names: list[str]
    features: Column

    def __getitem__(self, name: str) -> Column:
        return self.features[:, self.names.index(name)]

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def is_merge(self) -> Flags:
        return np.greater(self["is_merge"], 0)

    @cached_property
    def is_noun(self) -> Flags:
        return np.equal(self["part_of_speech"], NOUN)

    def where(self, kept: Flags | RowNumbers | slice) -> "Options":
        return Options(self.items[kept], self.candidates[kept], self.names, self.features[kept])

    def total(self, values: Numbers | Flags) -> Numbers:
        """For each option, the sum of the values over its item."""
        return np.bincount(self.items, values)[self.items].astype(np.float64)

    def chances(self, scores: Numbers) -> Numbers:
        """Softmax within each item, beside a score of 0 for "none of these"."""
        odds = np.exp(np.minimum(scores, 50))
        return odds / (1 + self.total(odds))

    def ranks(self, scores: Numbers) -> RowNumbers:
        """Each option's place among its item's options of the same operation, from 0."""
        groups = 2 * self.items + self.is_merge
        order = np.lexsort((-scores, groups))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
        return ranks


def options_from(evidence: pa.Table) -> Options:
    items = evidence["item"].to_numpy()
    columns = {name: _filled(evidence, name) for name in evidence.column_names[2:]}
    columns |= _comparisons(items, columns)
    is_genus = columns["genus"] + columns["second_genus"] > 0
    can_attach = columns["part_of_speech"] <= VERB
    can_merge = (
        (columns["known"] + columns["precedent"] > 0)
        | (columns["gloss_rank"] <= MERGEABLE_RANK)
        | (is_genus & (columns["gloss_rank"] < LAST_PLACE))
    )
    candidates, is_merge = np.nonzero(np.column_stack([can_attach, can_merge]))
    features = np.empty((len(columns) + 1, len(candidates)), np.float32)
    for feature, values in zip(features, columns.values(), strict=False):
        values.take(candidates, out=feature)
    features[-1] = is_merge
    return Options(items[candidates], candidates, [*columns, "is_merge"], features.T)


def _filled(evidence: pa.Table, name: str) -> Column:
    values = evidence[name].cast(pa.float32(), safe=False)
    filled: Column = values.fill_null(LAST_PLACE if name.endswith(PLACES) else 0).to_numpy()
    return filled


def _comparisons(items: RowNumbers, columns: dict[str, Column]) -> dict[str, Column]:
    """How each candidate stands against its rivals, which a model of single rows cannot see."""
    _, starts, sizes = np.unique(items, return_index=True, return_counts=True)

    def best(values: Column, among: Flags | bool = True) -> Column:
        highest = np.maximum.reduceat(np.where(among, values, NO_COSINE), starts)
        return np.repeat(highest, sizes)

    found = {
        f"{name}_gap": values - best(values)
        for name, values in columns.items()
        if name.endswith(("_cosine", "_overlap"))
    }
    for clue in ("known", "genus", "term_head"):
        rivals = columns[clue] > 0
        found[f"best_{clue}_gap"] = best(found["blend_family_cosine_gap"], rivals)
        for name in ("blend_family_cosine", "definition_cosine"):
            gap = columns[name] - best(columns[name], rivals)
            found[f"{name}_gap_among_{clue}"] = np.where(rivals, gap, NO_COSINE)
    is_known = columns["known"] > 0
    return found | {
        "best_known_cosine": best(columns["definition_cosine"] + columns["bare_gain"], is_known),
        "known_senses": np.maximum(best(columns["polysemy"], is_known), 0),
        "genus_is_term_head": np.sign(best(columns["genus"] * columns["term_head"])),
        "names_a_quality": np.sign(best(columns["quality_head"])),
        "term_has_a_stem": np.sign(best(columns["term_derived"])),
        "term_head_is_under_genus": np.sign(best(columns["term_head"] * columns["under_genus"])),
        "best_gloss_cosine": best(columns["definition_cosine"]),
        "best_genus_habit": best(columns["genus_habit"]),
    }
