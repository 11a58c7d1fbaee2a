"""Reading a taxonomy back from the WN-LMF that lexstore wrote of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lexstore.ingest.taxonomies.concepts import Concept, Parent
from lexstore.ingest.taxonomies.load import TaxonomyFile
from lexstore.ingest.wordnets.contents import WordnetContents
from lexstore.tabular.language_codes import ENGLISH

PARENT_RELATIONS = ("hypernym", "instance_hypernym")


def exported_taxonomy(wordnet: WordnetContents) -> TaxonomyFile | None:
    """None for any other wordnet."""
    if "taxonomy" not in _attribute(wordnet, "Lexicon", "dc:type").values():
        return None
    own_ids = _attribute(wordnet, "Synset", "dc:identifier")
    concepts = {
        row["id"]: Concept(own_ids.get(row["id"], row["id"]), definition=row["definition"])
        for row in wordnet.tables["synsets"].to_pylist()
    }
    for row in _in_order(wordnet, "senses"):
        concept = concepts[row["synset_id"]]
        concept.label = concept.label or row["lemma"]
        concept.add_synonym(row["lemma"])
    for row in _in_order(wordnet, "examples"):
        concepts[row["synset_id"]].examples.append(row["example"])
    for row in _in_order(wordnet, "relations"):
        if row["relation"] in PARENT_RELATIONS:
            is_instance = row["relation"] == "instance_hypernym"
            parent = Parent(concepts[row["target_id"]].id, is_instance=is_instance)
            concepts[row["source_id"]].parents.append(parent)
    description = replace(wordnet, tables={}, lexicon_id=None, taxonomy_format="wn-lmf")
    source = pa.table({"content": [b""], "reserved_ids": pa.array([[]], pa.list_(pa.string()))})
    language = min(_attribute(wordnet, "Lexicon", "language").values(), default=ENGLISH)
    return TaxonomyFile(description, source, list(concepts.values()), language)


def _attribute(wordnet: WordnetContents, element: str, attribute: str) -> dict[str, str]:
    """Its value in each such element, by the id of the element's synset."""
    if not (details := wordnet.tables.get("wordnet_details")):
        return {}
    is_wanted = (pc.field("element") == element) & (pc.field("attribute") == attribute)
    return {row["synset_id"]: row["value"] for row in details.filter(is_wanted).to_pylist()}


def _in_order(wordnet: WordnetContents, table: str) -> Iterator[dict[str, Any]]:
    yield from wordnet.tables[table].sort_by("position").to_pylist()
