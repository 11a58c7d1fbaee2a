"""What `learned-large` has asked its language model."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

language_model_evidence = sa.Table(
    "language_model_evidence",
    metadata,
    column("model", sa.Text, "The model, and a checksum of its prompt and axes", key=True),
    column("concept", sa.Text, "The concept, as the model was given it", key=True),
    column("attribute", sa.Text, "The attribute, as the model was given it", key=True),
    column("scores", sa.ARRAY(sa.REAL), "The model's state as it answers, along a few axes"),
    comment="A language model's view of whether a concept has an attribute; safe to delete",
)
