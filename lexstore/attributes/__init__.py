"""Whether an attribute tells two concepts apart (SemEval-2018 Task 10)."""
