"""The second step of `place`: rows whose parent, or whose sense, is another row of the batch."""
