"""Writing the hierarchy as OBO."""
