"""Bring a store of version 0.1.0 up to 0.2.0. Each topic has a function."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
