"""Dictionaries from outside the wordnet."""

import sqlalchemy as sa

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
