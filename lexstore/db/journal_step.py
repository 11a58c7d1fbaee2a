"""Reading one file of the journal, and checking that the store can take its rows."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

import msgspec
import sqlalchemy as sa

from lexstore.db.schema import metadata

Integer = Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)]
# The step itself gives these columns, for all its decisions.
COLUMNS_OF_THE_STEP = ("run_id", "decided_at")


def parse_step(content: bytes) -> dict[str, Any]:
    """The step as a dictionary. Raises ValueError, with the reason, if the file is damaged."""
    try:
        step: dict[str, Any] = msgspec.to_builtins(msgspec.json.decode(content, type=_step_type()))
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from error
    return step


@cache
def _step_type() -> type:
    """The type of a step. A decision's fields follow the columns of `review_steps`."""
    fields: list[Any] = []
    for column in metadata.tables["review_steps"].columns:
        if column.name in COLUMNS_OF_THE_STEP:
            continue
        name, kind = str(column.name), _python_type(column.type)
        fields.append((name, kind | None, None) if column.nullable else (name, kind))
    decision: Any = msgspec.defstruct("Decision", fields, kw_only=True)
    return msgspec.defstruct(
        "Step",
        [
            ("run_id", Integer),
            ("run_created_at", str),
            ("decided_at", datetime),
            ("decisions", list[decision]),
        ],
    )


def _python_type(sql_type: sa.types.TypeEngine[Any]) -> Any:
    if isinstance(sql_type, sa.ARRAY):
        item: Any = _python_type(sql_type.item_type)
        return list[item]
    return Integer if sql_type.python_type is int else sql_type.python_type
