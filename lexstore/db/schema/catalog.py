"""The store's record of what was installed from sql/."""

import sqlalchemy as sa

from lexstore.db.schema.base import column, metadata

sql_objects = sa.Table(
    "sql_objects",
    metadata,
    column("name", sa.Text, "The view, macro or materialised view"),
    column("source", sa.Text, "The SQL that made it"),
    column("version", sa.Text, "The version of lexstore that installed it"),
    comment="An object that lexstore installed, and reinstalls when its SQL changes",
)
