"""Gloss overlaps and their profiles."""
