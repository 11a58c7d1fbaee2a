"""The methods of `Store`, one topic per module.

Working modules are imported inside the methods, so that a lookup never pays for a classifier.
"""
