"""The default placement system: evidence from SQL and vectors, ranked by a small neural network."""
