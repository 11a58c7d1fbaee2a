"""Lookup, the hierarchy, similarity and overlaps: typed callers of the SQL layer."""
