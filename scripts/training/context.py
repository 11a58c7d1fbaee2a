"""Rebuild the model that chooses a word's sense in a sentence, and print its figures.

It learns from WordNet's examples and from SemCor, which nltk.download("semcor") fetches. One of
SemCor's documents in eight is held out of the network: half of those weigh the features, and the
others give the figures. WordNet's tag counts come from SemCor, so an item sees them less the
counts of its own document. Users' text is unlike SemCor's, so a held-out item goes without the
counts and the uses of its whole genre.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from skl2onnx import to_onnx
from sklearn.linear_model import LinearRegression
from training.context_network import Lesson, fit_network
from training.start import parser, scratch_store

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, load_encoder
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.inference import shipped
from lexstore.ingest.files import find_corpus
from lexstore.lexicon import context_model
from lexstore.lexicon.context import Question, find_occurrences, linked_vectors
from lexstore.lexicon.context_model import FEATURES, Arrays, ContextModel, SenseScorer
from lexstore.lexicon.occurrences import Occurrence, missing_from
from lexstore.lexicon.sense_choice import WordSenses, weigh_senses

MOST_OF_A_WORD = 200
HELD_OUT = 8
NO_DOCUMENT = -1
# By the letters of the Brown corpus's categories: press, general prose, science and fiction.
GENRES = {letter: genre for genre in ("abc", "defgh", "j", "klmnpr") for letter in genre}
EXAMPLES = """
    select synset_id, arg_min(form, senses.position), any_value(pos), example
    from examples join senses using (synset_id)
    where contains(lower(example), rtrim(form, 'ey'))
    group by synset_id, example order by all
"""
OVERLAPS = """
    select word, context, synset_id, own_overlap, linked_overlap from senses_in_contexts('asked')
"""


class Tagged(NamedTuple):
    document: int
    genre: str | None
    question: Question
    lemma: str
    synset_id: str


class Item(NamedTuple):
    tagged: Tagged
    word: WordSenses
    linked: Vectors
    occurrence: Occurrence
    parts: Vectors

    @property
    def answer(self) -> int:
        return [sense.synset_id for sense in self.word.senses].index(self.tagged.synset_id)


def read_semcor(queries: Queries) -> Iterator[Tagged]:
    """People type a word as it stands or as its lemma, so the sentences alternate."""
    folder = find_corpus("semcor")
    if folder is None or not folder.is_dir():
        raise SystemExit('Run nltk.download("semcor"), and unpack semcor.zip where it lies.')
    rows = queries.rows("select sense_key, synset_id, form, pos from senses")
    senses = {key: sense for key, *sense in rows}
    for document, path in enumerate(sorted(folder.glob("*/tagfiles/*.xml"))):
        for number, sentence in enumerate(ElementTree.parse(path).iter("s")):
            tokens = [(token.text or "").replace("_", " ") for token in sentence]
            for token, text in zip(sentence, tokens, strict=True):
                sense = senses.get(f"{token.get('lemma')}%{token.get('lexsn')}")
                if sense and not token.get("pn"):
                    id, lemma, pos = sense
                    question = Question(text if number % 2 else lemma, pos, " ".join(tokens))
                    yield Tagged(document, GENRES[path.name[3]], question, lemma, id)


def sample(tagged: list[Tagged]) -> list[Tagged]:
    """A lemma's first use in a sentence, which is the one that is found, and not too many of it."""
    firsts = list({(t.lemma, t.question.context): t for t in reversed(tagged)}.values())
    random.Random(0).shuffle(firsts)
    seen: Counter[object] = Counter()
    kept = []
    for each in firsts:
        seen[each.lemma, each.question.pos] += 1
        if seen[each.lemma, each.question.pos] <= MOST_OF_A_WORD:
            kept.append(each)
    return sorted(kept, key=lambda each: each.question.context)


_tokens = lru_cache(maxsize=4)(lambda passage: load_encoder().tokens(passage))


def parts_of(occurrence: Occurrence) -> Vectors:
    return context_model.passage_parts(occurrence, *_tokens(occurrence.passage))


def read_items(db: Database) -> list[Item]:
    queries = Queries(db.read())
    tagged = list(read_semcor(queries))
    own_counts = Counter(
        (own, t.lemma, t.synset_id) for t in tagged for own in (t.document, t.genre)
    )
    for id, lemma, pos, example in queries.rows(EXAMPLES):
        tagged.append(Tagged(NO_DOCUMENT, None, Question(lemma, pos, example), lemma, id))
    tagged = sample(tagged)
    words = weigh_senses(db, {t.question.word for t in tagged})
    ids = {typed: [sense.synset_id for sense in word.senses] for typed, word in words.items()}
    tagged = [t for t in tagged if len(own := ids[t.question.word]) > 1 and t.synset_id in own]
    occurrences = find_occurrences(queries, words, [t.question for t in tagged])
    vectors = linked_vectors(queries, words.values())
    linked = {typed: np.array([vectors[id] for id in each]) for typed, each in ids.items()}

    def item(t: Tagged) -> Item:
        word, occurrence = words[t.question.word], occurrences[t.question]
        own = t.document if t.document % HELD_OUT else t.genre
        # Rare senses have examples as often as common ones, so counts say nothing of those.
        counts = [
            max(sense.tag_count - own_counts.get((own, sense.base, sense.synset_id), 0), 0)
            * (t.document != NO_DOCUMENT)
            for sense in word.senses
        ]
        senses = tuple(s._replace(tag_count=n) for s, n in zip(word.senses, counts, strict=True))
        word = replace(word, senses=senses)
        return Item(t, word, linked[word.typed], occurrence, parts_of(occurrence))

    return [item(t) for t in tagged]


def without_word(items: list[Item]) -> list[Item]:
    """Some of the items as they would be if their sentences lacked the word."""
    changed = []
    for item in items[::3]:
        passage, spans = item.occurrence.passage, item.occurrence.spans
        topic = missing_from(passage[: spans[0][0]] + passage[spans[-1][1] :], item.word.text)
        changed.append(item._replace(occurrence=topic, parts=parts_of(topic)))
    return changed


def lesson_of(item: Item) -> Lesson:
    """The network adds to a rough score from the other features, to learn only what they miss."""
    word, occurrence, parts = item.word, item.occurrence, item.parts
    written = occurrence.written.lower()
    counts = np.array([sense.tag_count for sense in word.senses])
    fits = [s.base == written or (s.base, s.pos) in occurrence.inflects for s in word.senses]
    cosines = word.sense_vectors @ (4 * parts[0] + 3 * parts[1] - 2.5 * word.word_vector)
    rough = (
        0.85 * np.log(counts + 0.5) + 2.5 * np.array(fits) + cosines + item.linked @ parts[1] * 5
    )
    return Lesson(context_model.passage_inputs(parts), word, item.linked, rough, item.answer)


def mean_uses(network: Arrays, items: list[Item]) -> Arrays:
    keys = [context_model.use_key(item.word.senses[item.answer].definition) for item in items]
    distinct, rows, counts = np.unique(keys, return_inverse=True, return_counts=True)
    inputs = np.array([context_model.passage_inputs(item.parts) for item in items])
    inputs = ((inputs - network["mean"]) / network["scale"])[:, : len(network["use"])]
    sums = np.zeros((len(distinct), DIMENSIONS), np.float32)
    np.add.at(sums, rows, inputs @ network["use"].astype(np.float32))
    return {
        "keys": distinct.astype(np.uint32),
        "signs": np.packbits(sums > 0, axis=1),
        "counts": counts.clip(max=255).astype(np.uint8),
    }


def model_features(models: dict[str | None, ContextModel], items: list[Item]) -> list[np.ndarray]:
    return [
        FEATURES.matrix(
            SenseScorer(models[i.tagged.genre], i.word, i.linked).features(i.occurrence, i.parts)
        )
        for i in items
    ]


def overlap_features(db: Database, items: list[Item]) -> list[np.ndarray]:
    """The three terms of the macro senses_in_contexts."""
    words, _, contexts = zip(*(item.tagged.question for item in items), strict=True)
    asked = {"word": words, "pos": [None] * len(items), "context": contexts}
    rows = Queries(db.read()).rows(OVERLAPS, asked=asked)
    overlaps = defaultdict(lambda: np.zeros(2), {row[:3]: np.log1p(row[3:]) for row in rows})
    return [
        np.array([[np.log(s.tag_count + 0.5), *overlaps[w, c, s.synset_id]] for s in i.word.senses])
        for i, w, c in zip(items, words, contexts, strict=True)
    ]


class Table:
    """The features of each item's senses, padded to one length; all, or those of its pos."""

    def __init__(self, items: list[Item], matrices: list[np.ndarray], with_pos: bool) -> None:
        width = max(map(len, matrices))
        self.features = np.zeros((len(items), width, matrices[0].shape[1]), np.float32)
        self.padding = np.full((len(items), width), -np.inf, np.float32)
        self.answers = np.arange(len(items)), np.array([item.answer for item in items])
        for row, (item, matrix) in enumerate(zip(items, matrices, strict=True)):
            self.features[row, : len(matrix)] = matrix
            for place, sense in enumerate(item.word.senses):
                if not with_pos or sense.pos == item.tagged.question.pos:
                    self.padding[row, place] = 0

    def log_probabilities(self, weights: np.ndarray) -> np.ndarray:
        return np.asarray(log_softmax(self.features @ np.float32(weights) + self.padding, axis=1))

    def loss_and_gradient(self, weights: np.ndarray) -> np.ndarray:
        logs = self.log_probabilities(weights)
        errors = np.exp(logs)
        errors[self.answers] -= 1
        gradient = np.tensordot(errors, self.features, 2)
        return np.asarray(np.r_[-logs[self.answers].sum(dtype=float), gradient])

    def report(self, title: str, weights: np.ndarray) -> None:
        chances = np.exp(self.log_probabilities(weights))
        best, is_right = chances.max(axis=1), chances.argmax(axis=1) == self.answers[1]
        print(f"{title}: right first for {is_right.mean():.3f} of {len(best):,}")
        for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
            if (rows := (best > low) & (best <= high)).any():
                print(f"  stated {best[rows].mean():.2f}, right {is_right[rows].mean():.2f}")


def fit_weights(
    features: Callable[[list[Item]], list[np.ndarray]], weighing: list[Item], testing: list[Item]
) -> np.ndarray:
    """One set of weights serves questions with a part of speech and those without."""
    matrices = features(weighing)
    tables = [Table(weighing, matrices, with_pos) for with_pos in (True, False)]

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total = np.sum([table.loss_and_gradient(weights) for table in tables], axis=0)
        return total[0], total[1:]

    weights = np.asarray(minimize(objective, np.zeros(matrices[0].shape[1]), jac=True).x)
    print("Weights:", weights.round(2))
    matrices = features(testing)
    for title, with_pos in (("With the part of speech", True), ("Without it", False)):
        table = Table(testing, matrices, with_pos)
        table.report(title, weights)
        table.report(f"{title}, by tag counts alone", np.eye(len(weights))[0])
    return weights


def main(db: Database) -> None:
    prepare_synset_vectors(db)
    items = read_items(db)
    taught = [i for i in items if i.tagged.document % HELD_OUT]
    weighing = [i for i in items if i.tagged.document % (2 * HELD_OUT) == 0]
    testing = [i for i in items if i.tagged.document % (2 * HELD_OUT) == HELD_OUT]
    print("The macro senses_in_contexts")
    fit_weights(partial(overlap_features, db), weighing, testing)
    print("The model")
    network = fit_network([lesson_of(item) for item in taught])
    models = {
        genre: ContextModel(
            network, mean_uses(network, [i for i in items if i.tagged.genre != genre])
        )
        for genre in {item.tagged.genre for item in weighing + testing}
    }
    features = partial(model_features, models)
    weights = fit_weights(features, weighing, testing)
    print("The model, where the sentence lacks the word")
    topic_weights = fit_weights(features, without_word(weighing), without_word(testing))
    regression = LinearRegression()
    regression.coef_, regression.intercept_ = np.array([weights, topic_weights]), np.zeros(2)
    graph = to_onnx(regression, np.zeros((1, len(weights)), np.float32), name="context")
    shipped("context.onnx").write_bytes(FEATURES.serialize(graph))
    np.savez(shipped("context-network.npz"), allow_pickle=False, **network)
    np.savez(shipped("sense-uses.npz"), allow_pickle=False, **mean_uses(network, items))


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    with scratch_store(arguments.store) as store, closing(Database(store.path)) as db:
        main(db)
