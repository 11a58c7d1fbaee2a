"""Judging attributes."""
