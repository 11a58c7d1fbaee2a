"""The network of the context model: a vector for a word in a passage, and one for a synset."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from lexstore.embeddings.encoder import DIMENSIONS, Vectors
from lexstore.lexicon.context_model import Arrays, synset_inputs
from lexstore.lexicon.sense_choice import WordSenses

HIDDEN, OUTPUTS = 256, 96
EPOCHS, LESSONS_PER_STEP = 3, 256
# The optimiser works best on inputs of about 1, and those of a unit vector are far smaller.
SYNSET_SCALE = 20
SCORE_SCALE = 0.25


class Lesson(NamedTuple):
    """`rough` has the scores that the network's are added to, and `answer` is the right row."""

    inputs: Vectors
    word: WordSenses
    linked: Vectors
    rough: np.ndarray
    answer: int


def fit_network(lessons: list[Lesson]) -> Arrays:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    inputs = np.array([lesson.inputs for lesson in lessons])
    # One of the encoder's numbers never varies.
    mean, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.002
    inputs = (inputs - mean) / scale
    by_word = {lesson.word.typed: lesson for lesson in lessons}
    synsets = {typed: synset_inputs(each.word, each.linked) for typed, each in by_word.items()}

    hidden, output = nn.Linear(inputs.shape[1], HIDDEN), nn.Linear(HIDDEN, OUTPUTS)
    passage = nn.Sequential(nn.Dropout(0.15), hidden, nn.ReLU(), output)
    synset = nn.Linear(synsets[lessons[0].word.typed].shape[1], OUTPUTS, bias=False)
    synset.weight.data *= 0.1
    optimiser = torch.optim.AdamW([*passage.parameters(), *synset.parameters()], weight_decay=0.1)
    steps = len(lessons) // LESSONS_PER_STEP
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * steps)
    for _ in range(EPOCHS):
        for rows in np.array_split(chance.permutation(len(lessons)), steps):
            batch = [lessons[row] for row in rows]
            sizes = np.array([len(lesson.rough) for lesson in batch])
            owners = torch.from_numpy(np.repeat(np.arange(len(batch)), sizes))
            senses = torch.from_numpy(np.concatenate([synsets[each.word.typed] for each in batch]))
            passages = passage(torch.from_numpy(inputs[rows])).index_select(0, owners)
            scores = (passages * synset(senses)).sum(1) * SYNSET_SCALE * SCORE_SCALE
            scores += torch.from_numpy(np.concatenate([each.rough for each in batch])).float()
            totals = torch.zeros(len(batch)).index_add(0, owners, scores.exp())
            answers = sizes.cumsum() - sizes + [lesson.answer for lesson in batch]
            optimiser.zero_grad()
            (totals.log() - scores[answers]).mean().backward()
            optimiser.step()
            schedule.step()

    layers = {
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
        "synset": synset.weight.T * SYNSET_SCALE * SCORE_SCALE,
    }
    halves = {name: layer.detach().numpy() for name, layer in layers.items()}
    halves["use"] = _axes_of_uses(inputs[::8, : 2 * DIMENSIONS], chance)
    return {"mean": mean, "scale": scale} | {k: v.astype(np.float16) for k, v in halves.items()}


def _axes_of_uses(inputs: Vectors, chance: np.random.Generator) -> np.ndarray:
    """The main axes, turned at random so that the sign on each holds an equal share."""
    axes = np.linalg.eigh(inputs.T @ inputs).eigenvectors[:, -DIMENSIONS:]
    return np.asarray(axes @ np.linalg.qr(chance.normal(size=(DIMENSIONS, DIMENSIONS))).Q)
