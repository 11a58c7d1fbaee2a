"""Running a query many times while planning it once, as planning takes most of its time."""

from typing import Any
from zlib import crc32

import duckdb

from lexstore.db.connect import literal
from lexstore.db.database import Database

Row = tuple[Any, ...]


def run_prepared(db: Database, query: str, *texts: str) -> list[Row]:
    """The rows of `query`, whose $1, $2… are the texts.

    DuckDB plans again if a parameter is compared with a column, so join a CTE that selects it.
    """
    connection = db.read()
    name = f"prepared_{crc32(query.encode())}"
    statement = f"execute {name}({', '.join(map(literal, texts))})"
    try:
        return connection.execute(statement).fetchall()
    except duckdb.BinderException:
        connection.execute(f"prepare {name} as {query}")
        return connection.execute(statement).fetchall()
