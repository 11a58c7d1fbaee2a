"""Gloss overlaps and their profiles."""

from lexstore.api.base import StoreBase


class OverlapMethods(StoreBase):
    pass
