"""Saved batches. Each task keeps its answers in a table of its own."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

runs = sa.Table(
    "runs",
    metadata,
    column("run_id", sa.Integer, "Counts up from 1", key=True),
    column("task", sa.Text, "place, discriminate or sweep"),
    column("system", sa.Text, "The system that answered"),
    column("settings", sa.JSON, "The system's settings"),
    column("source", sa.Text, "The file or dictionary that the items came from"),
    column("items", sa.Integer, "How many items were given"),
    column("created_at", sa.DateTime, "When the run was saved, in UTC"),
    column("trained_items", sa.Integer, "Evaluated items that it was trained on", nullable=True),
    comment="A saved batch",
)
