"""Accepting placements."""

from lexstore.api.base import StoreBase


class ReviewMethods(StoreBase):
    pass
