"""What a placement system is given, and what it gives back.

A system implements `lexstore.runs.system.System`. It answers with the columns item, rank,
synset_id, operation and evidence, and may add those of `OPTIONAL`. An item that it cannot place
gets one row with no synset.
"""

import pyarrow as pa

from lexstore.db.queries import numbered
from lexstore.inference import checksum

TEXTS = pa.schema(dict.fromkeys(["term", "pos", "definition", "domain"], pa.string()))
OPTIONAL = pa.schema(
    dict.fromkeys(["pos", "relation", "verdict", "path"], pa.string())
    | {"score": pa.float64(), "confidence": pa.float64(), "phrases": pa.list_(pa.string())}
)


def as_items(senses: pa.Table) -> pa.Table:
    """Only a sense's own words and domain reach a system: never its id or its other columns."""
    return numbered(with_missing(senses, TEXTS).select(TEXTS.names))


def with_missing(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    """The rows with nulls for the schema's columns that they lack."""
    return pa.concat_tables([rows, schema.empty_table()], promote_options="permissive")


def item_keys(items: pa.Table) -> list[str]:
    """Keys that tell whether a sense was trained on, whatever its case and punctuation."""
    texts = (f"{item['term']} {item['definition'] or ''}" for item in items.to_pylist())
    return [checksum("".join(filter(str.isalnum, text.casefold()))) for text in texts]
