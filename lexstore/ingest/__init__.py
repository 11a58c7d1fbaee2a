"""Readers, one per format, and the loaders that put their rows in the store."""
