"""What a placement system is given, and what it gives back.

A system meets `lexstore.runs.system.System`. It answers with the columns item, rank, synset_id,
operation and evidence, and may add those of `OPTIONAL`. An item that it cannot place gets one row
with no synset.
"""

import pyarrow as pa

from lexstore.db.queries import numbered
from lexstore.inference import checksum

ITEMS = pa.schema(
    {"item": pa.int32()} | dict.fromkeys(["term", "pos", "definition", "domain"], pa.string())
)
OPTIONAL = {
    "pos": "text",
    "relation": "text",
    "verdict": "text",
    "score": "double",
    "confidence": "double",
    "path": "text",
    "phrases": "text[]",
}


def as_items(senses: pa.Table) -> pa.Table:
    """Only a sense's own words and domain reach a system: never its id or its other columns."""
    if "domain" not in senses.column_names:
        senses = senses.append_column("domain", pa.nulls(len(senses)))
    return numbered(senses.select(ITEMS.names[1:])).cast(ITEMS)


def item_keys(items: pa.Table) -> list[str]:
    """Keys that tell whether a sense was trained on, whatever its case and punctuation."""
    texts = (f"{item['term']} {item['definition'] or ''}" for item in items.to_pylist())
    return [checksum("".join(filter(str.isalnum, text.casefold()))) for text in texts]
