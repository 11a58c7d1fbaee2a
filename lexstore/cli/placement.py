"""Placing senses."""
