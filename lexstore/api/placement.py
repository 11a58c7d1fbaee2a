"""Placing senses."""

from lexstore.api.base import StoreBase


class PlacementMethods(StoreBase):
    pass
