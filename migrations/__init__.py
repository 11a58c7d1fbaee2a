"""Alembic revisions of the tables; installed as `lexstore.migrations`."""
