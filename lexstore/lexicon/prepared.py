"""Single questions, as statements that each connection plans once.

Planning takes several times as long as answering. DuckDB plans again whenever a parameter is
compared with a table's column, so the queries take theirs through a one-row CTE, and join that.
"""

from typing import Any
from zlib import crc32

import duckdb

from lexstore.store.connect import literal
from lexstore.store.database import Database


def ask(db: Database, query: str, *texts: str, serial: bool = False) -> list[tuple[Any, ...]]:
    """The rows of `query`, whose $1, $2… are the texts."""
    connection = db.read(serial=serial)
    name = f"question_{crc32(query.encode())}"
    # Bound from Python, a parameter would make DuckDB import pandas wherever that is installed.
    statement = f"execute {name}({', '.join(map(literal, texts))})"
    try:
        return connection.execute(statement).fetchall()
    except duckdb.BinderException:
        connection.execute(f"prepare {name} as {query}")
        return connection.execute(statement).fetchall()
