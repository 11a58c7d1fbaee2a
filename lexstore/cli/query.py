"""Asking about the store itself."""
