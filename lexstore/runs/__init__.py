"""The contract of a system, and running, resuming and saving its batches."""
