"""Judging attributes."""

from lexstore.api.base import StoreBase


class AttributesMethods(StoreBase):
    pass
