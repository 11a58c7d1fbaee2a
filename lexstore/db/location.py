"""Where the store is when nobody names a file."""

import os
from pathlib import Path

PathLike = str | os.PathLike[str]


def default_path() -> Path:
    if named := os.environ.get("LEXSTORE_DB"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("lexstore", appauthor=False) / "lexstore.duckdb"
