"""Ordering a word's senses by the sentence that it stands in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from re import Match
from typing import NamedTuple

import numpy as np

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, load_encoder
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.synset_vectors import vectors_in
from lexstore.errors import LexstoreError
from lexstore.inference import in_blocks
from lexstore.lexicon.context_model import SenseScorer, passage_parts, shipped_model
from lexstore.lexicon.occurrences import WORD, Occurrence, WordFinder
from lexstore.lexicon.results import SenseInContext
from lexstore.lexicon.sense_choice import WordSenses, unit, weigh_senses
from lexstore.progress import warn

PASSAGES_PER_BLOCK = 32
CUES_SHOWN = 3
# How much nearer a word must be to one sense than to the others' mean, to be shown as its cue.
LEAST_CUE_MARGIN = 0.08

LINKED = """
    select source_id as synset_id, vector
    from (select distinct source_id, target_id from synset_links where source_id in (from inquiry))
    join synset_vectors on synset_id = target_id
"""


class Question(NamedTuple):
    word: str
    pos: str | None
    context: str


def check_language(lang: str | None) -> None:
    if lang is not None:
        raise LexstoreError(
            "A context can choose among senses only in the wordnet's own language, not in "
            f"{lang!r}. Leave out the context, or the language."
        )


def choose_senses(db: Database, questions: Sequence[Question]) -> list[list[SenseInContext]]:
    """Each question's senses, the likeliest first. A word that the wordnet lacks has none."""
    prepare_synset_vectors(db)
    queries, encoder = Queries(db.read()), load_encoder()
    weighed = weigh_senses(db, {question.word for question in questions})
    known = {typed: word for typed, word in weighed.items() if word.found_as in ("word", "id")}
    linked = linked_vectors(queries, known.values())
    scorers = {}
    for typed, pos in {(q.word, q.pos) for q in questions if q.word in known}:
        if (word := known[typed].within(pos)).senses:
            vectors = np.array([linked[sense.synset_id] for sense in word.senses])
            scorers[typed, pos] = SenseScorer(shipped_model(), word, vectors)

    answerable = [q for q in questions if (q.word, q.pos) in scorers]
    occurrences = find_occurrences(queries, known, answerable)
    missing = [q.word for q, found in occurrences.items() if found.was_missing and q.context]
    if missing := [typed for typed in missing if len(known[typed].senses) > 1]:
        others = f" (nor are {len(missing) - 1:,} more words in theirs)" * (len(missing) > 1)
        warn(f"{missing[0]!r} is not in its context{others}, so that is read as its topic.")

    by_passage = defaultdict(list)
    for question, occurrence in occurrences.items():
        by_passage[occurrence.passage].append(question)
    stopwords = set(queries.column("select word from stopwords"))
    passages, answers = list(by_passage), {}

    def answer(block: slice) -> None:
        for passage in passages[block]:
            tokens, spans = encoder.tokens(passage)
            content = _content_words(passage, tokens, spans, stopwords)
            for question in by_passage[passage]:
                scorer, occurrence = scorers[question.word, question.pos], occurrences[question]
                scores = scorer.scores(occurrence, passage_parts(occurrence, tokens, spans))
                answers[question] = _ranked(scorer, scores, _cues(scorer, occurrence, *content))

    in_blocks(answer, len(passages), PASSAGES_PER_BLOCK)
    return [answers.get(question, []) for question in questions]


def find_occurrences(
    queries: Queries, words: dict[str, WordSenses], questions: Sequence[Question]
) -> dict[Question, Occurrence]:
    spellings = {
        typed: list(dict.fromkeys([word.text, *(sense.base for sense in word.senses)]))
        for typed, word in words.items()
    }
    finder = WordFinder(queries, {q.context for q in questions}.union(*spellings.values()))
    return {q: finder.find(spellings[q.word], q.context) for q in questions}


def linked_vectors(queries: Queries, words: Iterable[WordSenses]) -> dict[str, Vectors]:
    """For each sense's synset, the unit mean vector of its linked synsets, or zeros."""
    ids = list({sense.synset_id for word in words for sense in word.senses})
    targets = vectors_in(queries.table(LINKED, inquiry={"synset_id": ids}))
    # Sums of 8-bit numbers are exact, so the order of the links does not matter.
    sums = {id: np.zeros(DIMENSIONS, np.float32) for id in ids}
    for id, codes in zip(targets.ids, targets.codes, strict=True):
        sums[id] += codes
    return {id: unit(total) if total.any() else total for id, total in sums.items()}


def _content_words(
    passage: str, tokens: Vectors, spans: list[tuple[int, int]], stopwords: set[str]
) -> tuple[list[Match[str]], Vectors]:
    """The passage's words, and the vector of each one's first token."""
    row_at = {start: row for row, (start, end) in enumerate(spans) if end}
    words = [w for w in WORD.finditer(passage) if w.start() in row_at]
    words = [w for w in words if w[0].lower() not in stopwords]
    vectors = tokens[[row_at[word.start()] for word in words]]
    return words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _cues(
    scorer: SenseScorer, occurrence: Occurrence, words: list[Match[str]], vectors: Vectors
) -> list[str]:
    """For each sense, the passage's other words that are clearly nearer to it than to the rest."""
    cosines = vectors @ (scorer.word.sense_vectors + scorer.linked).T / 2
    margins, nearest = cosines.max(axis=1) - cosines.mean(axis=1), cosines.argmax(axis=1).tolist()
    own = {start for start, _ in occurrence.spans}
    cues: list[dict[str, None]] = [{} for _ in scorer.word.senses]
    for row in (-margins).argsort(kind="stable")[: (margins > LEAST_CUE_MARGIN).sum()].tolist():
        if words[row].start() not in own:
            cues[nearest[row]][words[row][0]] = None
    return [", ".join(list(each)[:CUES_SHOWN]) for each in cues]


def _ranked(scorer: SenseScorer, scores: Vectors, cues: list[str]) -> list[SenseInContext]:
    weights = np.exp(scores - scores.max())
    probabilities, ranked = (weights / weights.sum()).tolist(), []
    for row in (-scores).argsort(kind="stable").tolist():
        # A candidate starts with the eight fields of a `Sense`.
        fields = *scorer.word.senses[row][:8], round(probabilities[row], 4), cues[row]
        ranked.append(SenseInContext(*fields))
    return ranked
