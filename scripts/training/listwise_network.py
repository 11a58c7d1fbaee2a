"""A small neural network that learns to choose among each item's options."""

from collections.abc import Iterator, Sequence

import numpy as np
from skl2onnx import to_onnx
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lexstore.placement.ranker.fitting import Lesson
from lexstore.placement.ranker.model import squashed
from lexstore.progress import progress

LAYERS = (128, 32)
EPOCHS = 4
WEIGHT_DECAY = 0.005
ITEMS_PER_STEP = 48
# The network that is kept is a running average of the last steps, which evens out their noise.
AVERAGE_RATE = 0.002


def fit_network(lessons: Sequence[Lesson]) -> bytes:
    """The network as ONNX. As in a correction, a Poisson loss and exposures make up a softmax."""
    scaler = StandardScaler()
    for lesson in lessons:
        scaler.partial_fit(squashed(lesson.options.features[::10]))
    network = MLPRegressor(
        loss="poisson",
        hidden_layer_sizes=LAYERS,
        alpha=WEIGHT_DECAY,
        learning_rate_init=0.002,
        shuffle=False,
        random_state=0,
    )
    averages: list[np.ndarray] = []
    for step in _steps(lessons):
        features = scaler.transform(squashed(step.options.features))
        odds = network.predict(features) if averages else np.ones(len(features))
        exposure = 1 / (1 + step.options.total(odds))
        network.batch_size = len(features)
        network.partial_fit(features, step.truth / exposure, step.weights * exposure)
        parameters = network.coefs_ + network.intercepts_
        averages = [
            average + AVERAGE_RATE * (latest - average)
            for average, latest in zip(averages or parameters, parameters, strict=True)
        ]
    network.coefs_, network.intercepts_ = averages[: len(LAYERS) + 1], averages[len(LAYERS) + 1 :]
    # A score is the logarithm of the odds.
    network.out_activation_ = "identity"
    sample = np.zeros((1, scaler.n_features_in_))
    return bytes(
        to_onnx(make_pipeline(scaler, network), sample, name="network").SerializeToString()
    )


def _steps(lessons: Sequence[Lesson]) -> Iterator[Lesson]:
    chance = np.random.default_rng(0)
    with progress("Fitting the network", EPOCHS) as advance:
        for _ in range(EPOCHS):
            steps = [(lesson, rows) for lesson in lessons for rows in _batches(lesson, chance)]
            for number in chance.permutation(len(steps)):
                lesson, rows = steps[number]
                yield lesson.where(rows)
            advance(1)


def _batches(lesson: Lesson, chance: np.random.Generator) -> Iterator[np.ndarray]:
    items = lesson.options.items
    rows_of_item = np.split(np.arange(len(items)), np.flatnonzero(np.diff(items)) + 1)
    order = chance.permutation(len(rows_of_item))
    for batch in np.array_split(order, len(order) // ITEMS_PER_STEP):
        yield np.concatenate([rows_of_item[item] for item in batch])
