"""The columns that `accept` reads, and how their cells are parsed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice
from lexstore.ingest.taxonomies.translation_columns import translation_columns
from lexstore.progress import warn
from lexstore.review.columns import (
    ANSWER_COLUMNS,
    BLANK_COLUMNS,
    DECISION_COLUMNS,
    SCOPE_COLUMNS,
    SYNSET_COLUMNS,
)
from lexstore.tabular import kinds, values
from lexstore.tabular.grid import is_filled
from lexstore.tabular.kinds import Field, Kind
from lexstore.tabular.layout import choice
from lexstore.tabular.names import name_key
from lexstore.tabular.reader import InputTable, Source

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


def _scope(text: str) -> str | None:
    scopes = {scope: scope for scope in SCOPE_COLUMNS.values()}
    return values.one_of(scopes, text, "is unknown. Write exact, narrow, broad or related")


def _number(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text[-1] == "%" else 1)
    except ValueError:
        raise ValueError("is not a number. Restore it, or leave it blank") from None


REVIEW = Kind(
    "a review",
    (
        replace(kinds.SENSE_ID, identifies=False),
        # A row that edits a concept needs no term.
        replace(kinds.TERM, required=False),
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
        Field("existing", "existing_id existing_concept"),
        Field("obsolete", parse=values.truth, type="truth"),
        Field("source", "definition_source", values.definition),
        Field("creator", "created_by"),
        Field("narrow_synonyms", "narrow_synonym", values.synonyms, "list"),
        Field("broad_synonyms", "broad_synonym", values.synonyms, "list"),
        Field("related_synonyms", "related_synonym", values.synonyms, "list"),
        Field("synonym_scope", parse=_scope),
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


def read_review(
    source: Source, columns: Mapping[str, str] | None, language: LanguageChoice = ANY_LANGUAGE
) -> InputTable:
    return read_glossary(source, REVIEW, columns, language=language)


def check_columns(review: InputTable, language: str) -> None:
    """Refuse a table that has no places, and warn of each filled column that is not used."""
    translated = translation_columns(review.extras.column_names, language)
    if len(review) and review.given.isdisjoint({"term", "existing"}):
        if translated:
            raise LexstoreError(
                f"{review.name} has terms only in other languages than the store's. Add a column "
                f"term@{language}, or name each row's concept in a column existing."
            )
        raise LexstoreError(
            f"{review.name} has no column called term. Name it in a header, or choose it with "
            f"{choice('term', 'NAME')}."
        )
    if len(review) and not review.given & {*BLANK_COLUMNS, *SYNSET_COLUMNS, "existing"}:
        raise LexstoreError(
            f"{review.name} gives its terms no place. Add a column parent, or accept the sheet "
            "that `Store.place_batch()` gives."
        )
    extras = {name: review.extras[name].combine_chunks() for name in review.extras.column_names}
    details = {key for field in kinds.DETAILS for key in field.keys}
    from_place = (*ANSWER_COLUMNS, "input_relation") if review.given & {*SYNSET_COLUMNS} else ()
    from_app = DECISION_COLUMNS if "review_key" in review.given else ()
    unused = [
        repr(name)
        for name, cells in extras.items()
        if name not in (*from_place, *from_app, *translated) and name_key(name) not in details
        if is_filled(cells).any()
    ]
    if unused:
        warn(
            f"{review.name}: accept does not use the column{'s' if unused[1:] else ''} "
            f"{', '.join(unused)}. If one holds what it keeps, say so, as in "
            f"{choice('synonyms', 'NAME')}."
        )
    if "review_key" not in review.given:
        _warn_of_rival_columns(review)


def _warn_of_rival_columns(review: InputTable) -> None:
    """A list of one's own may have two columns, such as synonyms and Aliases, for one field."""
    for field in kinds.DETAILS:
        names = [name for name in review.extras.column_names if name_key(name) in field.keys]
        if any(review.extras[name] != review.extras[names[0]] for name in names[1:]):
            warn(
                f"{review.name}: accept reads only one of the columns {', '.join(names)}. Join "
                f"them, or choose with {choice(field.name, 'NAME')}."
            )


def check_edited_copies(review: InputTable, answers: Sequence[Mapping[str, Any] | None]) -> None:
    """Refuse an edit of a column that only copies the one that is read.

    Sheets of version 0.2.0 have a user's column, such as Aliases, under its standard name too.
    """
    names = {name_key(name): name for name in review.extras.column_names}
    for field in kinds.DETAILS:
        standard, *others = field.keys
        for copy in [names[key] for key in others if key in names and standard in names]:
            columns = review.extras[copy], review.extras[names[standard]], review.fields[field.name]
            rows = zip(*(column.to_pylist() for column in columns), answers, strict=True)
            for number, (in_copy, in_standard, read, saved) in enumerate(rows):
                if in_copy != in_standard and read == (saved[field.name] if saved else None):
                    raise review.error(
                        number,
                        f"{copy} is edited, but accept reads {field.name}. Copy the edit there.",
                    )
