"""The one reader of tables: from any file or frame to the fields of a kind of input."""
