"""The columns that `accept` reads, and how their cells are parsed."""

from collections.abc import Mapping
from dataclasses import replace

import pyarrow.compute as pc

from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.tabular import kinds, values
from lexstore.tabular.kinds import Field, Kind
from lexstore.tabular.reader import InputTable, Source, with_texts

VERDICTS = values.spellings(
    {
        "yes": "1 yes y true t ok okay accept accepted approve approved correct keep good +",
        "no": "0 no n false f reject rejected wrong drop bad",
        "x": "x",
        None: "maybe later skip todo unsure pending",
    }
)


def _verdict(text: str) -> str | None:
    return values.one_of(VERDICTS, text, "is not a verdict. Write yes or no, or leave it blank")


def _number(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text[-1] == "%" else 1)
    except ValueError:
        raise ValueError("is not a number. Restore it, or leave it blank") from None


REVIEW = Kind(
    "a review",
    (
        replace(kinds.SENSE_ID, identifies=False),
        kinds.TERM,
        kinds.POS,
        kinds.DEFINITION,
        kinds.SYNONYMS,
        # Here a mistyped relation must stop the command, as it would change the wordnet.
        replace(kinds.RELATION, echoed=False),
        kinds.DOMAIN,
        kinds.EXAMPLE,
        Field("accept", "accepted ok approve approved decision review keep", _verdict),
        Field(
            "parent",
            "hypernym parent_id parent_synset attach_under attach_to broader parents parent_ids "
            "hypernyms broader_term broader_terms is_a",
            values.definition,
        ),
        Field("same_as", "merge_into merge_with synonym_of"),
        Field("operation", kinds.OPERATION.synonyms, values.operation),
        Field("synset_id", "target_id"),
        Field("synset", "synset_name target"),
        Field("review_key"),
        Field("run_id", parse=_number, type="number"),
        Field("rank", parse=_number, type="number"),
        Field("confidence", parse=_number, type="number"),
        Field("suggested_parent"),
        Field("suggested_parent_confidence", parse=_number, type="number"),
        Field("possible_duplicate"),
        Field("possible_duplicate_confidence", parse=_number, type="number"),
    ),
)


def read_review(source: Source, columns: Mapping[str, str] | None) -> InputTable:
    """The operation `instance` is an attachment with the relation instance_hypernym."""
    review = read_glossary(source, REVIEW, columns)
    operation, relation = review.fields["operation"], review.fields["relation"]
    is_instance = pc.equal(operation, "instance").fill_null(False)
    if not pc.any(is_instance).as_py():
        return review
    fields = with_texts(
        review.fields,
        operation=pc.if_else(is_instance, "attach", operation),
        relation=pc.if_else(is_instance, "instance_hypernym", relation),
    )
    return replace(review, fields=fields, given=review.given | {"relation"})
