"""The columns that `accept` reads, and how their cells are parsed."""

from collections.abc import Mapping
from dataclasses import replace

from lexstore.errors import LexstoreError
from lexstore.ingest.glossaries.reader import read_glossary
from lexstore.progress import warn
from lexstore.review.columns import ANSWER_COLUMNS, BLANK_COLUMNS, DECISION_COLUMNS, SYNSET_COLUMNS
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
    return read_glossary(source, REVIEW, columns)


def check_columns(review: InputTable) -> None:
    """Refuse a table that has no places, and warn of each filled column that is not used."""
    if len(review) and not review.given & {*BLANK_COLUMNS, *SYNSET_COLUMNS}:
        raise LexstoreError(
            f"{review.name} gives its terms no place. Add a column parent, or accept the sheet "
            "that `Store.place_batch()` gives."
        )
    extras = {name: review.extras[name].combine_chunks() for name in review.extras.column_names}
    # The extras hold each detail column (synonyms, domain and so on) under both the user's name and
    # the standard one. Neither copy counts as unused.
    details = {field.name for field in kinds.DETAILS}
    copies = [cells for name, cells in extras.items() if name_key(name) in details]
    from_place = (*ANSWER_COLUMNS, "input_relation") if review.given & {*SYNSET_COLUMNS} else ()
    from_app = DECISION_COLUMNS if "review_key" in review.given else ()
    unused = [
        repr(name)
        for name, cells in extras.items()
        if name not in (*from_place, *from_app) and cells not in copies and is_filled(cells).any()
    ]
    if unused:
        warn(
            f"{review.name}: accept does not use the column{'s' if unused[1:] else ''} "
            f"{', '.join(unused)}. If one holds what it keeps, say so, as in "
            f"{choice('synonyms', 'NAME')}."
        )
