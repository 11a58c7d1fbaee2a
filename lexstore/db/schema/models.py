"""What `train` has fitted. It is all data: nothing here is a pickle."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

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
