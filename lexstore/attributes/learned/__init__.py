"""The systems that weigh every kind of evidence with a classifier."""
