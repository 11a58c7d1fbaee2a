"""The interface of placement and attribute systems, and running, resuming and saving batches."""
