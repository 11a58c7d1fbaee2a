"""Reading a taxonomy's file into what a store keeps of it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from lexstore.db.queries import with_columns
from lexstore.errors import LexstoreError
from lexstore.ingest.taxonomies import published, tables
from lexstore.ingest.taxonomies.concepts import Concept, Taxonomy
from lexstore.ingest.taxonomies.languages import ANY_LANGUAGE, LanguageChoice
from lexstore.ingest.wordnets.contents import WordnetContents
from lexstore.tabular.names import split_sheet
from lexstore.tabular.sources import read_bytes


@dataclass(frozen=True)
class TaxonomyFile:
    """`description` is the row of the table `wordnet`, and `source` that of `taxonomy_source`."""

    description: WordnetContents
    source: pa.Table
    concepts: list[Concept]
    language: str


def read_taxonomy(
    source: Path, columns: Mapping[str, str | int], language: LanguageChoice = ANY_LANGUAGE
) -> TaxonomyFile:
    path, sheet = split_sheet(source)
    if path == "-":
        raise LexstoreError("A taxonomy cannot come from standard input. Name its file.")
    data = read_bytes(path, path)
    if (taxonomy := published.parse(path, data, language)) and columns:
        raise LexstoreError(f"{source} is not a table, so it has no columns. Leave out `columns=`.")
    taxonomy = taxonomy or tables.read(source, columns, language)
    description = WordnetContents(
        name=taxonomy.title or Path(path).stem,
        version=taxonomy.version,
        license=taxonomy.license,
        checksum=hashlib.sha256(data).hexdigest(),
        tables={},
        taxonomy_format=taxonomy.format,
    )
    # A new concept that took the id of a missing parent would get that parent's children.
    parent_ids = {parent.id for each in taxonomy.concepts.values() for parent in each.parents}
    missing = parent_ids - taxonomy.concepts.keys() - taxonomy.obsolete.keys()
    other_ids = pa.array([sorted({*taxonomy.other_ids, *missing})], pa.list_(pa.string()))
    kept = pa.table({"content": [data], "reserved_ids": other_ids})
    if taxonomy.format == "table":
        name = Path(path).name + (f"#{sheet}" if sheet else "")
        chosen = json.dumps({field: str(column) for field, column in columns.items()})
        kept = with_columns(kept, file_name=pa.array([name]), chosen_columns=pa.array([chosen]))
    return TaxonomyFile(description, kept, _concepts(taxonomy), taxonomy.language)


def _concepts(taxonomy: Taxonomy) -> list[Concept]:
    """The live concepts, each with a label and only live parents, and then the obsolete ones."""
    live = taxonomy.checked_concepts()
    live_ids = {concept.id for concept in live}
    for concept in live:
        concept.label = concept.label or concept.id
        parents = {parent.id: parent for parent in concept.parents if parent.id in live_ids}
        concept.parents = list(parents.values())
    obsolete = (each for each in taxonomy.obsolete.values() if each.id not in live_ids)
    return [*live, *(replace(each, is_obsolete=True, parents=[]) for each in obsolete)]
