"""Embedding spaces."""

from lexstore.api.base import StoreBase


class VectorsMethods(StoreBase):
    pass
