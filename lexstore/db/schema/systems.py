"""Overlap profiles, fitted models and cached language-model scores. Nothing here is a pickle."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

saved_profiles = sa.Table(
    "saved_profiles",
    metadata,
    column("name", sa.Text, "What the profile is called"),
    column("relations", sa.ARRAY(sa.Text), "Relations whose glosses extend a gloss, in order"),
    column("stoplist", sa.ARRAY(sa.Text), "Words that are left out"),
    column("min_word_length", sa.Integer, "Shorter words are left out"),
    column("gloss_size", sa.Integer, "Tokens kept of an extended gloss, or all", nullable=True),
    column("unit", sa.Text, "word or trigram"),
    column("compounds", sa.Text, "Where compounds become one token: none, wordnet or both"),
    column("expand_definition", sa.Boolean, "Whether the outside definition is extended too"),
    comment="An overlap profile that a user saved",
)

models = sa.Table(
    "models",
    metadata,
    column("name", sa.Text, "The system, or the part of one, that uses the model"),
    column("space", sa.Text, "The embedding space that it was fitted on"),
    column("settings", sa.JSON, "Thresholds and other fitted values"),
    column("onnx", sa.LargeBinary, "The fitted estimator, as ONNX", nullable=True),
    column("trained_on", sa.ARRAY(sa.Text), "A key for each item that it was fitted on"),
    column("trained_at", sa.DateTime, "When it was saved, in UTC"),
    comment="A model that train has fitted; there is one per name and space",
)

language_model_evidence = sa.Table(
    "language_model_evidence",
    metadata,
    column("model", sa.Text, "The model, and a checksum of its prompt and axes", key=True),
    column("concept", sa.Text, "The concept, as the model was given it", key=True),
    column("attribute", sa.Text, "The attribute, as the model was given it", key=True),
    column("scores", sa.ARRAY(sa.REAL), "The model's state as it answers, along a few axes"),
    comment="A language model's view of whether a concept has an attribute; safe to delete",
)
