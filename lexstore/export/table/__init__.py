"""Writing the hierarchy as a table: the one that it came in, or a new one."""
