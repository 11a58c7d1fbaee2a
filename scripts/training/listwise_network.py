"""A small neural network that learns to choose among each item's options."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import onnx
import pyarrow as pa
import torch
from training.examples import Example

from lexstore.placement.ranker.features import FEATURES
from lexstore.placement.ranker.options import Flags, Options, options_from

LAYERS = (96, 32)
MEMBERS = 3
EPOCHS = 6
ITEMS_PER_STEP = 48
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.1


@dataclass(frozen=True)
class TrainingSet:
    """Examples, their options, and which of the options are right."""

    examples: Sequence[Example]
    options: Options
    is_right: Flags

    @classmethod
    def of(cls, examples: Sequence[Example], evidence: pa.Table) -> Self:
        options = options_from(evidence)
        right = {
            (item, synset_id, example.operation == "merge")
            for item, example in enumerate(examples)
            for synset_id in example.synset_ids
        }
        return cls(examples, options, options.are_among(right))

    def items(self) -> list["Item"]:
        numbers, starts = np.unique(self.options.items, return_index=True)
        columns = self.options.features, self.is_right, self.options.is_merge
        pieces = [map(torch.from_numpy, np.split(column, starts[1:])) for column in columns]
        return list(map(Item, [self.examples[number] for number in numbers], *pieces))


@dataclass(frozen=True)
class Item:
    example: Example
    features: torch.Tensor
    is_right: torch.Tensor
    is_merge: torch.Tensor


class Scorer(torch.nn.Module):  # type: ignore[misc]
    """The mean of a few networks, which evens out the luck of their starting weights."""

    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(dim=0))
        self.register_buffer("scale", 1 / (sample.std(dim=0) + 0.05))
        self.members = torch.nn.ModuleList(
            torch.nn.Sequential(
                torch.nn.Linear(sample.shape[1], LAYERS[0]),
                torch.nn.ReLU(),
                torch.nn.Linear(*LAYERS),
                torch.nn.ReLU(),
                torch.nn.Linear(LAYERS[1], 1),
            )
            for _ in range(MEMBERS)
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        scaled = (features - self.mean) * self.scale
        return sum(member(scaled) for member in self.members) / len(self.members)


def fit_network(items: Sequence[Item]) -> Scorer:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    scorer = Scorer(torch.cat([item.features for item in items[::10]]))
    steps = len(items) // ITEMS_PER_STEP
    for member in scorer.members:
        # Examples that are made from WordNet show which synset to choose, but not how often real
        # entries merge. This offset takes up the difference, and is left out of the network.
        offset = torch.zeros(len(FEATURES.names) + 1, requires_grad=True)
        weights = [*member.parameters(), offset]
        optimiser = torch.optim.AdamW(weights, weight_decay=WEIGHT_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, LEARNING_RATE, EPOCHS * steps, pct_start=0.1
        )
        for _ in range(EPOCHS):
            for numbers in np.array_split(chance.permutation(len(items)), steps):
                batch = [items[number] for number in numbers]
                features = torch.cat([item.features for item in batch])
                scaled = (features - scorer.mean) * scorer.scale
                is_offset = torch.cat([item.is_merge & item.example.is_made_up for item in batch])
                scores = member(scaled)[:, 0] + is_offset * (scaled @ offset[1:] + offset[0])
                _loss(scores, batch).backward()
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
    return scorer


def as_onnx(scorer: Scorer) -> bytes:
    file, sample = io.BytesIO(), torch.zeros((1, len(FEATURES.names)), dtype=torch.float64)
    torch.onnx.export(
        scorer.double(),
        (sample,),
        file,
        input_names=["features"],
        dynamic_axes={"features": {0: "options"}},
        dynamo=False,
    )
    return FEATURES.serialize(onnx.load_from_string(file.getvalue()))


def _loss(scores: torch.Tensor, batch: Sequence[Item]) -> torch.Tensor:
    """The log loss of choosing any right option, or "none of these" if no option is right."""
    owners = torch.repeat_interleave(torch.tensor([len(item.is_right) for item in batch]))
    is_right = torch.cat([item.is_right for item in batch])
    odds = scores.clamp(-40, 40).exp()
    total = torch.ones(len(batch)).index_add(0, owners, odds)
    none_is_right = torch.tensor([not item.is_right.any() for item in batch]).float()
    right = none_is_right.index_add(0, owners, odds * is_right)
    weights = torch.tensor([float(item.example.weight) for item in batch])
    return (weights * (total.log() - right.log())).mean()
