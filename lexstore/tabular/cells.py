"""One value, written as text or as JSON."""

import dataclasses
import datetime
import decimal
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

LIST_SEPARATOR = "; "


def as_text(value: Any) -> str:
    """A list of words reads `a; b`; anything nested more deeply is JSON; NULL is empty."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return LIST_SEPARATOR.join(value)
    if isinstance(value, list | tuple | Mapping) or dataclasses.is_dataclass(value):
        return as_json(value)
    return str(value)


def as_texts(column: Sequence[Any]) -> Sequence[str]:
    types = set(map(type, column))
    if types <= {str}:
        return column
    return list(map(str if types <= {int, float} else as_text, column))


def as_json(value: Any) -> str:
    try:
        return _encode(value)
    except (ValueError, TypeError):
        return _encode(_within_json(value))


def _stand_in(value: Any) -> Any:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, decimal.Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return as_text(value)


def _within_json(value: Any) -> Any:
    """JSON has no NaN or infinity, and only text for keys."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if dataclasses.is_dataclass(value):
        return _within_json(_stand_in(value))
    if isinstance(value, Mapping):
        return {as_text(key): _within_json(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_within_json(part) for part in value]
    return value


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_stand_in).encode
