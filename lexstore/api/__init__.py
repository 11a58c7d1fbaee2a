"""The methods of `Store`, one topic per module.

Most modules are imported inside the methods, so that a lookup never has to load a classifier.
"""
