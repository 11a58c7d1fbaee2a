"""Rebuild the empty store that ships with the package, after changing migrations/ or sql/."""

import lzma
import tempfile
from pathlib import Path

from lexstore.db import empty_store

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "empty.duckdb")
    empty_store.build(path)
    empty_store.PACKED.write_bytes(lzma.compress(path.read_bytes()))
