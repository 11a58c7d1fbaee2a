"""The commands: each parses its arguments, calls a `Store` method and renders the result."""
