"""What single questions about the wordnet return."""

from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

Measure: TypeAlias = Literal["path", "wup", "lch", "resnik", "jcn", "lin", "lesk"]


class HasSynsetId(Protocol):
    @property
    def synset_id(self) -> str | None: ...


Named: TypeAlias = str | HasSynsetId
"""A word, an id in any spelling, or an earlier result."""


@dataclass(frozen=True, slots=True)
class Sense:
    """A word in a synset. `match` tells how the text that was looked up led to it."""

    synset_id: str
    name: str
    lemma: str
    pos: str
    sense_number: int
    tag_count: int
    match: Literal["exact", "inflected", "id"]
    definition: str


@dataclass(frozen=True, slots=True)
class SenseInContext(Sense):
    """`evidence` has the words of the context that point to this sense most, joined by commas."""

    probability: float
    evidence: str


@dataclass(frozen=True, slots=True)
class Synset:
    """A concept. Its depths count links on the shortest and the longest path to a root."""

    synset_id: str
    name: str
    pos: str
    definition: str
    lemmas: tuple[str, ...]
    examples: tuple[str, ...]
    category: str | None
    ili: str | None
    min_depth: int
    max_depth: int


@dataclass(frozen=True, slots=True)
class Link:
    """Where a relation leads. A link between words, such as antonym, names the word it leaves."""

    source_id: str
    source_lemma: str | None
    relation: str
    synset_id: str
    name: str
    lemma: str
    definition: str


@dataclass(frozen=True, slots=True)
class Reached:
    """A synset some links away from another."""

    synset_id: str
    name: str
    distance: int
    definition: str


@dataclass(frozen=True, slots=True)
class Found:
    """A synset whose definition matches a search."""

    synset_id: str
    name: str
    pos: str
    definition: str


@dataclass(frozen=True)
class Overlap:
    """A synset whose extended gloss shares `phrases` with a text."""

    synset_id: str
    name: str
    score: int
    phrases: list[str]
    definition: str


@dataclass(frozen=True, slots=True)
class Translation:
    """A word of another language for one sense."""

    translation: str
    synset_id: str
    name: str
    pos: str
    definition: str


@dataclass(frozen=True, slots=True)
class Similarity:
    """The score of the best pair of senses. Score and senses are None if no pair is comparable."""

    word1: str
    word2: str
    measure: Measure
    score: float | None = None
    synset_id1: str | None = None
    name1: str | None = None
    synset_id2: str | None = None
    name2: str | None = None


@dataclass(frozen=True, slots=True)
class Branch:
    """A hypernym and those above it. `above` is empty if the synset came earlier in the tree."""

    synset_id: str
    lemma: str
    is_instance_link: bool
    above: tuple["Branch", ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """A sense with everything around it."""

    sense: Sense
    synset: Synset
    links: tuple[Link, ...]
    hypernyms: tuple[Branch, ...]
