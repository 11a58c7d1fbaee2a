"""Rows and wordnets on their way out: files, PostgreSQL and reports."""
