"""Bring a store of version 0.2.0 up to 0.3.0. Each topic has a function."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _keep_all_right_places()


def _keep_all_right_places() -> None:
    """Earlier runs saved one right synset for each sense, so that is all that they can list."""
    comment = "All the right synsets, as the key lists them"
    op.add_column("placement_judgements", sa.Column("gold_ids", sa.ARRAY(sa.Text), comment=comment))
    op.execute("update placement_judgements set gold_ids = [gold_id]")
