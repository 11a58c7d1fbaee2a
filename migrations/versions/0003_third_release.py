"""Bring a store of version 0.2.0 up to 0.3.0. Each topic has a function."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
