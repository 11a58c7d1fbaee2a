"""The kinds of table that lexstore reads: their fields, and their forms without a header."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from lexstore.tabular import values
from lexstore.tabular.language_codes import ENGLISH
from lexstore.tabular.names import name_key


@dataclass(frozen=True)
class Field:
    """A column that a table may have.

    `synonyms` are the column's other usual names, likeliest first, with spaces between them.

    A `required` field needs a column. Each row needs a value in it too, unless `blank_with` names
    a field that is blank in that row.
    """

    name: str
    synonyms: str = ""
    parse: Callable[[str], Any] = values.term
    type: Literal["text", "truth", "number", "list"] = "text"
    required: bool = False
    blank_with: str | None = None
    identifies: bool = False
    """Values are unique, and the row's number stands in for a missing one."""
    prose: bool = False
    """Values are sentences, so a column of them can be recognised whatever its name."""
    echoed: bool = False
    """The column is also copied to the output. A bad value gives a warning instead of an error."""

    @cached_property
    def keys(self) -> list[str]:
        return [name_key(name) for name in (self.name, *self.synonyms.split())]


@dataclass(frozen=True)
class Form:
    """The order of the columns of a table with no header, of which the first `least` are needed.

    A name in `columns` that matches no field is an extra column. In a `verbatim` form, quote marks
    are literal text. In an `open_ended` form, the last field takes the rest of the row.
    """

    columns: tuple[str, ...]
    least: int
    verbatim: bool = False
    open_ended: bool = False


@dataclass(frozen=True)
class Kind:
    description: str
    fields: tuple[Field, ...]
    forms: tuple[Form, ...] = ()
    language: str = ENGLISH
    """A column that is marked with this language is read as if it had no mark."""


def _numbered(stems: str, number: int, letter: str) -> str:
    return " ".join(f"{stem}{mark}" for stem in stems.split() for mark in (number, letter))


SENSE_ID = Field(
    "sense_id",
    "id item_id term_id entry_id identifier uid class_id concept_uri uri iri",
    identifies=True,
)
TERM = Field(
    "term",
    "word lemma headword terms words lemmas entry expression phrase keyword "
    "preferred_label pref_label concept term_name glossary_term preferred_term name label",
    required=True,
)
POS = Field(
    "pos",
    "part_of_speech parts_of_speech word_class word_type pos_tag lexical_category",
    values.part_of_speech,
)
POS_TAG = replace(POS, synonyms=f"{POS.synonyms} upos xpos", parse=values.pos_tag)
DEFINITION = Field(
    "definition",
    "gloss meaning def defn definitions glosses meanings description explanation scope_note",
    values.definition,
    prose=True,
)
SYNONYMS = Field(
    "synonyms",
    "synonym alt_label alt_labels alternative_label alternative_labels alternative_terms "
    "non_preferred_terms aliases alias also_known_as used_for uf",
    values.synonyms,
    "list",
    echoed=True,
)
RELATION = Field("relation", "relation_type", values.relation, echoed=True)
DOMAIN = Field("domain", "domains subject_field subject_area subject topic", echoed=True)
EXAMPLE = Field(
    "example", "examples example_sentence usage_example context", values.definition, echoed=True
)
DETAILS = (SYNONYMS, RELATION, DOMAIN, EXAMPLE)
SYNSET = Field(
    "synset",
    "gold_synset gold_synsets gold synset_id synset_name gold_parent gold_parents parent hypernym "
    "target answer",
    required=True,
    blank_with="synset",
)
OPERATION = Field(
    "operation", "gold_operation op action", values.operation, required=True, blank_with="synset"
)

GLOSSARY = Kind(
    "a glossary",
    (SENSE_ID, TERM, POS, DEFINITION, *DETAILS),
    (
        Form(("term", "pos", "sense_id", "definition", "source"), least=4, verbatim=True),
        Form(("term", "pos", "definition"), least=2),
        Form(("term", "definition", "pos"), least=3),
        Form(("term", "definition"), least=2),
        Form(("term",), least=1),
    ),
)
KEYED_GLOSSARY = Kind("a glossary with gold places", (*GLOSSARY.fields, SYNSET, OPERATION))
# The operation is optional here: a taxonomy's maintainer may list only each term's parent.
PARENTED_GLOSSARY = replace(
    KEYED_GLOSSARY, fields=(*GLOSSARY.fields, SYNSET, replace(OPERATION, required=False))
)
PLACEMENT_KEY = Kind(
    "a list of placements",
    (replace(SENSE_ID, required=True, identifies=False), SYNSET, OPERATION),
    (Form(("sense_id", "synset", "operation"), least=3, verbatim=True),),
)

_CONCEPTS = "concept word term noun c w"
_TRIPLE = (
    Field("concept1", f"{_numbered(_CONCEPTS, 1, 'a')} first_concept pivot", required=True),
    Field("concept2", f"{_numbered(_CONCEPTS, 2, 'b')} second_concept comparison", required=True),
    Field("attribute", "attr attrib feature property attributes", required=True),
)
_LABEL = Field(
    "label", "gold gold_label discriminative is_discriminative answer", values.truth, "truth"
)
_LABELLED = Form(("concept1", "concept2", "attribute", "label"), least=4)

TRIPLES = Kind("a list of triples", (*_TRIPLE, _LABEL), (replace(_LABELLED, least=3),))
LABELLED_TRIPLES = Kind(
    "a list of labelled triples", (*_TRIPLE, replace(_LABEL, required=True)), (_LABELLED,)
)

_SIDES = "word term concept synset sense lemma w id"
WORD_PAIRS = Kind(
    "a list of word pairs",
    (
        Field("word1", f"{_numbered(_SIDES, 1, 'a')} first_word a", required=True),
        Field("word2", f"{_numbered(_SIDES, 2, 'b')} second_word b", required=True),
    ),
    (Form(("word1", "word2"), least=2),),
)

ATTRIBUTE_CATEGORIES = Kind(
    "a list of attribute categories",
    (
        Field("attribute", "attr feature property word", required=True),
        Field("categories", "category", values.word_list, "list", True, "categories"),
    ),
    (Form(("attribute", "categories"), least=2, open_ended=True),),
)
