"""Accepting placements."""
