"""Lookup, hierarchy and similarity."""
