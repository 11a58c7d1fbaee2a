"""The default placement system: evidence from SQL and vectors, ranked by boosted trees."""
