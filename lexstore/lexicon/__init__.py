"""Lookup, similarity, overlaps and vectors: thin typed callers of the SQL layer."""
