"""Contrasting two concepts."""

from lexstore.api.base import StoreBase


class ContrastMethods(StoreBase):
    pass
