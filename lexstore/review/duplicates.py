"""Which rows of a batch say nearly the same as an earlier row."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from lexstore.review.wording import Sense

ROWS_COMPARED = 20
RARE_WORDS_INDEXED = 2
# The share of content words that two definitions need in common, for terms that are:
FOR_THE_SAME_TERM = 0.2
FOR_LIKE_TERMS = 0.5
FOR_OTHER_TERMS = 0.8
LIKE_SPELLING = 0.85


def near_duplicates(senses: Sequence[Sense]) -> dict[int, Sense]:
    """For each item that has one, the first of the rows that it repeats."""
    frequency = Counter(word for sense in senses for word in sense.content)
    earlier: dict[Hashable, list[Sense]] = defaultdict(list)
    duplicates = {}
    for sense in senses:
        keys = list(_keys(sense, frequency))
        rivals = {row.item: row for key in keys for row in earlier[key][-ROWS_COMPARED:]}
        shared_with = set(sense.content).intersection
        for _, rival in sorted(rivals.items()):
            if _is_same(sense, rival, len(shared_with(rival.content))):
                duplicates[sense.item] = rival
                break
        else:
            for key in keys:
                earlier[key].append(sense)
    return duplicates


def _keys(sense: Sense, frequency: Counter[str]) -> Iterator[Hashable]:
    """Rows are compared only if they share their spelling or one of their rarest words."""
    yield (sense.spelling,)
    shared = sorted((frequency[word], word) for word in sense.content if frequency[word] > 1)
    yield from (word for _, word in shared[:RARE_WORDS_INDEXED])


def _is_same(one: Sense, other: Sense, shared: int) -> bool:
    """`shared` counts the content words that they have in common."""
    share = shared / (len(one.content) + len(other.content) - shared or 1)
    is_spelled_alike = one.spelling == other.spelling
    if not ((is_spelled_alike or share >= FOR_LIKE_TERMS) and one.agrees_in_pos(other)):
        return False
    if is_spelled_alike:
        same_answer = one.synset_id is not None and one.synset_id == other.synset_id
        return share >= FOR_THE_SAME_TERM or same_answer or not (one.content and other.content)
    if _are_contrasted(one, other):
        return False
    return _are_alike(one, other) or (
        share >= FOR_OTHER_TERMS and shared > 2 and _only_adds(one, other)
    )


def _are_contrasted(one: Sense, other: Sense) -> bool:
    """'oat latte' and 'soy latte' are defined alike, but for the words that set them apart."""
    return bool(
        ({*one.content} ^ {*other.content}) & ({*one.name} ^ {*other.name}) - _initials(one, other)
    ) or (_numbers(one) != _numbers(other))


def _initials(one: Sense, other: Sense) -> set[str]:
    return (
        {*one.name, *other.name} if _abbreviates(one, other) or _abbreviates(other, one) else set()
    )


def _numbers(sense: Sense) -> set[str]:
    return set(re.findall(r"\d+", " ".join(sense.name + sense.words)))


def _only_adds(one: Sense, other: Sense) -> bool:
    """Siblings swap one word for another. A repeat at most leaves words out."""
    return len({*one.content, *other.content}) == max(len(one.content), len(other.content))


def _are_alike(one: Sense, other: Sense) -> bool:
    if sorted(one.name) == sorted(other.name) or _initials(one, other):
        return True
    spellings = SequenceMatcher(None, one.spelling, other.spelling)
    return _only_adds(one, other) and spellings.ratio() >= LIKE_SPELLING


def _abbreviates(short: Sense, long: Sense) -> bool:
    return len(long.name) > 1 and "".join(short.name) == "".join(word[0] for word in long.name)
