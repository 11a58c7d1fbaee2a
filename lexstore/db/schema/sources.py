"""What is ingested beside the wordnet: dictionaries, translations and embeddings."""

import sqlalchemy as sa
from duckdb_sqlalchemy.datatypes import FixedArray, TinyInteger

from lexstore.db.schema.base import column, metadata

dictionary_senses = sa.Table(
    "dictionary_senses",
    metadata,
    column("dictionary", sa.Text, "The name that the dictionary was ingested under"),
    column("sense_id", sa.Text, "The file's own id for the sense, or else its row number"),
    column("position", sa.Integer, "Order in the file"),
    column("term", sa.Text, "The headword"),
    column("pos", sa.Text, "n, v, a or r, if the file says", nullable=True),
    column("definition", sa.Text, "The definition, if the file has one", nullable=True),
    column("extra", sa.JSON, "The file's other columns, by name", nullable=True),
    comment="A sense from an outside dictionary",
)

translation_lexicons = sa.Table(
    "translation_lexicons",
    metadata,
    column("lang", sa.Text, "Its language in BCP 47, as in es"),
    column("lexicon", sa.Text, "Its name"),
    column("nltk_code", sa.Text, "Its language as NLTK names it, as in spa"),
    column("version", sa.Text, "Its version", nullable=True),
    column("url", sa.Text, "Its home page", nullable=True),
    column("license", sa.Text, "Its licence, by name or URL", nullable=True),
    column("license_text", sa.Text, "The LICENSE file that came with it", nullable=True),
    column("synsets", sa.Integer, "How many of its synsets were attached"),
    column("unmapped_synsets", sa.Integer, "How many had no counterpart in the wordnet"),
    comment="A wordnet that was ingested as translations",
)

# Rows name interlingual ids, so they stay right if the wordnet is replaced.
translation_items = sa.Table(
    "translation_items",
    metadata,
    column("lang", sa.Text, "Its lexicon's language"),
    column("lexicon", sa.Text, "Its lexicon's name"),
    column("kind", sa.Text, "lemma, inflection, definition, example or id"),
    column("ili", sa.Text, "The interlingual id of its synset"),
    column("text", sa.Text, "The lemma, definition, example or id"),
    column("form", sa.Text, "The spelling that finds it", nullable=True),
    column("sense_number", sa.Integer, "Rank among the senses of this form and pos"),
    column("position", sa.Integer, "Its line or element in the file"),
    comment="Internal: what a lexicon says of a synset",
)

spaces = sa.Table(
    "spaces",
    metadata,
    column("space", sa.Text, "The name of the space"),
    column("dimensions", sa.Integer, "Numbers in each vector"),
    column("words", sa.Integer, "How many words have a vector in embeddings"),
    column("source", sa.Text, "The file or model that the vectors came from"),
    column("checksum", sa.Text, "Tells whether another ingest brings the same vectors"),
    comment="An embedding space",
)

embeddings = sa.Table(
    "embeddings",
    metadata,
    column("space", sa.Text, "The name of the space"),
    column("word", sa.Text, "The word, as its file spells it; unique within the space"),
    column("vector", sa.ARRAY(sa.REAL), "The numbers, as the file gives them"),
    comment="A word's vector in a space",
)

synset_vectors = sa.Table(
    "synset_vectors",
    metadata,
    column("synset_id", sa.Text, "The synset"),
    column("pos", sa.Text, "n, v, a (satellites included) or r"),
    column("text", sa.Text, "What was encoded: the first lemmas and the definition"),
    column("vector", FixedArray(TinyInteger(), 384), "Its direction, scaled to fill -127 to 127"),
    comment="A synset's vector in the default space",
)
