"""Where a new sense belongs in the wordnet (SemEval-2016 Task 14)."""
