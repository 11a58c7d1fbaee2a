"""What the table definitions share.

No table declares a foreign key: DuckDB would then refuse to alter it in a migration.
"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine

metadata = sa.MetaData()


def column(
    name: str,
    kind: type[TypeEngine[Any]] | TypeEngine[Any],
    comment: str,
    *,
    key: bool = False,
    nullable: bool = False,
) -> sa.Column[Any]:
    """A column with a mandatory comment. It is NOT NULL unless `nullable` is set."""
    return sa.Column(
        name, kind, comment=comment, primary_key=key, nullable=nullable, autoincrement=False
    )
