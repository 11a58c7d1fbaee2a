"""Keeping what `train` has fitted in the store."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from lexstore.db.connect import first_row
from lexstore.db.queries import Queries
from lexstore.errors import LexstoreError
from lexstore.inference import shipped


@dataclass(frozen=True)
class Model:
    settings: dict[str, Any]
    onnx: bytes | None


@dataclass(frozen=True, kw_only=True)
class FittedModel(Model):
    """A model that is not saved yet, with the figures that describe its training."""

    name: str
    space: str
    figures: dict[str, Any]


def save_model(
    connection: DuckDBPyConnection,
    name: str,
    space: str,
    settings: Mapping[str, Any],
    onnx: bytes | None = None,
    trained_on: Iterable[str] = (),
) -> None:
    """Store a model in place of any earlier one of that name for that space."""
    remove_model(connection, name, space)
    Queries(connection).rows(
        "insert into models select ?, ?, ?, ?, coalesce(list(key), []), now() at time zone 'UTC' "
        "from training_keys",
        *(name, space, json.dumps(settings), onnx),
        training_keys={"key": sorted(set(trained_on))},
    )


def load_model(connection: DuckDBPyConnection, name: str, space: str) -> Model | None:
    row = first_row(
        connection, "select settings, onnx from models where name = ? and space = ?", name, space
    )
    return None if row is None else Model(json.loads(row[0]), row[1])


def training_keys(connection: DuckDBPyConnection, name: str, space: str) -> set[str]:
    """The keys of the items that the model was fitted on; none if there is no such model."""
    rows = connection.execute(
        "select unnest(trained_on) from models where name = ? and space = ?", [name, space]
    ).fetchall()
    return {key for (key,) in rows}


def shipped_keys(name: str) -> set[str]:
    """The keys of a shipped model's training items. Keys are checksums, and reveal no item."""
    return set(shipped(f"{name}-trained-on.txt").read_text("ascii").split())


def require_model(connection: DuckDBPyConnection, name: str, space: str) -> None:
    stored = connection.execute("select name, space from models order by all").fetchall()
    if (name, space) not in stored:
        listed = "; ".join(f"{name} for {space}" for name, space in stored) or "none"
        raise LexstoreError(
            f"No model called {name!r} was trained for the space {space}. This store has: {listed}."
        )


def remove_model(connection: DuckDBPyConnection, name: str, space: str) -> None:
    connection.execute("delete from models where name = ? and space = ?", [name, space])
