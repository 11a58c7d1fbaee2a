"""The commands: each parses its arguments, calls its twin on `Store` and renders the result."""
