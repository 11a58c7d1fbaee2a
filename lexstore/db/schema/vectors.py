"""Embedding spaces and their vectors."""

import sqlalchemy as sa
from duckdb_sqlalchemy.datatypes import FixedArray, TinyInteger

from lexstore.db.schema.base import column, metadata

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
