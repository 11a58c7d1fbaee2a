"""Lookup, hierarchy and similarity."""

from lexstore.api.base import StoreBase


class LexiconMethods(StoreBase):
    pass
