"""Which rows of a batch belong under another of its rows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from duckdb import DuckDBPyConnection

from lexstore.db.queries import Queries
from lexstore.review.wording import Sense, Words, function_words

LONGEST_TERM = 8
HOMOGRAPHS_COMPARED = 20
HOLLOW_HEAD = re.compile(
    "(kind|type|sort|form|variety|genus|species|class|style|version|breed|member|act)s? of"
)

CONJUNCTIONS = ("or", "and")
PREPOSITIONS = {"of", "for", "in", "on", "to", "with"}

NEVER_HEADS = """
    select form from inflections where pos = 'v'
    union all
    (select form from senses where pos = 'a' except select form from senses where pos = 'n')
"""
KINDS_OF_MODIFIER = """
    with readings as materialized (
        select word, synset_id from word_senses('modifiers') where pos = 'n' and sense_number <= 2
    )
    select distinct narrow.word, broad.word, min(distance)
    from readings as narrow
    join hypernym_closure using (synset_id)
    join readings as broad on broad.synset_id = ancestor_id
    group by all
    order by 3, 2
"""


def parent_rows(
    connection: DuckDBPyConnection, senses: Sequence[Sense], duplicates: Mapping[int, Sense]
) -> dict[int, Sense]:
    """For each item that has one, the row that is its likeliest parent. They form no cycle.

    A row that the wordnet has already is no parent here, as systems can give its synset.
    """
    by_name: dict[Words, list[Sense]] = defaultdict(list)
    for sense in senses:
        if sense.name and not sense.is_known and sense.item not in duplicates:
            by_name[sense.name].append(sense)
    grammar = _Grammar(connection)
    broader = _broader_modifiers(connection, senses)
    parents: dict[int, Sense] = {}
    for sense in senses:
        if sense.pos in ("a", "r") or sense.is_known:
            continue
        for name in (*grammar.genus_phrases(sense), *_broader_names(sense, broader)):
            rows = by_name.get(name, [])[:HOMOGRAPHS_COMPARED] if name != sense.name else []
            rows = [
                row
                for row in rows
                if row.agrees_in_pos(sense) and not _is_under(row, sense, parents)
            ]
            if rows and duplicates.get(sense.item) not in rows:
                shared_with = set(sense.content).intersection
                parents[sense.item] = max(rows, key=lambda row: len(shared_with(row.content)))
                break
    return parents


class _Grammar:
    """Just enough to find what a definition says its term is a kind of."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._function_words = function_words(connection)
        self._never_heads = set(Queries(connection).column(NEVER_HEADS))

    def genus_phrases(self, sense: Sense) -> Iterator[Words]:
        """Phrases that end at the definition's head word, longest first.

        For 'a hot plant latte made with oats' they are 'hot plant latte', 'plant latte', 'latte'.
        """
        start, end = self._first_phrase(sense.words)
        if sense.pos == "v":
            for length in range(min(LONGEST_TERM, len(sense.words) - start), 0, -1):
                yield sense.stems[start : start + length]
            return
        heads = [
            n for n in range(start + 1, end + 1) if n == end or self._ends_phrase(sense.words[n])
        ]
        for head in heads[:LONGEST_TERM][::-1]:
            for first in range(max(start, head - LONGEST_TERM), head):
                # A term may itself hold a function word, as 'bill of lading' does.
                longest = min(first + LONGEST_TERM, len(sense.words)) if head == end else head
                for last in range(longest, head - 1, -1):
                    yield sense.stems[first:last]

    def _first_phrase(self, words: Words) -> tuple[int, int]:
        """The first stretch of content words, passing over 'an early type of' and its like."""
        start = 0
        for end, word in enumerate(words):
            if word in self._function_words and (end == start or word not in CONJUNCTIONS):
                if end > start and not HOLLOW_HEAD.fullmatch(f"{words[end - 1]} {word}"):
                    return start, end
                start = end + 1
        return start, len(words)

    def _ends_phrase(self, word: str) -> bool:
        return (
            word in CONJUNCTIONS or word in self._never_heads or word.endswith(("ed", "ing", "ly"))
        )


def _broader_names(sense: Sense, broader: Mapping[str, Collection[str]]) -> Iterator[Words]:
    """For 'iced oat latte': 'oat latte', 'plant latte' (an oat is a plant), then 'latte'."""
    if sense.pos == "v" or not _is_compound(sense):
        return
    for dropped in range(len(sense.name)):
        yield sense.name[dropped:]
        if len(sense.name) - dropped == 2:
            for modifier in broader.get(sense.name[-2], ()):
                yield modifier, sense.name[-1]


def _is_compound(sense: Sense) -> bool:
    """In 'bill of lading' the last word is not the head."""
    return 1 < len(sense.name) <= LONGEST_TERM and PREPOSITIONS.isdisjoint(sense.name[1:-1])


def _broader_modifiers(
    connection: DuckDBPyConnection, senses: Sequence[Sense]
) -> dict[str, list[str]]:
    """For each word that comes before a term's last, those of the others that are above it."""
    words = {sense.name[-2] for sense in senses if len(sense.name) > 1}
    rows = Queries(connection).rows(KINDS_OF_MODIFIER, modifiers={"word": list(words)})
    broader = defaultdict(list)
    for narrow, broad, _ in rows:
        broader[narrow].append(broad)
    return broader


def _is_under(row: Sense, other: Sense, parents: Mapping[int, Sense]) -> bool:
    while row is not other and row.item in parents:
        row = parents[row.item]
    return row is other
