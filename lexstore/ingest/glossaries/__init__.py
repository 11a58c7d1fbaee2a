"""Glossaries, as tables and in the formats that dictionaries and termbases are published in."""
