"""The values of fields, as people write them.

Each parser takes a cell's text, tidied and not empty. If the text is invalid, the parser raises
ValueError with the end of a sentence, such as "is not an operation"; the caller adds the start.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from lexstore.limits import MAX_DEFINITION_CHARACTERS, MAX_TERM_CHARACTERS
from lexstore.tabular.names import name_key

Value = TypeVar("Value")

INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
NOTHING = {"", "na", "nan", "none", "null", "unknown"}
TICKS = {"✓": "yes", "✔": "yes", "☑": "yes", "✅": "yes", "✗": "no", "✘": "no", "❌": "no"}


def spellings(meanings: Mapping[Value, str]) -> dict[str, Value]:
    """Invert {meaning: 'word1 word2'} into {word1: meaning, word2: meaning}."""
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


PARTS_OF_SPEECH = spellings(
    {
        "n": "n noun nouns nn nns nnp nnps np npl pln propn propernoun commonnoun nounphrase "
        "pluralnoun nounplural countablenoun uncountablenoun massnoun substantive",
        "v": "v verb verbs vb vbd vbg vbn vbp vbz vp vt vi vtr vintr phrasalverb verbphrase "
        "transitiveverb intransitiveverb verbtransitive verbintransitive",
        "a": "a s adj adjective adjectives jj jjr jjs adjsat satellite adjectivesatellite",
        "r": "r adv adverb adverbs rb rbr rbs",
        None: "abbr abbrev abbreviation acronym initialism phr phrase idiom expression other",
    }
)
# The tags of the Penn Treebank and Universal Dependencies for words that WordNet leaves out.
OTHER_TAGS = re.compile(
    "cc|cd|dt|ex|fw|in|ls|md|pdt|pos|prp|rp|sym|to|uh|wdt|wp|wrb|[lr]rb|hyph|nfp|add|afx|xx|sp|"
    "adp|aux|[cs]?conj|det|intj|num|part|prt|pron|punct|space|x|article|auxiliary|conjunction|"
    "determiner|interjection|modal|numeral|particle|prep|preposition|pronoun|punctuation"
)
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
OPERATIONS = spellings(
    {"merge": "merge m merged", "attach": "attach a attached", "instance": "instance"}
)
RELATIONS = spellings(
    {
        "hypernym": "hypernym isa kind kindof typeof subclass subclassof broader",
        "instance_hypernym": "instancehypernym instance instanceof",
    }
)
TRUTHS = spellings({True: "1 yes y true t", False: "0 no n false f"})


def tidy(text: str) -> str:
    """Drop stray and invisible spaces, and normalise Unicode to NFC."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    return " ".join(text.split())


def _at_most(limit: int, text: str) -> str:
    if len(text) > limit:
        raise ValueError(
            f"is {len(text):,} characters long, and the limit is {limit:,}. Shorten it"
        )
    return text


term = partial(_at_most, MAX_TERM_CHARACTERS)
definition = partial(_at_most, MAX_DEFINITION_CHARACTERS)


def part_of_speech(text: str) -> str | None:
    """n, v, a or r; None for a mark such as '-' or 'abbr.' that leaves it open."""
    for key in (name_key(text), name_key(text.partition("(")[0])):
        if key in PARTS_OF_SPEECH:
            return PARTS_OF_SPEECH[key]
    if name_key(text) in NOTHING:
        return None
    raise ValueError(
        "is not one of WordNet's parts of speech. Write noun, verb, adjective or adverb, or nothing"
    )


def pos_tag(text: str) -> str | None:
    """A tag such as DT stays as it is, and so matches no sense."""
    return text if OTHER_TAGS.fullmatch(name_key(text)) else part_of_speech(text)


def operation(text: str) -> str | None:
    return one_of(OPERATIONS, text, "is not an operation. Write merge or attach")


def relation(text: str) -> str | None:
    complaint = "is unknown. Write hypernym or instance_hypernym"
    return one_of(RELATIONS, name_key(text) or "-", complaint)


def truth(text: str) -> bool | None:
    return one_of(TRUTHS, text, "is neither true nor false. Write 1 or 0, yes or no")


def word_list(text: str) -> list[str]:
    return [word.strip() for word in re.split("[,;|]", text) if word.strip()]


def synonyms(text: str) -> list[str]:
    names = (term(name.strip()) for name in re.split("[;|]", text))
    return list(dict.fromkeys(name for name in names if name not in ("", "-", "N/A", "n/a")))


def one_of(known: Mapping[str, Value], text: str, complaint: str) -> Value | None:
    """Look the text up in `known`. Ticks and crosses mean yes and no, and 1.0 or 1E+00 means 1."""
    word = unicodedata.normalize("NFKC", text).rstrip("\ufe0f").casefold()
    word = re.sub(r"([.,]0*)?(e\+00)?\Z", "", TICKS.get(word, word))
    if word in known:
        return known[word]
    if word in ("-", "?") or (word[:1].isalpha() and name_key(word) in NOTHING):
        return None
    raise ValueError(complaint)
