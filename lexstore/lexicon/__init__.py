"""Lookup, senses in context, similarity and overlaps: typed callers of the SQL layer."""
