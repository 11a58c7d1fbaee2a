"""Alembic's entry point.

Revisions are rendered as SQL and run by `lexstore.db.migrate` on the store's own connection,
so that an upgrade is part of one all-or-nothing write.
"""

# The dialect registers this by itself only if Alembic was imported before it.
import duckdb_sqlalchemy.alembic_impl  # noqa: F401
from alembic import context

context.configure(
    dialect_name="duckdb",
    # The default style of parameters would double each per cent sign in a comment.
    dialect_opts={"paramstyle": "named"},
    literal_binds=True,
    transactional_ddl=False,
)
context.run_migrations()
