"""Contrasting two concepts."""
