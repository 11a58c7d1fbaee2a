"""WordNet, outside dictionaries and embeddings in one DuckDB file."""
