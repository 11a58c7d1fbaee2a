"""What each of two concepts has that the other lacks, and what they share."""
