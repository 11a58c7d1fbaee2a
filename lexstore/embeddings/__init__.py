"""The encoder, the named spaces, and searching their vectors."""
