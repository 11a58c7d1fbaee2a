"""The store's tables, one module per topic. Views and macros are in sql/."""

from lexstore.db.schema import bookkeeping, history, review, runs, sources, systems, wordnet
from lexstore.db.schema.base import metadata

__all__ = ["bookkeeping", "history", "metadata", "review", "runs", "sources", "systems", "wordnet"]
