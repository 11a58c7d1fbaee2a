"""Run queries on a store with DuckDB alone: python plain_client.py STORE < queries.json

Prints, for each query, its rows in a form that does not depend on DuckDB's version, or its error.
"""

import json
import sys

import duckdb


def comparable(value):
    if isinstance(value, float):
        return round(value, 5)
    if isinstance(value, dict):
        return {str(key): comparable(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [comparable(part) for part in value]
    return value


def answer(store, query):
    """Each query has a connection of its own, for its temporary tables."""
    try:
        with store.cursor() as connection:
            rows = connection.execute(query).fetchall()
    except duckdb.Error as error:
        return f"DuckDB {duckdb.__version__}: {error}"[:400]
    return sorted(json.dumps(comparable(row), default=str) for row in rows)


if __name__ == "__main__":
    queries = json.load(sys.stdin)
    settings = {"autoinstall_known_extensions": False}
    with duckdb.connect(sys.argv[1], read_only=True, config=settings) as store:
        print(json.dumps({name: answer(store, query) for name, query in queries.items()}))
