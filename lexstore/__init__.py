"""WordNet, outside dictionaries and embeddings in one DuckDB file."""

from lexstore.api.store import Store
from lexstore.errors import LexstoreError
from lexstore.telemetry import switch_off_telemetry
from lexstore.version import VERSION as __version__  # noqa: N811

__all__ = ["LexstoreError", "Store", "__version__"]

switch_off_telemetry()
