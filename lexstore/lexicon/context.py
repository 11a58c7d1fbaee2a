"""Ordering a word's senses by the sentence that it stands in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from lexstore.db.database import Database
from lexstore.db.queries import Queries
from lexstore.embeddings.encoder import DIMENSIONS, Vectors, load_encoder
from lexstore.embeddings.encoding import prepare_synset_vectors
from lexstore.embeddings.synset_vectors import vectors_in
from lexstore.errors import LexstoreError
from lexstore.inference import in_blocks
from lexstore.lexicon import lookup
from lexstore.lexicon.context_model import SenseScorer, passage_parts, shipped_model
from lexstore.lexicon.occurrences import WORD, Occurrence, WordFinder
from lexstore.lexicon.results import SenseInContext
from lexstore.lexicon.sense_choice import VECTORS, WordSenses, unit, weigh_senses
from lexstore.progress import warn
from lexstore.tabular.arguments import parse_context, parse_pos

PASSAGES_PER_BLOCK = 32
CUES_SHOWN = 3
# How much nearer a word must be to one sense than to the others' mean, to be shown as its cue.
LEAST_CUE_MARGIN = 0.08

LINKED = """
    select distinct source_id, target_id from synset_links
    where source_id in (select synset_id from inquiry)
"""


class Question(NamedTuple):
    word: str
    pos: str | None
    context: str


class Choice(NamedTuple):
    synset_id: str
    probability: float
    evidence: str


def check_language(lang: str | None) -> None:
    if lang is not None:
        raise LexstoreError(
            f"A context can choose among senses only in the wordnet's own language, not in {lang}. "
            "Leave out the context, or the language."
        )


def senses(db: Database, word: str, pos: str | None, context: str) -> list[SenseInContext]:
    found = {sense.synset_id: sense for sense in lookup.senses(db, word, pos)}
    if not found:
        return []
    (choices,) = choose_senses(db, [Question(word, parse_pos(pos), parse_context(context))])
    return [
        SenseInContext(**asdict(found[id]), probability=probability, evidence=evidence)
        for id, probability, evidence in choices
    ]


def choose_senses(db: Database, questions: Sequence[Question]) -> list[list[Choice]]:
    """Each question's senses, the likeliest first. A word that the wordnet lacks has none."""
    prepare_synset_vectors(db)
    queries, encoder = Queries(db.read()), load_encoder()
    weighed = weigh_senses(db, {question.word for question in questions})
    known = {typed: word for typed, word in weighed.items() if word.found_as in ("word", "id")}
    linked = linked_vectors(queries, known.values())
    occurrences = find_occurrences(queries, known, [q for q in questions if q.word in known])
    stopwords = set(queries.column("select word from stopwords"))
    missing = [q.word for q, found in occurrences.items() if found.was_missing and q.context]
    if missing := [typed for typed in missing if len(known[typed].senses) > 1]:
        others = f" (nor are {len(missing) - 1:,} more words in theirs)" * (len(missing) > 1)
        warn(f"{missing[0]!r} is not in its context{others}, so that is read as its topic.")

    scorers = {}
    for typed, pos in {(question.word, question.pos) for question in occurrences}:
        if (word := known[typed].within(pos)).senses:
            vectors = np.array([linked[sense.synset_id] for sense in word.senses])
            scorers[typed, pos] = SenseScorer(shipped_model(), word, vectors)
    by_passage = defaultdict(list)
    for question, occurrence in occurrences.items():
        if (question.word, question.pos) in scorers:
            by_passage[occurrence.passage].append(question)
    passages, answers = list(by_passage), {}

    def answer(block: slice) -> None:
        for passage in passages[block]:
            tokens, spans = encoder.tokens(passage)
            content = _content_words(passage, tokens, spans, stopwords)
            for question in by_passage[passage]:
                scorer, occurrence = scorers[question.word, question.pos], occurrences[question]
                scores = scorer.scores(occurrence, passage_parts(occurrence, tokens, spans))
                answers[question] = _choices(scorer, scores, occurrence, content)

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
    """For each sense's synset, the direction of those that it is linked to; zeros if none."""
    ids = list({sense.synset_id for word in words for sense in word.senses})
    links = queries.rows(LINKED, inquiry={"synset_id": ids})
    targets = vectors_in(queries.table(VECTORS, inquiry={"synset_id": [id for _, id in links]}))
    rows = defaultdict(list)
    for source, target in links:
        rows[source].append(targets.row_of[target])
    # Sums of 8-bit numbers are exact, so the order of the links does not matter.
    sums = {id: targets.codes[each].sum(axis=0, dtype=np.float32) for id, each in rows.items()}
    return {id: unit(sums[id]) if id in sums else np.zeros(DIMENSIONS, np.float32) for id in ids}


class _ContentWords(NamedTuple):
    texts: list[str]
    starts: list[int]
    vectors: Vectors


def _content_words(
    passage: str, tokens: Vectors, spans: list[tuple[int, int]], stopwords: set[str]
) -> _ContentWords:
    """The passage's words, each with the vector of its first token."""
    row_at = {start: row for row, (start, end) in enumerate(spans) if end}
    words = [w for w in WORD.finditer(passage) if w.start() in row_at]
    words = [w for w in words if w[0].lower() not in stopwords]
    vectors = tokens[[row_at[word.start()] for word in words]]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return _ContentWords([word[0] for word in words], [word.start() for word in words], vectors)


def _choices(
    scorer: SenseScorer, scores: Vectors, occurrence: Occurrence, content: _ContentWords
) -> list[Choice]:
    """A sense's evidence is the passage's other words that are nearest to it, and clearly so."""
    cosines = content.vectors @ (scorer.word.sense_vectors + scorer.linked).T / 2
    margins, nearest = cosines.max(axis=1) - cosines.mean(axis=1), cosines.argmax(axis=1).tolist()
    own = {start for start, _ in occurrence.spans}
    cues: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for row in (-margins).argsort(kind="stable")[: (margins > LEAST_CUE_MARGIN).sum()].tolist():
        if content.starts[row] not in own:
            cues[scorer.word.senses[nearest[row]].synset_id][content.texts[row]] = None
    word = scorer.word.rescored(scores - scorer.word.scores)
    probabilities = (word.weights / word.weights.sum()).tolist()
    return [
        Choice(sense.synset_id, round(chance, 4), ", ".join([*cues[sense.synset_id]][:CUES_SHOWN]))
        for sense, chance in zip(word.senses, probabilities, strict=True)
    ]
