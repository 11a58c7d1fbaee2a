"""Tuning MiniLM to send an entry to the stored vector of its parent, and to tell its word class."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer

from lexstore.db.database import Database
from lexstore.embeddings.synset_vectors import load_synset_vectors
from lexstore.placement.ranker.search import CHILDREN_WEIGHT, COSINE_WEIGHT
from lexstore.placement.ranker.senses import MAX_TOKENS, WORD_CLASSES
from lexstore.progress import progress

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WARM_UP_SHARE = 0.05
BATCHES_SORTED_TOGETHER = 50


@dataclass(frozen=True)
class Query:
    """A text to encode, its word class, and the parents that are right for it, best first.

    `own_id` is the synset that the text defines. It is kept out of the choice of parents.
    """

    text: str
    word_class: str
    parent_ids: Sequence[str]
    own_id: str | None = None


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.minilm = AutoModel.from_pretrained(
            PRETRAINED, attn_implementation="eager", add_pooling_layer=False
        )
        # Words that training never shows must keep their place among those that it does.
        self.minilm.embeddings.requires_grad_(False)
        self.word_class = torch.nn.Linear(self.minilm.config.hidden_size, len(WORD_CLASSES))

    def forward(
        self, ids: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The unit vector of each text, and the scores of its word classes."""
        tokens = self.minilm(input_ids=ids, attention_mask=mask).last_hidden_state
        total = (tokens if mask is None else tokens * mask[..., None]).sum(dim=1)
        return torch.nn.functional.normalize(total), self.word_class(tokens[:, 0])


class Parents:
    """The nouns and verbs that a query chooses among."""

    def __init__(self, db: Database) -> None:
        stored = load_synset_vectors(db, "nv")
        counts = "select parent_id, count(*) from hypernyms group by all"
        children = dict(db.read().execute(counts).fetchall())
        self._row_of = {synset_id: row for row, synset_id in enumerate(stored.ids)}
        vectors = torch.nn.functional.normalize(torch.tensor(stored.codes).float())
        self._vectors = vectors.bfloat16()
        sizes = torch.tensor([children.get(synset_id, 0) for synset_id in stored.ids])
        self._priors = CHILDREN_WEIGHT * sizes.log1p()

    def loss(self, vectors: torch.Tensor, queries: Sequence[Query]) -> torch.Tensor:
        """Mostly the chance of any right parent, and partly that of the best one."""
        scores = (COSINE_WEIGHT * vectors.bfloat16() @ self._vectors.T).float() + self._priors
        rows, right, own = [], [], []
        for row, query in enumerate(queries):
            if parents := [self._row_of[id] for id in query.parent_ids if id in self._row_of]:
                rows.append(row)
                right.append(parents)
            if query.own_id in self._row_of:
                own.append((row, self._row_of[query.own_id]))
        if not rows:
            return torch.zeros(())
        scores[[row for row, _ in own], [column for _, column in own]] = -torch.inf
        padded = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, right)), True, -1)
        chances = scores.log_softmax(dim=1)[torch.tensor(rows)[:, None], padded]
        any_right = chances.masked_fill(padded < 0, -torch.inf).logsumexp(dim=1)
        return -(0.7 * any_right + 0.3 * chances[:, 0]).sum() / len(queries)


def tune(
    network: Network, parents: Parents, queries: Sequence[Query], rate: float, batch_size: int
) -> None:
    """One pass over the queries, in their order but for batches of like length."""
    tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
    batches = list(_batches(queries, batch_size))
    optimiser = torch.optim.AdamW(_trainable(network), rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / (WARM_UP_SHARE * len(batches)), 1 - step / len(batches)),
    )
    # Dropout gains nothing in so few passes, and drawing its masks takes a third of the time.
    network.eval()
    with progress("Tuning the query encoder", len(batches)) as advance:
        for batch in batches:
            texts = [query.text for query in batch]
            tokens = tokenizer(
                texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
            )
            with torch.autocast("cpu", torch.bfloat16):
                vectors, class_scores = network(tokens["input_ids"], tokens["attention_mask"])
            classes = torch.tensor([WORD_CLASSES.index(query.word_class) for query in batch])
            class_loss = torch.nn.functional.cross_entropy(class_scores.float(), classes)
            (parents.loss(vectors, batch) + class_loss).backward()
            torch.nn.utils.clip_grad_norm_(_trainable(network), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            advance(1)


def export(network: Network, path: Path) -> None:
    """Write the network as ONNX with 8-bit weights."""
    with TemporaryDirectory() as folder:
        whole = Path(folder, "whole.onnx")
        torch.onnx.export(
            network.eval(),
            (torch.ones((1, 8), dtype=torch.int64),),
            whole,
            input_names=["ids"],
            output_names=["vector", "word_class"],
            dynamic_axes={"ids": {1: "tokens"}},
            dynamo=False,
        )
        quantize_dynamic(
            whole, path, per_channel=True, weight_type=QuantType.QInt8, reduce_range=True
        )


def _trainable(network: Network) -> Iterable[torch.Tensor]:
    return [weights for weights in network.parameters() if weights.requires_grad]


def _batches(queries: Sequence[Query], size: int) -> Iterator[Sequence[Query]]:
    chance, step = random.Random(0), size * BATCHES_SORTED_TOGETHER
    for start in range(0, len(queries), step):
        alike = sorted(queries[start : start + step], key=lambda query: len(query.text))
        batches = [alike[first : first + size] for first in range(0, len(alike), size)]
        yield from chance.sample(batches, len(batches))
