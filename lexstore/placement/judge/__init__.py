"""The user's own language model as a judge of the ranker's unsure answers."""
