"""The answers of `place`."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

placements = sa.Table(
    "placements",
    metadata,
    column("run_id", sa.Integer, "The run that gave the answer"),
    column("item", sa.Integer, "The sense's place in the input, from 0"),
    column("sense_id", sa.Text, "The input's id for the sense"),
    column("term", sa.Text, "The headword"),
    column("pos", sa.Text, "n, v, a or r, as given or as the system took it", nullable=True),
    column("definition", sa.Text, "The definition that was placed", nullable=True),
    column("rank", sa.Integer, "1 for the best candidate"),
    column("synset_id", sa.Text, "The candidate; NULL if the sense is unplaced", nullable=True),
    column("operation", sa.Text, "merge into the synset, or attach under it", nullable=True),
    column("verdict", sa.Text, "known sense, new word, new concept or unplaced", nullable=True),
    column("score", sa.Double, "The system's own score; higher is better", nullable=True),
    column("confidence", sa.Double, "Chance of being right, if the system knows", nullable=True),
    column("path", sa.Text, "The synsets from a root down to the candidate", nullable=True),
    column("evidence", sa.Text, "Why, in words"),
    column("phrases", sa.ARRAY(sa.Text), "Words of the definition that matched", nullable=True),
    column(
        "suggested_parent",
        sa.Text,
        "Another row that it may belong under: its term, or term [id]",
        nullable=True,
    ),
    column(
        "suggested_parent_confidence",
        sa.Double,
        "Chance that this is its right place",
        nullable=True,
    ),
    column(
        "possible_duplicate",
        sa.Text,
        "Another row that may be the same sense, named likewise",
        nullable=True,
    ),
    column(
        "possible_duplicate_confidence",
        sa.Double,
        "Chance that it is the same sense",
        nullable=True,
    ),
    column("synonyms", sa.ARRAY(sa.Text), "The input's other words for the sense", nullable=True),
    column("relation", sa.Text, "hypernym or instance_hypernym", nullable=True),
    column("domain", sa.Text, "The input's subject field", nullable=True),
    column("example", sa.Text, "The input's example", nullable=True),
    column("is_pos_guessed", sa.Boolean, "Whether the input gave no pos", nullable=True),
    comment="A candidate place for a sense",
)
