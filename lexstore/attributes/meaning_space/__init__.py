"""The systems of Sommerauer, Fokkens and Vossen, Meaning_space at SemEval-2018 Task 10."""
