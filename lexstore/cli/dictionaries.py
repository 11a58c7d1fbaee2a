"""Outside dictionaries."""
